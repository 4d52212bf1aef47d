title: 1-NN when inputs repeat
description: One neighbour, on an input that takes only ten values, with noisy labels.

data: {p: "where(x > 5, 0.8, 0.2)", x: "integers(1, 10)"}
n_train: [2, 5, 10, 20, 50, 100]
replicates: 400

learners:
  1-NN: {estimator: sklearn.neighbors.KNeighborsClassifier, params: {n_neighbors: 1}}

figures:
  - kind: metrics
    name: errors
    caption: Once inputs repeat, a training point's nearest neighbour may be its twin with the other label.
    x: n_train

claims:
  - id: one-neighbour-always-zero
    source: "I2ML: training error can be 0"
    statement: The training error of 1-NN is always 0.
    check: e_train(n_train=50) <= 0
    expected: contradicted
  - id: one-neighbour-twins
    source: "I2ML: training error can be 0"
    statement: It is above 0 when equal inputs can have different labels.
    check: e_train(n_train=50) > 0.1
    corrects: one-neighbour-always-zero
