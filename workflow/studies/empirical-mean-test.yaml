title: Test error as an empirical mean
description: A cubic's error on m held-out points, against its new error and its distance from f.

data: {f: sin(pi * x), x: "uniform(-1, 1)", noise: "normal(0, 0.5)"}
n_train: 40
replicates: 3000

learners:
  cubic: {estimator: gengap.Polynomial, params: {degree: 3, alpha: 0.1}}

probes:
  held_out: {test_points: [4, 16, 64, 256]}

figures:
  - kind: metrics
    name: test
    caption: >-
      Left, the typical distance from test error to new error falls as 1/√m. Right, at any m, test error lies σ² above
      the distance to f.
    x: test_points
    y: [[test_miss], [e_test, f_error_test]]
    ylabel: Squared error
    labels: {test_points: "Test points, m", test_miss: Mean miss of the test error}

claims:
  - id: test-error-converges
    source: "Khapra I: test observations"
    statement: Test error is an empirical mean too. Its miss falls as m to the power −1/2.
    check: slope(log(test_miss), log(test_points)) == -0.5
    margin: 0.05
  - id: test-error-is-honest
    source: "Khapra I: test observations"
    statement: Test error is not optimistic. On 256 points it averages the new error to within 2%.
    check: e_test(test_points=256) / e_new(test_points=256) == 1
    margin: 0.02
  - id: plus-a-small-constant
    source: "Khapra I: test observations"
    statement: The error against f is the test error plus a small constant.
    check: f_error_test(test_points=256) - e_test(test_points=256) > 0
    expected: contradicted
  - id: minus-the-noise
    source: "Khapra I: test observations"
    statement: The constant is minus σ², here −0.25, and it need not be small.
    check: f_error_test(test_points=256) - e_test(test_points=256) == -0.25
    margin: 0.005
    corrects: plus-a-small-constant
