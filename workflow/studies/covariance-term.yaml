title: The covariance term
description: Each term of the identity between the errors, on training points and on test points.

data:
  f: sin(pi * x)
  x: grid(-1, 1)
  noise: normal(offset, 0.5)
  sweep: {offset: [0, 0.5]}
n_train: 20
replicates: 10000

learners:
  polynomial:
    estimator: gengap.Polynomial
    sweep: {degree: [1, 3, 5, 7, 9, 11, 13, 15]}

probes: [optimism, held_out]

figures:
  - kind: metrics
    name: terms
    caption: >-
      The four terms on training points (left) and on test points (right). The distance to f and the noise are the
      same on both sides. Only on training points is there a covariance, and training error falls by twice that.
    x: degree
    y: [[e_train, f_error_train, noise_square_train, cross_train], [e_test, f_error_test, noise_square_test, cross_test]]
    where: {offset: 0}
    ylim: [-0.03, 0.52]
    ylabel: Squared error
    labels:
      offset: Mean of the noise
      f_error_train: Distance² to f
      f_error_test: Distance² to f
      noise_square_train: Mean ε²
      noise_square_test: Mean ε²
      cross_train: Covariance term
      cross_test: Covariance term
  - kind: metrics
    name: offset
    caption: When the noise has mean 0.5, the fit absorbs it, and the term on test points is 0.25 instead of 0.
    x: degree
    y: [cross_train, cross_test]
    panels: offset
    ylabel: Mean of ε (f̂ − f)
    labels: {offset: Mean of the noise, cross_train: Training points, cross_test: Test points}

claims:
  - id: covariance-zero-on-test
    source: "Khapra I: test observations"
    statement: On test points the noise is independent of the fit, so the covariance term is 0, to within 0.005.
    check: cross_test(offset=0) == 0
    margin: 0.005
    corrects: product-not-zero
  - id: product-not-zero
    source: "Khapra I: training observations"
    statement: The product E[ε] · E[f̂ − f] is not 0. The term on test points is that product, so it would exceed 0.005 in size.
    check: abs(cross_test(offset=0, degree=9)) > 0.005
    expected: contradicted
  - id: covariance-positive-on-training
    source: "Khapra I: training observations"
    statement: On training points the fit has seen the noise, and the covariance term is positive.
    check: cross_train(offset=0) > 0
  - id: covariance-grows-with-complexity
    source: "Khapra II: true error and model complexity"
    statement: The covariance term grows at every step from degree 1 to 15.
    check: diff(cross_train(offset=0)) > 0
  - id: noise-with-a-mean
    source: "Khapra I: test observations"
    statement: If the noise has a mean, the term on test points does not vanish. It is the square of that mean, here 0.25.
    check: cross_test(offset=0.5) == 0.25
    margin: 0.01
  - id: training-below-true-error
    source: "Khapra I: training observations"
    statement: Training error is smaller than the error against f.
    check: e_train(offset=0) < f_error_train(offset=0)
    expected: contradicted
  - id: training-above-true-error
    source: "Khapra I: training observations"
    statement: That holds only past df = n/2. With fewer degrees of freedom, training error is the larger, since it contains the noise.
    check: >-
      e_train(offset=0, degree=[1, 3, 5, 7]) > f_error_train(offset=0, degree=[1, 3, 5, 7])
      and e_train(offset=0, degree=[11, 13, 15]) < f_error_train(offset=0, degree=[11, 13, 15])
    corrects: training-below-true-error
