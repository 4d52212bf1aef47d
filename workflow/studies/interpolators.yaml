title: Four ways to a training error of zero
description: Learners that pass through every training point, beside a quintic that does not.

data: {f: sin(x / 3), x: "uniform(0, 20)", noise: "normal(0, 0.3)"}
n_train: 15
replicates: 800

learners:
  quintic: {estimator: gengap.Polynomial, params: {degree: 5, alpha: 0.1, domain: [0, 20]}}
  memoriser:
    estimator: gengap.Memoriser
    params:
      estimator: {estimator: gengap.Polynomial, params: {degree: 5, alpha: 0.1, domain: [0, 20]}}
  1-NN: {estimator: sklearn.neighbors.KNeighborsRegressor, params: {n_neighbors: 1}}
  spline: {estimator: gengap.Spline}
  process: {estimator: sklearn.gaussian_process.GaussianProcessRegressor, params: {optimizer: null}}

figures:
  - kind: fits
    name: fits
    caption: >-
      Four interpolators on one training set. The memoriser returns the stored output at each training input, and
      the quintic's prediction everywhere else, so its curve looks like the quintic's.
    show: [fit, truth, train]
    where: {learner: [memoriser, 1-NN, spline, process]}
    labels: &labels {quintic: Quintic, memoriser: Memorised quintic, spline: Spline, process: Gaussian process}
    ylim: [-2.5, 2.5]
  - kind: metrics
    name: errors
    caption: A training error of zero says nothing of new error. Memorising changes the first and leaves the second as it was.
    x: learner
    y: [e_train, e_new_median]
    ylim: [-0.03, 1.2]
    labels: *labels

claims:
  - id: one-neighbour-zero
    source: "I2ML: training error can be 0"
    statement: 1-NN has training error 0 when the inputs are distinct, and new error above the noise.
    check: e_new(learner="1-NN") > 0.09 and e_train(learner="1-NN") <= 0
  - id: memoriser-zero
    source: "I2ML: training error can be 0"
    statement: Memorising the training set gives any learner training error 0, and leaves its new error unchanged.
    check: e_train(learner=memoriser) == 0 and difference_median(learner=memoriser) == 0
    margin: 0.001
  - id: interpolators-fit-noise
    source: "I2ML: training error can be 0"
    statement: >-
      A spline and a noise-free Gaussian process match the training outputs, noise and all, and lose to the quintic
      on most training sets.
    check: share_worse(learner=[spline, process]) > 0.5 and e_train(learner=[spline, process]) < 0.01
