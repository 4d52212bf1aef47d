title: L2 and L1 penalties
description: Ridge and the lasso on 15 inputs, of which three matter.

data: {f: x1 + x2 + x3, x: "normal(0, 1)", dim: 15, noise: "normal(0, 1.5)"}
n_train: 30
replicates: 1000

learners:
  # As a pipeline, its penalty gets a name and an axis of its own.
  ridge:
    estimator: [sklearn.linear_model.Ridge]
    sweep: {ridge__alpha: [0.1, 0.3, 1, 3, 10, 30, 100, 300]}
  lasso:
    estimator: sklearn.linear_model.Lasso
    sweep: {alpha: [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2]}

probes:
  optimism:
  stein: {directions: 2}
  coefficients:
  selection:

figures:
  - kind: metrics
    name: strength
    caption: >-
      A stronger penalty takes away degrees of freedom and variance, and adds bias² and training error. New error is
      least in between.
    x: [ridge__alpha, alpha]
    y: [[e_train, e_new], [bias2, variance], [df_covariance]]
    labels: &labels {ridge__alpha: λ, alpha: λ, ridge: Ridge (L2), lasso: Lasso (L1), df_covariance: Degrees of freedom}
  - kind: metrics
    name: omega
    caption: >-
      The sizes of the coefficients, which the penalties charge for, fall together with the Stein term. They point the
      same way, but are not proportional to it.
    x: [ridge__alpha, alpha]
    y: [l2_penalty, l1_penalty, stein_term]
    ylabel: Size
    labels: *labels
  - kind: metrics
    name: choice
    caption: Adding 2σ²·df/n to training error gives a curve with a minimum near that of new error, from the training set alone.
    x: [ridge__alpha, alpha]
    y: [e_train, sure, e_new]
    ylabel: Squared error
    labels: *labels

claims:
  - id: l2-regularises
    source: "Khapra II: regularisation"
    statement: An L2 penalty lowers the degrees of freedom at every step, and a moderate one lowers new error.
    check: e_new(ridge__alpha=0.1) - e_new(ridge__alpha=10) > 0 and diff(df_covariance(learner=ridge)) < 0
  - id: l1-regularises
    source: "Khapra II: regularisation"
    statement: An L1 penalty lowers the degrees of freedom at every step, and a moderate one lowers new error.
    check: e_new(alpha=0.01) - e_new(alpha=0.2) > 0 and diff(df_covariance(learner=lasso)) < 0
  - id: omega-stands-in
    source: "Khapra II: regularisation"
    statement: Ω(θ) can stand in for the Stein term. Along both penalties, the two fall together at every step.
    check: >-
      diff(stein_term(learner=ridge)) < 0 and diff(l2_penalty(learner=ridge)) < 0
      and diff(stein_term(learner=lasso)) < 0 and diff(l1_penalty(learner=lasso)) < 0
  - id: penalised-choice-wins
    source: "Khapra II: regularisation"
    statement: Choosing λ by training error + 2σ²·df/n gives lower new error than choosing it by training error.
    check: e_new_by_training - e_new_by_sure > 0
