title: Overfitting against noise and data
description: Degree 10 against degree 2, on random targets of order 20.

data:
  generator: legendre
  params: {order: 20}
  sweep:
    noise_variance: [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.7, 1.8, 1.9,
      2, 2.1, 2.2, 2.3, 2.4, 2.5]
n_train: [60, 65, 70, 75, 80, 85, 90, 95, 100, 105, 110, 115, 120, 125, 130]
replicates: 5000

learners:
  polynomial:
    estimator: gengap.Polynomial
    sweep: {degree: [2, 10]}

figures:
  - kind: heatmap
    name: map
    caption: >-
      New error of degree 10 less that of degree 2. Red is overfitting. The mean is the lecture's statistic, and the
      median shows that a typical training set overfits far less.
    x: n_train
    y: noise_variance
    value: [difference, difference_median]
    where: {degree: 10}
    limits: [-0.2, 0.2]
    explore: [n_train, noise_variance]
    labels: {noise_variance: σ², difference: Mean, difference_median: Median}

claims:
  - id: more-data-less-overfitting
    source: "Overfitting and noise: the impact of noise"
    statement: More data means less overfitting. At each noise level, degree 10 loses less often with 130 rows than with 60.
    check: share_worse(degree=10, n_train=60) - share_worse(degree=10, n_train=130) > 0
  - id: more-noise-more-overfitting
    source: "Overfitting and noise: the impact of noise"
    statement: More random noise means more overfitting. At each n, degree 10 loses more often at σ² = 1 than at 0, and more often still at 2.5.
    check: >-
      share_worse(degree=10, noise_variance=1) - share_worse(degree=10, noise_variance=0) > 0
      and share_worse(degree=10, noise_variance=2.5) - share_worse(degree=10, noise_variance=1) > 0
  - id: map-mean-is-not-typical
    source: "Beyond the lectures: the overfit maps"
    statement: Where the published mean is +0.103, at n = 100 and σ² = 1, the median is negative. Degree 10 usually wins there.
    check: difference_median(degree=10, n_train=100, noise_variance=1) < 0
