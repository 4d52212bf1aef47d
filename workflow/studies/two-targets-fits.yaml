title: Two targets, one training set
description: One draw of each target in the study two-targets, with both fits.

data:
  generator: legendre
  params: {mean_square: 0.1, target_per: study}
  sweep: {order: [10, 50], noise_variance: [0, 0.09]}
n_train: 15
replicates: 10

learners:
  polynomial:
    estimator: gengap.Polynomial
    sweep: {degree: [2, 10]}

probes: [curves]

figures:
  - kind: fits
    name: fits
    caption: >-
      Both models on 15 points. Degree 10 recovers its own kind of target exactly if there is no noise. Noise throws it
      off, and so does detail that it cannot represent.
    show: [fit, truth, train]
    hue: degree
    ylim: [-1.6, 1.6]
    labels: {noise_variance: σ²}
