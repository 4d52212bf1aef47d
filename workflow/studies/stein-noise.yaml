title: Stein's identity without Gaussian noise
description: Ridge and the lasso on four points whose noise is a coin's toss.

# With more points, each coefficient would sum enough tosses to be nearly Gaussian again.
data: {f: "-0.5", x: "grid(-1, 1)", noise: "integers(0, 1)"}
n_train: 4
replicates: 20000

learners:
  ridge:
    estimator: sklearn.linear_model.Ridge
    params: {alpha: 1, fit_intercept: false}
  lasso:
    estimator: sklearn.linear_model.Lasso
    params: {alpha: 0.23, fit_intercept: false}

probes: [optimism, stein]

figures:
  - kind: metrics
    name: degrees
    caption: With two-valued noise the identity still holds for ridge, which is linear in y, and fails for the lasso.
    x: learner
    y: [df_covariance, df_stein]
    ylabel: Degrees of freedom
    labels: {df_covariance: By covariance, df_stein: By finite differences}

claims:
  - id: stein-for-any-noise
    source: "Khapra II: Stein's lemma"
    statement: The identity needs only noise with mean 0, so it holds for the lasso under two-valued noise.
    check: df_covariance(learner=lasso) / df_stein(learner=lasso) == 1
    margin: 0.07
    expected: contradicted
  - id: stein-for-linear-smoothers
    source: "Khapra II: Stein's lemma"
    statement: It needs Gaussian noise, unless the fit is linear in y. For ridge it holds under two-valued noise too.
    check: df_covariance(learner=ridge) / df_stein(learner=ridge) == 1
    margin: 0.07
    corrects: stein-for-any-noise
