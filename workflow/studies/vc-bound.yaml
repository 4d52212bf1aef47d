title: How tight is the VC bound?
description: A linear classifier on two inputs, whose VC dimension is 3, against its bound at 95% confidence.

data:
  p: 1 / (1 + exp(-2 * (x1 + x2)))
  x: normal(0, 1)
  dim: 2
n_train: [20, 50, 100, 200, 500, 1000]
replicates: 1000

learners:
  logistic: {estimator: sklearn.linear_model.LogisticRegression}

probes: [luck]

figures:
  - kind: metrics
    name: bound
    caption: The bound falls below 1, and so starts to say something, long after the true gap has become negligible.
    x: n_train
    y: gap
    yscale: log
    ylim: [0.0003, 4]
    reference: {VC bound: sqrt(8 / x * log(80 * ((2 * x)**3 + 1))), Largest possible gap: "1"}
  - kind: distribution
    name: draws
    caption: The bound is about single training sets. With 1,000 rows, not one comes near it.
    x: gap
    where: {n_train: 1000}
    xlim: [-0.1, 0.55]
    reference: {VC bound: sqrt(8 / n_train * log(80 * ((2 * n_train)**3 + 1)))}

claims:
  - id: vc-bound-holds
    source: "Generalization gap: the VC dimension"
    statement: >-
      The VC bound holds. By Chebyshev's inequality, the share of training sets beyond it is at most the gap's mean
      square over the bound's square, which is under 5% at every n.
    check: gap_square / (8 / n_train * log(80 * ((2 * n_train)**3 + 1))) < 0.05
  - id: vc-bound-is-loose
    source: "Generalization gap: the VC dimension"
    statement: The VC bound is very conservative. At every n the mean gap is under a twentieth of it.
    check: gap / sqrt(8 / n_train * log(80 * ((2 * n_train)**3 + 1))) < 1 / 20
