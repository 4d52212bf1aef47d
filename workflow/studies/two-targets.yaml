title: Two targets, two models
description: Degrees 2 and 10 on random targets of order 10 and 50, with and without noise.

# The lecture shows order 10 with noise and order 50 without. The noise level and the scale are inferred.
data:
  generator: legendre
  params: {mean_square: 0.1}
  sweep: {order: [10, 50], noise_variance: [0, 0.09]}
n_train: [15, 20, 25, 30, 40, 50, 60, 80, 100, 130, 160, 200]
replicates: 4000

learners:
  polynomial:
    estimator: gengap.Polynomial
    sweep: {degree: [2, 10]}

figures:
  - kind: distribution
    name: noisy
    caption: >-
      The noisy target of order 10, on 15 points. The lecture's values are single draws from these distributions. The
      new error of degree 10 ranges over many powers of ten.
    where: {n_train: 15, order: 10, noise_variance: 0.09}
    xscale: log
    reference:
      Published training error: where(degree == 2, 0.050, 0.034)
      Published new error: where(degree == 2, 0.127, 9.00)
    labels: &labels {noise_variance: σ²}
  - kind: distribution
    name: noiseless
    caption: >-
      The noiseless target of order 50, on 15 points. Three published values are ordinary draws. The training error
      of degree 10 is far below what least squares gives.
    where: {n_train: 15, order: 50, noise_variance: 0}
    xscale: log
    reference:
      Published training error: where(degree == 2, 0.029, 1e-5)
      Published new error: where(degree == 2, 0.120, 7680)
    labels: *labels
  - kind: metrics
    name: curves
    caption: >-
      Learning curves. In the shaded range degree 10 loses on most training sets, even where it is the target's own
      order, and even without noise if the target is beyond it. Only with neither does it always win.
    x: n_train
    y: [e_train, e_new_median]
    hue: degree
    yscale: linear
    ylim: [-0.01, 0.35]
    shade: {Degree 10 mostly loses: share_worse > 0.5}
    labels: *labels

claims:
  - id: noisy-target-overfit
    source: "Overfitting and noise: two targets"
    statement: On 15 noisy points of a target of order 10, degree 10 has lower training error than degree 2, and loses on over 90% of training sets.
    check: >-
      share_worse(degree=10, n_train=15, order=10, noise_variance=0.09) > 0.9
      and e_train(degree=10, n_train=15, order=10, noise_variance=0.09) < e_train(degree=2, n_train=15, order=10, noise_variance=0.09)
  - id: noiseless-target-overfit
    source: "Overfitting and noise: two targets"
    statement: On 15 noiseless points of a target of order 50, degree 10 also loses on over 90% of training sets.
    check: share_worse(degree=10, n_train=15, order=50, noise_variance=0) > 0.9
  - id: two-targets-miscopied
    source: "Overfitting and noise: two targets"
    statement: On the noisy target, degree 2 has a training error like 0.5, which is to say within a factor of 3 of the mean.
    check: e_train(degree=2, n_train=15, order=10, noise_variance=0.09) > 0.5 / 3
    published: "0.5"
    expected: contradicted
  - id: two-targets-training-error
    source: "Overfitting and noise: two targets"
    statement: The original value is 0.050, which is within a factor of 3 of the mean.
    check: 0.05 / 3 < e_train(degree=2, n_train=15, order=10, noise_variance=0.09) < 0.05 * 3
    published: "0.050"
    corrects: two-targets-miscopied
  - id: enough-data-reverses
    source: "Overfitting and noise: learning curves"
    statement: With 200 points, degree 10 wins on most training sets of both targets.
    check: share_worse(degree=10, n_train=200) < 0.5
