title: Learning curves
description: A simple and a complex polynomial against the size of the training set.

data: {f: sin(pi * x), x: "uniform(-1, 1)", noise: "normal(0, 0.5)"}
n_train: [16, 24, 32, 48, 64, 96, 128, 192, 256]
replicates: 10000

learners:
  # A small penalty keeps the mean error finite on the smallest sets.
  polynomial:
    estimator: gengap.Polynomial
    params: {alpha: 0.03}
    sweep: {degree: [1, 12]}

figures:
  - kind: metrics
    name: errors
    caption: >-
      With more rows, training error rises and new error falls until they meet. The line gets there soon, at a high
      level. Degree 12 starts worse and ends at the noise.
    x: n_train
    panels: degree
    explore: [n_train]
    reference: {Noise: 0.5**2}

claims:
  - id: more-data-smaller-gap
    source: "Generalization gap: the size of the training set"
    statement: More training data makes the gap smaller, for a simple and for a complex model.
    check: diff(gap(degree=12, n_train=[16, 32, 64, 256])) < 0 and diff(gap(degree=1, n_train=[16, 32, 64, 256])) < 0
  - id: more-data-higher-training-error
    source: "Generalization gap: the size of the training set"
    statement: Training error typically rises with n.
    check: diff(e_train(degree=12)) > 0 and diff(e_train(degree=1, n_train=[16, 32, 256])) > 0
  - id: complex-needs-data
    source: "Generalization gap: the size of the training set"
    statement: The simple model wins on 16 rows and the complex one on 256.
    check: difference(degree=12, n_train=16) > 0 and difference(degree=12, n_train=256) < 0
