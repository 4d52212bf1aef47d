title: Criteria for models without parameters
description: R² and a held-out error for three kinds of model, of which only one has parameters to count.

data: {f: x**3 - x, x: "uniform(-1, 1)", noise: "normal(0, 0.1)"}
n_train: 60
replicates: 1000

learners:
  cubic: {estimator: gengap.Polynomial, params: {degree: 3}}
  kNN: {estimator: sklearn.neighbors.KNeighborsRegressor, params: {n_neighbors: 2}}
  tree: {estimator: sklearn.tree.DecisionTreeRegressor, params: {max_depth: 5}}

probes: [criteria, held_out]

figures:
  - kind: metrics
    name: ranking
    caption: R² ranks the cubic last, and held-out error ranks it first. Only the cubic has an AIC.
    x: learner
    y: [[r2], [e_test], [aic]]

claims:
  - id: held-out-compares-any-model
    source: "I2ML: goodness of fit"
    statement: R² misranks kNN and a tree against a parametric model, and held-out error ranks them rightly.
    check: >-
      r2(learner=[kNN, tree]) > r2(learner=cubic) and e_new(learner=[kNN, tree]) > e_new(learner=cubic)
      and e_test(learner=[kNN, tree]) > e_test(learner=cubic)
