title: Dropout on a linear model
description: Least squares over random masks that keep a share q of the inputs, beside ridge on standardised inputs.

data: {f: x1 + x2, x: "normal(0, 1)", dim: 8, noise: "normal(0, 1.5)"}
n_train: 16
replicates: 200

learners:
  dropout:
    estimator: gengap.LinearDropout
    params: {masks: 100}
    sweep: {keep: [0.2, 0.4, 0.5, 0.64, 0.8]}
  # Standardised inputs have n on the diagonal of XᵀX, so the penalty is n (1 − q) / q.
  ridge:
    estimator: [sklearn.preprocessing.StandardScaler, sklearn.linear_model.Ridge]
    sweep: {alpha: [64, 24, 16, 9, 4]}

probes: [optimism]

figures:
  - kind: scatter
    name: ridge
    caption: Averaged over masks, each share q lands on the ridge fit with penalty (1 − q)/q · diag(XᵀX).
    x: df_covariance
    y: e_new
    labels: {df_covariance: Degrees of freedom, alpha: λ, keep: q, dropout: Dropout, ridge: Ridge}

claims:
  - id: dropout-is-ridge
    source: "Beyond the lectures: dropout"
    statement: On a linear model, dropout is ridge with penalty (1 − q)/q · diag(XᵀX). Both errors agree to 2%.
    check: e_new(learner=dropout) / e_new(learner=ridge) == 1 and e_train(learner=dropout) / e_train(learner=ridge) == 1
    margin: 0.02
