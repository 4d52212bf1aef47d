title: Noisy, offset readings of one position
description: A position is estimated by the mean of n readings, each with a fixed offset and noise of sd 2 m.

# The true position is 0. The input is the time of a reading, on which nothing depends.
data:
  f: "0"
  x: uniform(0, 1)
  noise: normal(offset, 2)
  sweep: {offset: [0, 1, 3]}
n_train: [1, 2, 4, 8, 16, 32]
replicates: 20000

learners:
  mean: {estimator: gengap.Polynomial, params: {degree: 0}}

# f_error_train is the squared distance from the true position. The column bias2 is measured from the mean
# reading instead, so it cannot see an offset.
probes: [optimism]

figures:
  - kind: metrics
    name: error
    caption: >-
      Squared error and variance of the estimated position. Averaging more readings removes the variance, but
      the error levels off at the square of the offset.
    x: n_train
    y: [f_error_train, variance]
    panels: offset
    yscale: linear
    ylabel: Square metres
    reference: {Offset² + 4/n: offset**2 + 4 / x}
    labels: {n_train: Readings averaged, f_error_train: Squared error, offset: Offset}

claims:
  - id: gps-unsquared-bias
    source: "Generalization gap: the GPS example"
    statement: Expected squared error is variance plus bias, as the derivation labels its terms.
    check: f_error_train(offset=3, n_train=1) == variance(offset=3, n_train=1) + 3
    margin: 1
    expected: contradicted
  - id: gps-decomposition
    source: "Generalization gap: the GPS example"
    statement: Expected squared error is variance plus squared bias, to within 10% at every offset and n.
    check: f_error_train / (variance + offset**2) == 1
    margin: 0.1
    corrects: gps-unsquared-bias
  - id: gps-variance
    source: "Generalization gap: the GPS example"
    statement: Variance measures the scatter alone. It is σ²/n, to within 10%, whatever the offset.
    check: variance * n_train / 4 == 1
    margin: 0.1
  - id: gps-both-matter
    source: "Generalization gap: the GPS example"
    statement: >-
      A small error needs both terms small. The mean of 32 readings with an offset of 3 m varies less than one
      reading with none, and is still worse.
    check: >-
      f_error_train(offset=3, n_train=32) > f_error_train(offset=0, n_train=1)
      and variance(offset=3, n_train=32) < variance(offset=0, n_train=1)
