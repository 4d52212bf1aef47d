title: The line through two points, to the third digit
description: The unpenalised line of the study average-hypothesis, on enough training sets to settle its variance.

data: {f: sin(pi * x), x: "uniform(-1, 1)"}
n_train: 2
# Bias² lies within 0.002 of a rounding boundary, and so does the variance.
replicates: 6000000

learners:
  line: {estimator: gengap.Polynomial, params: {degree: 1}}

claims:
  - id: two-points-line-bias
    source: "Overfitting and noise: the average hypothesis"
    statement: A line through two points of sin πx has bias² 0.21.
    check: bias2 == 0.21
    margin: 0.005
    published: "0.21"
  - id: two-points-line-variance-published
    source: "Overfitting and noise: the average hypothesis"
    statement: A line through two points of sin πx has variance 1.69.
    check: variance == 1.69
    margin: 0.005
    published: "1.69"
    expected: contradicted
  - id: two-points-line-variance
    source: "Overfitting and noise: the average hypothesis"
    statement: That line's variance is 1.676, to within 0.01.
    check: variance == 1.676
    margin: 0.01
    corrects: two-points-line-variance-published
  - id: bias-is-deterministic-noise
    source: "Overfitting and noise: the decomposition with noise"
    statement: Bias² is the deterministic noise, the mean square of what the best line leaves. For the sine that is 0.196.
    check: bias2 == 1 / 2 - 3 / pi**2
    margin: 0.002
    expected: contradicted
  - id: bias-exceeds-deterministic-noise
    source: "Overfitting and noise: the decomposition with noise"
    statement: The two are near, but on two points bias² is larger, because the average line is not the best line.
    check: bias2 > 1 / 2 - 3 / pi**2
    corrects: bias-is-deterministic-noise

figures:
  - kind: distribution
    name: spread
    caption: >-
      New error of the line over training sets. Most lines do tolerably. The mean is pulled up by the sets
      whose two points lie close together on a steep part of the sine.
    x: e_new
    xscale: linear
