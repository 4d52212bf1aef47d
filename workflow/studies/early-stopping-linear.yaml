title: Early stopping tracks ridge
description: Gradient descent on a linear model, beside ridge with λ = n / (learning rate × epochs).

data: {f: x1 + x2 + x3, x: "normal(0, 1)", dim: 15, noise: "normal(0, 1.5)"}
n_train: 30
replicates: 2000

learners:
  descent:
    estimator: gengap.GradientDescent
    params: {learning_rate: 0.01}
    sweep: {epochs: [10, 30, 100, 300, 1000, 3000, 10000]}
  ridge:
    estimator: sklearn.linear_model.Ridge
    sweep: {alpha: [300, 100, 30, 10, 3, 1, 0.3]}

probes: [optimism]

figures:
  - kind: scatter
    name: paths
    caption: Against degrees of freedom, stopping early and penalising trace nearly the same curve of new error.
    x: df_covariance
    y: e_new
    labels: {df_covariance: Degrees of freedom, alpha: λ, descent: Gradient descent, ridge: Ridge}

claims:
  - id: early-stopping-is-ridge
    source: "Khapra II: regularisation"
    statement: On a linear model, early stopping tracks an L2 penalty. Matched settings have new errors within 15%.
    check: e_new(learner=descent) / e_new(learner=ridge) == 1
    margin: 0.15
