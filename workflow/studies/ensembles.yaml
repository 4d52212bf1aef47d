title: Ensembles
description: Averages of k full trees, each grown on a bootstrap sample.

data: {f: sin(pi * x), x: "uniform(-1, 1)", noise: "normal(0, 0.5)"}
n_train: 20
replicates: 3000

learners:
  forest:
    estimator: sklearn.ensemble.RandomForestRegressor
    sweep: {n_estimators: [1, 2, 4, 8, 16, 32]}

probes:
  optimism:
  members: {formula: true}

figures:
  - kind: metrics
    name: strength
    caption: Averaging removes variance and leaves bias² and the degrees of freedom as they were. Training error falls too.
    x: n_estimators
    y: [[e_train, e_new], [bias2, variance], [df_covariance]]
    labels: &labels {n_estimators: "Members, k", df_covariance: Degrees of freedom}
  - kind: metrics
    name: formula
    caption: >-
      The ensemble's variance follows the formula, whose v and c come from other training sets. It levels off at the
      members' covariance.
    x: n_estimators
    y: [variance, variance_by_formula, member_covariance]
    ylabel: Variance
    ylim: [0, 0.35]
    labels: *labels

claims:
  - id: ensembles-help
    source: "Khapra II: forms of regularisation"
    statement: An ensemble regularises. Variance and new error fall with each doubling of the members.
    check: diff(variance) < 0 and diff(e_new) < 0
  - id: ensemble-variance-formula
    source: "Beyond the lectures: ensembles"
    statement: The variance of k members is v/k + (k − 1)c/k, to within 20%, with v and c measured on other training sets.
    check: variance(n_estimators=[2, 4, 8, 16, 32]) / variance_by_formula(n_estimators=[2, 4, 8, 16, 32]) == 1
    margin: 0.2
