title: A negative covariance term
description: Gradient descent on a line, with steps so long that it overshoots.

# The input's mean square is about 1.1, so learning rates above 1.8 overshoot.
data: {f: "0", x: "grid(-1.73, 1.73)", noise: "normal(0, 1)"}
n_train: 20
replicates: 10000

learners:
  line:
    estimator: gengap.GradientDescent
    params: {epochs: 2, fit_intercept: false}
    sweep: {learning_rate: [0.1, 0.3, 0.6, 0.9, 1.2, 1.5, 1.8, 2.0, 2.2]}

probes: [optimism]

figures:
  - kind: metrics
    name: overshoot
    caption: >-
      Two steps of gradient descent. Once the steps overshoot, the fit moves against its training outputs, the
      covariance term turns negative, and training error exceeds new error.
    x: learning_rate
    y: [[cross_train], [e_train, e_new]]
    xscale: linear

claims:
  - id: covariance-always-positive
    source: "Khapra I: training observations"
    statement: The covariance term on training points is positive for any learner, as the lecturer guesses.
    check: cross_train > 0
    expected: contradicted
  - id: covariance-can-be-negative
    source: "Khapra I: training observations"
    statement: It is negative for a learner that moves against its outputs, such as gradient descent that overshoots.
    check: cross_train(learning_rate=2.2) < 0 < cross_train(learning_rate=0.9)
    corrects: covariance-always-positive
