title: A large study, for timing the interfaces
data:
  f: sin(pi * x1) + x2 * x3 + 0.5 * x3
  x: uniform(-1, 1)
  dim: 6
  noise: normal(0, sigma)
  sweep: {sigma: [0.2, 1]}
n_train: [30, 100, 300]
replicates: 2000
learners:
  ridge:
    estimator: [sklearn.preprocessing.PolynomialFeatures, sklearn.linear_model.Ridge]
    sweep: {alpha: {from: 0.01, to: 100, log_count: 12}}
  neighbours:
    estimator: sklearn.neighbors.KNeighborsRegressor
    sweep: {n_neighbors: {from: 1, to: 25, step: 1}}
  tree:
    estimator: sklearn.tree.DecisionTreeRegressor
    sweep: {max_depth: {from: 1, to: 8, step: 1}}
