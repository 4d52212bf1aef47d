title: Forests against boosting, over size and noise
description: Friedman's first function of ten inputs, five of which matter.

data:
  x: uniform(0, 1)
  dim: 10
  f: 10 * sin(pi * x1 * x2) + 20 * (x3 - 0.5)**2 + 10 * x4 + 5 * x5
  noise: normal(0, sigma)
  sweep: {sigma: [0.5, 1, 2, 4, 8]}
n_train: [100, 200, 400, 800, 1600]
replicates: 2000

learners:
  forest:
    estimator: sklearn.ensemble.RandomForestRegressor
    sweep:
      n_estimators: [10, 30, 100]
      max_features: [2, 5, 10]
      max_depth: [4, 8, null]
  boosting:
    estimator: sklearn.ensemble.GradientBoostingRegressor
    sweep:
      n_estimators: [30, 100, 300]
      learning_rate: [0.03, 0.1, 0.3]
      max_depth: [1, 3]
