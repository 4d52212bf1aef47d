title: How many neighbours? The slide's own sample
description: kNN on the 500 training points of the I2ML slide, judged on 100,000 fresh points.

data:
  sample: {train: data/i2ml-spirals-train.csv, test: spirals, target: class}

learners:
  # Votes are unweighted, and a tie goes to the first class.
  kNN:
    estimator: sklearn.neighbors.KNeighborsClassifier
    sweep:
      n_neighbors: [1, 2, 3, 4, 5, 7, 9, 11, 15, 20, 25, 35, 50]

probes: [curves]

figures:
  - kind: regions
    name: regions
    caption: >-
      Decision regions, with misclassified test points in black. At k = 2 single points carve islands into the
      other spiral. At k = 9 the islands are gone, and the mistakes that remain lie where the spirals overlap.
    where: {n_neighbors: [2, 9]}
    explore: [n_neighbors]
    beside: errors
    labels: &labels {n_neighbors: k, x1: x₁, x2: x₂, Class 0: First spiral, Class 1: Second spiral}
  - kind: metrics
    name: errors
    caption: Training error is lowest at k = 1, where new error is far from its best. Large k fails on both.
    x: n_neighbors
    labels: *labels

claims:
  - id: slide-two-neighbours-training
    source: "I2ML: kNN on the spirals"
    statement: On the slide's sample, k = 2 has training error 0.08.
    check: e_train(n_neighbors=2) == 0.08
    margin: 0.005
    published: "0.08"
    exact: true
  - id: slide-two-neighbours-test
    source: "I2ML: kNN on the spirals"
    statement: On the slide's sample, k = 2 has test error 0.14, to within 0.015.
    check: e_new(n_neighbors=2) == 0.14
    margin: 0.015
    published: "0.14"
