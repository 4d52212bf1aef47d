title: Does more data close the gap?
description: Fifteen neighbours on the spirals, from 16 to 30,000 training points.

data: {generator: spirals}
n_train: [16, 50, 150, 500, 2000, 8000, 30000]
# For each block of ten training sets, so 150,000 in all.
n_test: 10000
replicates: 150

learners:
  kNN: {estimator: sklearn.neighbors.KNeighborsClassifier, params: {n_neighbors: 15}}

figures:
  - kind: metrics
    name: errors
    caption: >-
      Both errors fall as the training set grows. The gap shrinks, then levels off above zero.
    x: n_train
    y: [[e_train, e_new], [gap]]
    explore: [n_train]

claims:
  - id: spirals-gap-shrinks
    source: "I2ML: kNN with more data"
    statement: With more data, training error comes closer to new error. The gap at n = 30,000 is under a third of that at n = 50.
    check: gap(n_train=30000) < gap(n_train=50) / 3
  - id: spirals-gap-closes
    source: "I2ML: kNN with more data"
    statement: With enough data the gap of 15 neighbours closes. At n = 30,000 it is gone.
    check: gap(n_train=30000) <= 0
    expected: contradicted
  - id: spirals-gap-levels-off
    source: "I2ML: kNN with more data"
    statement: At fixed k it levels off between 0 and 0.02, because each training point still casts one of its own 15 votes.
    check: 0 < gap(n_train=[8000, 30000]) < 0.02
    corrects: spirals-gap-closes
  - id: spirals-training-error-falls
    source: "Beyond the lectures: training error against n"
    statement: Training error need not rise with n. Here it falls from about 0.40 to about 0.07.
    check: e_train(n_train=16) - e_train(n_train=30000) > 0.25
