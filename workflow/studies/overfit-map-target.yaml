title: Overfitting against the target's order and data
description: Degree 10 against degree 2, on random targets of rising order, with little noise.

data:
  generator: legendre
  params: {noise_variance: 0.1}
  sweep:
    order: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20,
      25, 30, 35, 40, 45, 50, 55, 60, 65, 70, 75, 80, 85, 90, 95, 100]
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
      The same comparison against the order of the target. Up to order 10 a richer target favours degree 10. Past it,
      the part out of reach acts as noise, and red returns.
    x: n_train
    y: order
    value: [difference, difference_median]
    where: {degree: 10}
    limits: [-0.2, 0.2]
    explore: [n_train, order]
    labels: {order: Order of the target, difference: Mean, difference_median: Median}

claims:
  - id: higher-order-more-overfitting
    source: "Overfitting and noise: the impact of noise"
    statement: More deterministic noise means more overfitting. At each n, degree 10 loses more often at order 20 than at 10, and more often still at 100.
    check: >-
      share_worse(degree=10, order=20) - share_worse(degree=10, order=10) > 0
      and share_worse(degree=10, order=100) - share_worse(degree=10, order=20) > 0
  - id: order-matters-past-ten
    source: "Beyond the lectures: the overfit maps"
    statement: Overfitting rises with the target's order only past 10. At each n, degree 10 loses less often at order 10 than at order 3.
    check: share_worse(degree=10, order=10) - share_worse(degree=10, order=3) < 0
