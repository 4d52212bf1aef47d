title: Complexity and the gap, for classes
description: kNN and trees of growing complexity, beside logistic regression, on a wavy boundary.

data:
  p: 1 / (1 + exp(-5 * (x2 - 0.7 * sin(pi * x1))))
  x: uniform(-1, 1)
  dim: 2
n_train: 100
replicates: 1000

learners:
  kNN:
    estimator: sklearn.neighbors.KNeighborsClassifier
    sweep: {n_neighbors: [1, 3, 5, 9, 15, 25, 45, 75]}
  tree:
    estimator: sklearn.tree.DecisionTreeClassifier
    sweep: {max_depth: [1, 2, 3, 4, 5, 6, 8, 10]}
  logistic: {estimator: sklearn.linear_model.LogisticRegression}

figures:
  - kind: metrics
    name: errors
    caption: The same pattern holds for error rates. The level lines are logistic regression.
    x: [n_neighbors, max_depth]
    labels: {n_neighbors: k, logistic: Logistic regression, tree: Tree}

claims:
  - id: logistic-regression-is-simple
    source: "Generalization gap: model complexity"
    statement: Logistic regression has low complexity. Its gap is under a fifth of 1-NN's and of a deep tree's.
    check: gap(learner=logistic) < gap(n_neighbors=1) / 5 and gap(learner=logistic) < gap(max_depth=10) / 5
  - id: classes-best-in-between
    source: "Generalization gap: model complexity"
    statement: For classes too, new error is least at an intermediate k.
    check: e_new(n_neighbors=[1, 75]) > e_new(n_neighbors=9)
