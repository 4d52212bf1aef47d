title: Optimism is not the gap
description: Polynomials on random inputs, where new inputs add an error that Stein's identity does not see.

data: {f: sin(pi * x), x: "uniform(-1, 1)", noise: "normal(0, 0.3)"}
n_train: 25
replicates: 10000

learners:
  polynomial:
    estimator: gengap.Polynomial
    params: {alpha: 0.01}
    sweep: {degree: [3, 4, 5, 6, 7, 8, 9]}

probes: [optimism]

figures:
  - kind: metrics
    name: gap
    caption: Optimism grows in step with the degree. The gap grows far faster, because new inputs fall where the fit is untested.
    x: degree
    y: [gap, optimism]
    ylabel: Squared error

claims:
  - id: stein-gives-the-gap
    source: "Khapra II: the sweet spot"
    statement: The gap between the curves of training error and test error is the Stein term, or twice it.
    check: gap(degree=9) / optimism(degree=9) < 1.1
    expected: contradicted
  - id: stein-at-training-inputs
    source: "Khapra II: the sweet spot"
    statement: The identity holds at the training inputs. On new inputs the gap is larger, at degree 9 over twice as large.
    check: gap(degree=9) / optimism(degree=9) > 2
    corrects: stein-gives-the-gap
