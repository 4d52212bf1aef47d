title: A simple and a complex model
description: Polynomials of degree 1 to 25, fitted to 25 noisy points of a sine.

# The lecture gives the degrees and n. The sine's period and the noise are our choice.
data: {f: sin(pi * x), x: "uniform(-1, 1)", noise: "normal(0, 0.3)"}
n_train: 25
replicates: 10000

learners:
  # 26 coefficients on 25 points have no unique fit, so the Legendre coefficients get a small penalty.
  polynomial:
    estimator: gengap.Polynomial
    sweep: {degree: [1, 3, 5, 9, 15, 25], alpha: [0.001, 0.1, 1, 10]}

probes:
  curves: {replicates: 2000}

figures:
  - kind: fits
    name: bundle
    caption: >-
      Twenty fits, each to its own 25 points, and the average fit. The lines agree with each other and all miss
      the sine. The fits of degree 25 are right on average and wrong one by one.
    where: {degree: [1, 25], alpha: 0.001}
    show: [fits, average, truth]
    explore: [degree, alpha]
    beside: stack
    labels: {alpha: λ}
    ylim: [-2.5, 2.5]

claims:
  - id: simple-high-bias
    source: "Khapra I: recap"
    statement: A simple model has the higher bias². Degree 1 has more than degree 25.
    check: bias2(degree=1, alpha=0.001) > bias2(degree=25, alpha=0.001)
  - id: complex-high-variance
    source: "Khapra I: recap"
    statement: A complex model has the higher variance. Degree 25 has more than ten times that of degree 1.
    check: variance(degree=25, alpha=0.001) > 10 * variance(degree=1, alpha=0.001)
  - id: sweet-spot
    source: "Khapra I: recap"
    statement: The best model lies between the two. Degree 3 has lower new error than degrees 1 and 25.
    check: e_new(degree=3, alpha=0.001) < e_new(degree=[1, 25], alpha=0.001)
  - id: complex-with-brakes
    source: "Khapra II: regularisation"
    statement: Regularised enough, the complex model beats the simple one. Degree 25 at λ = 1 beats the line.
    check: e_new(degree=25, alpha=1) < e_new(degree=1, alpha=0.001)
