title: Degree 25 without a penalty
description: The complex model of the study simple-vs-complex, with its small penalty and with none.

data: {f: sin(pi * x), x: "uniform(-1, 1)", noise: "normal(0, 0.3)"}
n_train: 25
replicates: 500

learners:
  # At alpha 0 this is the fit through all 25 points whose Legendre coefficients have the least norm.
  polynomial:
    estimator: gengap.Polynomial
    params: {degree: 25}
    sweep: {alpha: [0.001, 0]}

figures:
  - kind: fits
    name: fit
    caption: >-
      Degree 25 on one training set. With no penalty the fit passes through every point and leaves the picture
      between them.
    show: [fit, truth, train]
    labels: {alpha: λ}
    ylim: [-2.5, 2.5]

claims:
  - id: unpenalised-explodes
    source: "Khapra II: the polynomial of degree 25"
    statement: With no penalty, degree 25 on 25 points is worse than with λ = 0.001 on over 90% of training sets.
    check: share_worse(alpha=0) > 0.9
