title: Noise without randomness
description: A line on the noise-free sine, and on the sine's best line with random noise of the same size as the residual.

# The best line for sin πx is 3x/π. It leaves a mean square of 1/2 − 3/π², about 0.196.
data:
  f: where(random, 3 * x / pi, sin(pi * x))
  x: uniform(-1, 1)
  noise: normal(0, random * sqrt(1 / 2 - 3 / pi**2))
  sweep: {random: [0, 1]}
n_train: [10, 20, 40, 80, 160, 640]
replicates: 20000

learners:
  line: {estimator: gengap.Polynomial, params: {degree: 1}}

figures:
  - kind: fits
    name: residual
    caption: The best line, found as the average of fits to many points. The shaded residual is out of any line's reach.
    where: {random: 0, n_train: 640}
    show: [residual, average, truth]
    labels: &labels {random=0: the sine, random=1: a line with random noise}
  - kind: metrics
    name: curves
    caption: >-
      Left, the sine without noise. Right, a straight target with random noise. The line's errors behave alike, and
      meet at the same level.
    x: n_train
    panels: random
    reference: {1/2 − 3/π²: 1 / 2 - 3 / pi**2}
    labels: *labels

claims:
  - id: residual-acts-as-noise
    source: "Overfitting and noise: deterministic noise"
    statement: What the model cannot represent acts as noise. From 20 rows on, it gives the new error of equal random noise to within 10%.
    check: e_new(random=0, n_train=[20, 40, 80, 160, 640]) / e_new(random=1, n_train=[20, 40, 80, 160, 640]) == 1
    margin: 0.1
  - id: residual-makes-variance
    source: "Overfitting and noise: deterministic noise"
    statement: Deterministic noise makes the fit vary, though the outputs hold no randomness. The variance is at least that under random noise.
    check: variance(random=0) / variance(random=1) > 1
  - id: bias-tends-to-residual
    source: "Overfitting and noise: the decomposition with noise"
    statement: With much data, bias² is the mean square of that residual, to within 0.001.
    check: bias2(random=0, n_train=640) == 1 / 2 - 3 / pi**2
    margin: 0.001
