title: Five points, five coefficients
description: Degree 4 on five noisy points of a parabola, with and without a brake.

data: {f: x**2, x: "uniform(-1, 1)", noise: "normal(0, 0.15)"}
n_train: 5
replicates: 50000

learners:
  polynomial:
    estimator: gengap.Polynomial
    params: {degree: 4}
    sweep: {alpha: [0, 0.0001, 0.01, 1]}

figures:
  - kind: fits
    name: fits
    caption: >-
      Twenty fits, each to its own five points, and one of those training sets with its fit. Unrestrained, the fits fly
      off. A slight penalty tames most of them, and a strong one flattens them all.
    show: [fits, fit, truth, train]
    explore: [alpha]
    labels: {alpha: λ}
    ylim: [-1, 2]

claims:
  - id: five-points-overfit
    source: "Overfitting and noise: five points"
    statement: Degree 4 fits five points with training error 0, and its median new error is over ten times the noise.
    check: e_new_median(alpha=0) > 10 * 0.15**2 and e_train(alpha=0) < 1e-9
  - id: five-points-brakes
    source: "Overfitting and noise: putting on the brakes"
    statement: A little restraint repairs it. λ = 0.01 cuts the median new error to under a third.
    check: e_new_median(alpha=0.01) < e_new_median(alpha=0) / 3
  - id: overfitting-defined
    source: "Overfitting and noise: what overfitting is"
    statement: Releasing the brake is overfitting as the lecture defines it. Training error falls while new error rises.
    check: e_train(alpha=0) < e_train(alpha=0.01) and share_worse(alpha=0.01) < 0.5
