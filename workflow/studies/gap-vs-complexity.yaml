title: Complexity and the gap, for values
description: kNN and trees of growing complexity, beside linear regression.

data: {f: sin(pi * x), x: "uniform(-1, 1)", noise: "normal(0, 0.5)"}
n_train: 50
replicates: 6000

learners:
  kNN:
    estimator: sklearn.neighbors.KNeighborsRegressor
    sweep: {n_neighbors: [1, 2, 3, 5, 8, 12, 20, 30, 45]}
  tree:
    estimator: sklearn.tree.DecisionTreeRegressor
    sweep: {max_depth: [1, 2, 3, 4, 5, 6, 8, 10]}
  linear: {estimator: sklearn.linear_model.LinearRegression}

figures:
  - kind: metrics
    name: errors
    caption: >-
      Complexity grows to the left for kNN and to the right for the tree. Training error falls with it and the gap
      widens, so new error is least in between. The level lines are linear regression.
    x: [n_neighbors, max_depth]
    y: [[e_train, e_new], [gap]]
    labels: {n_neighbors: k, linear: Linear regression, tree: Tree}

claims:
  - id: complexity-lowers-training-error
    source: "Generalization gap: model complexity"
    statement: More complexity lowers training error, at every step of depth and of k.
    check: diff(e_train(learner=tree)) < 0 and diff(e_train(learner=kNN)) > 0
  - id: complexity-widens-gap
    source: "Generalization gap: model complexity"
    statement: More complexity widens the gap, at every step of depth, and of k from 20 down.
    check: diff(gap(learner=tree)) > 0 and diff(gap(n_neighbors=[1, 2, 3, 5, 8, 12, 20])) < 0
  - id: best-in-between
    source: "Generalization gap: model complexity"
    statement: New error is least at an intermediate complexity.
    check: e_new(n_neighbors=[1, 45]) > e_new(n_neighbors=8) and e_new(max_depth=[1, 10]) > e_new(max_depth=2)
  - id: linear-regression-is-simple
    source: "Generalization gap: model complexity"
    statement: Linear regression has low complexity. Its gap is under a tenth of 1-NN's and of a deep tree's.
    check: gap(learner=linear) < gap(n_neighbors=1) / 10 and gap(learner=linear) < gap(max_depth=10) / 10
