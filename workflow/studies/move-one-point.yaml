title: Move one point
description: One of 25 outputs is shifted, and polynomials of degree 1 to 25 are fitted again.

# The shift reaches only the grid's point at x = 5/12.
data:
  f: sin(pi * x)
  x: grid(-1, 1)
  noise: normal(shift * (abs(x - 5 / 12) < 1e-6), 0.3)
  sweep: {shift: [-1, -0.5, 0, 0.5, 1]}
n_train: 25
replicates: 2000

learners:
  polynomial:
    estimator: gengap.Polynomial
    params: {alpha: 0.001}
    sweep: {degree: [1, 3, 5, 9, 15, 20, 25]}

probes: [sensitivity]

figures:
  - kind: fits
    name: fits
    caption: One output is raised by 1. The line hardly stirs, and the polynomial of degree 25 goes with it.
    where: {degree: [1, 25], shift: 1}
    show: [fit, train]
    compare: {shift: 0}
    explore: [shift, degree]
    ylim: [-2.2, 2.8]
  - kind: metrics
    name: sensitivity
    caption: The share of a move that the fit follows, averaged over the points. It is df/n, which the slight penalty holds back at the highest degrees.
    x: degree
    y: moved_at_point
    where: {shift: 0}
    xscale: linear
    ylabel: Share of the move followed
    reference: {(degree + 1) / 25: (x + 1) / 25}

claims:
  - id: complex-is-sensitive
    source: "Khapra II: moving one point"
    statement: A complex model is more sensitive to one observation. The line follows under a tenth of a move, and degree 25 over four fifths.
    check: moved_at_point(degree=25, shift=0) > 0.8 and moved_at_point(degree=1, shift=0) < 0.1
  - id: sensitivity-rises
    source: "Khapra II: moving one point"
    statement: Sensitivity rises with every step of complexity.
    check: diff(moved_at_point(shift=0)) > 0
