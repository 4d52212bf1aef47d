title: Past the end of the U
description: Polynomials of least norm on 15 points, up to nine times as many coefficients as points.

data: {f: sin(pi * x), x: "uniform(-1, 1)", noise: "normal(0, 0.3)"}
n_train: 15
replicates: 4000

learners:
  polynomial:
    estimator: gengap.Polynomial
    sweep: {degree: [1, 3, 5, 8, 11, 14, 18, 25, 40, 70, 130]}

figures:
  - kind: metrics
    name: degree
    caption: >-
      The U-shaped curve ends at degree 14, where the coefficients equal the points. Beyond it the median new error
      falls again, here not as far as the bottom of the U.
    x: degree
    y: e_new_median
    yscale: log

claims:
  - id: second-descent
    source: "Beyond the lectures: double descent"
    statement: Past interpolation, more complexity lowers new error. The median at degree 130 is under a fifth of that at degree 25.
    check: e_new_median(degree=130) < e_new_median(degree=25) / 5
