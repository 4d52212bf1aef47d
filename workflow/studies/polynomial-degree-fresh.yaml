title: Which degree? Fresh samples
description: The slide's experiment on new draws of the noise, at the same 13 inputs.

# On a grid, new error is measured at the grid's own points, so nothing is extrapolated.
data: {f: 0.5 + 0.4 * sin(2 * pi * x), x: "grid(0.04, 1)", noise: "normal(0, 0.05)"}
n_train: 13
replicates: 10000

learners:
  polynomial:
    estimator: gengap.Polynomial
    params: {domain: [0, 1]}
    sweep: {degree: [1, 2, 3, 4, 5, 6, 7, 8, 9]}

probes: [selection]

figures:
  - kind: distribution
    name: draws
    caption: >-
      Training error over fresh samples. The slide's three values are ordinary draws from these distributions.
    x: e_train
    where: {degree: [1, 3, 9]}
    xscale: linear
    reference: {On the slide: "where(degree == 1, 0.036, where(degree == 3, 0.003, 0.001))"}

claims:
  - id: training-error-falls-with-degree
    source: "I2ML: polynomial regression"
    statement: Training error falls with every added degree, and picks degree 9 on every sample.
    check: chosen_by_training(degree=9) > 0.999 and diff(e_train) < 0
  - id: underfit-and-overfit
    source: "I2ML: polynomial regression"
    statement: Degree 1 underfits and degree 9 overfits. Both have higher new error than degree 3.
    check: e_new(degree=[1, 9]) > e_new(degree=3)
