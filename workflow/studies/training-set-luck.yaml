title: The luck of the training set
description: One cubic, fitted to many training sets of 30 points.

data: {f: sin(pi * x), x: "uniform(-1, 1)", noise: "normal(0, 0.3)"}
n_train: 30
replicates: 20000

learners:
  cubic: {estimator: gengap.Polynomial, params: {degree: 3, alpha: 0.1}}

probes: [luck]

figures:
  - kind: distribution
    name: errors
    caption: >-
      The two errors over training sets, and their difference. The dots mark the means. New error cannot fall below
      the noise, but training error can, and on some sets it exceeds new error.
    x: [[e_train, e_new], [gap]]
    xscale: linear

claims:
  - id: errors-vary-with-the-set
    source: "Generalization gap: the errors depend on the training set"
    statement: Both errors change with the training set, and with them the sign of the gap. It is negative on over a tenth of the sets.
    check: 1 - share_optimistic > 0.1
  - id: usually-optimistic
    source: "Generalization gap: the errors depend on the training set"
    statement: On most training sets, training error is below new error.
    check: share_optimistic > 0.5
  - id: optimistic-on-average
    source: "Generalization gap: the definition"
    statement: Averaged over training sets, training error is below new error.
    check: gap > 0
