title: What does cross-validation estimate?
description: The k-fold estimate for one fixed model, against the truth.

data: {f: x1 + x2 + x3, x: "normal(0, 1)", dim: 10, noise: "normal(0, 1)"}
n_train: 40
replicates: 4000

learners:
  ridge: {estimator: sklearn.linear_model.Ridge, params: {alpha: 3}}

probes:
  cross_validation: {folds: [2, 4, 10]}

figures:
  - kind: metrics
    name: folds
    caption: >-
      Cross-validation hits the new error of the fits that it makes, which have fewer rows. So it overstates the new
      error of the fit to all rows, the less the more folds it has.
    x: folds
    y: [e_cv, e_new_folds, e_new, e_train]
    xscale: category
    ylabel: Squared error

claims:
  - id: cv-unbiased-for-fewer-rows
    source: "Generalization gap: cross-validation"
    statement: Cross-validation estimates new error. For fits to n(k − 1)/k rows it is right to within 5%.
    check: e_cv / e_new_folds == 1
    margin: 0.05
  - id: cv-pessimistic
    source: "Beyond the lectures: cross-validation"
    statement: For the fit to all n rows, cross-validation is pessimistic, and more so with fewer folds.
    check: e_cv(folds=[2, 4]) > e_new(folds=[2, 4]) and diff(e_cv) < 0
