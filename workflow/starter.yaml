# A study names some data and some learners. `gengap check` on this file predicts the work; `gengap study` does it.
title: How deep should the tree be?

data:
  x: uniform(-5, 10) # the input; also normal(mean, sd), integers(a, b), or a mapping of several
  f: minimum(0.1 * x**2, 3) # the true function; for two classes, give `p` in its place
  noise: normal(0, 1)
  # For a table of your own, replace these three lines with:
  # table: houses.csv
  # target: price

n_train: [20, 80] # the sizes of the training sets
replicates: 1000 # how many are drawn; four times as many halve the error bars (remove this for a table)
seed: 0

learners:
  tree:
    estimator: sklearn.tree.DecisionTreeRegressor # any class with fit and predict
    sweep:
      max_depth: [1, 2, 3, 5, null]
  ridge:
    estimator: # a list is a pipeline
      - {estimator: sklearn.preprocessing.PolynomialFeatures, params: {degree: 3}}
      - sklearn.preprocessing.StandardScaler
      - sklearn.linear_model.Ridge
    sweep:
      alpha: [0.1, 1, 10, 100]

# Optional. Each claim gets a verdict that allows for Monte Carlo error.
claims:
  - id: deeper-widens-gap
    statement: A full tree has a wider gap than a stump.
    check: gap(max_depth=None) > gap(max_depth=1)
