title: Cross-validation that also chooses
description: The same folds choose the number of neighbours and then report on their choice.

data: {f: sin(pi * x), x: "uniform(-1, 1)", noise: "normal(0, 0.7)"}
n_train: 30
replicates: 2000

learners:
  kNN:
    estimator: sklearn.neighbors.KNeighborsRegressor
    sweep: {n_neighbors: [1, 2, 3, 4, 6, 8, 10, 12, 15, 18]}

probes:
  cross_validation: {folds: 5, nested: true}

figures:
  - kind: metrics
    name: estimates
    caption: >-
      The lowest cross-validation error lies below the new error of every k, so it cannot be true of the chosen one.
      Nested cross-validation lands on the new error of the whole procedure.
    x: n_neighbors
    y: [e_new_folds, e_cv_lowest, e_nested, e_new_nested]
    where: {n_neighbors: [2, 3, 4, 6, 8, 10, 12, 15, 18]}
    ylabel: Squared error
    labels: {n_neighbors: k, e_new_folds: New error of each k}

claims:
  - id: cv-tuned-optimistic
    source: "Generalization gap: cross-validation"
    statement: Cross-validation misleads when it also tunes. Its lowest error is below the new error of the model that it chose.
    check: e_new_by_cv - e_cv_lowest > 0
  - id: cv-nested-honest
    source: "Beyond the lectures: nested cross-validation"
    statement: Nested cross-validation estimates the new error of tuning and fitting together, at the folds' size, to within 5%.
    check: e_nested / e_new_nested == 1
    margin: 0.05
  - id: cv-finds-a-balance
    source: "Generalization gap: model complexity"
    statement: Cross-validation finds a balanced fit. Its choice beats both the smallest and the largest k.
    check: e_new_by_cv(n_neighbors=1) < e_new(n_neighbors=[1, 18])
