title: A ring, which no straight boundary can find
description: Two classes, split by the distance from the origin, with labels that blur near the boundary.

data:
  x: normal(0, 1)
  dim: 2
  p: 1 / (1 + exp(3 * (x1**2 + x2**2 - 1.4)))
n_train: [30, 300]
replicates: 300

learners:
  logistic: {estimator: sklearn.linear_model.LogisticRegression}
  kNN:
    estimator: sklearn.neighbors.KNeighborsClassifier
    sweep: {n_neighbors: [1, 5, 15]}

probes: [curves]

claims:
  - id: bias-beats-variance
    statement: With 300 rows, even one neighbour beats logistic regression.
    check: e_new(n_neighbors=1, n_train=300) < e_new(learner=logistic, n_train=300)
