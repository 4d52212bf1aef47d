title: The average of steps is no step
description: A tree with one split, fitted to a few noise-free points of f(x) = x.

# No function with one step comes closer to this f than a mean square of 1/12.
data: {f: x, x: "uniform(-1, 1)"}
n_train: 4
replicates: 5000

learners:
  step: {estimator: sklearn.tree.DecisionTreeRegressor, params: {max_depth: 1}}

probes:
  curves: {replicates: 5000}

figures:
  - kind: fits
    name: fits
    caption: Every fit has a single step, yet their average is a smooth curve, closer to f than any of them.
    show: [fits, average, truth]

claims:
  - id: average-in-class
    source: "Overfitting and noise: the average hypothesis"
    statement: >-
      The average fit belongs to the model class. If so, the bias² of one-step fits to f(x) = x would be at
      least 1/12, the error of the best single step.
    check: bias2 >= 1 / 12
    expected: contradicted
  - id: average-outside-class
    source: "Overfitting and noise: the average hypothesis"
    statement: The average fit can lie outside the class. Here it is closer to f than any single step can be.
    check: bias2 < 1 / 12 < e_new
    corrects: average-in-class
