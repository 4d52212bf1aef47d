title: Five families of models
description: Ridge of degree 1, 2 and 3, a tree and a forest, each with five settings.

data: {f: "minimum(0.1 * x**2, 3)", x: "uniform(-5, 10)", noise: "normal(0, 1)"}
# The lecture says 10 rows, but its figure comes out with 20.
n_train: [10, 20]
replicates: 10000

learners:
  # The figure also needs raw powers, a penalised intercept, and alpha = 10 λ on the diagonal.
  linear:
    estimator: gengap.Polynomial
    params: {degree: 1, basis: monomial, penalize_intercept: true}
    sweep: &penalties {alpha: [1, 10, 100, 1000, 10000]}
  quadratic:
    estimator: gengap.Polynomial
    params: {degree: 2, basis: monomial, penalize_intercept: true}
    sweep: *penalties
  cubic:
    estimator: gengap.Polynomial
    params: {degree: 3, basis: monomial, penalize_intercept: true}
    sweep: *penalties
  tree:
    estimator: sklearn.tree.DecisionTreeRegressor
    sweep: &depths {max_depth: [1, 2, 3, 4, 5]}
  forest:
    estimator: sklearn.ensemble.RandomForestRegressor
    params: {n_estimators: 10}
    sweep: *depths

figures:
  - kind: scatter
    name: twenty
    caption: >-
      With 20 rows: the lecture's figure. Each point is one setting, labelled by its depth or by 10λ. New error is the
      sum of the two axes, so the best model lies on the lowest diagonal. Settings with equal training error have
      different gaps.
    where: {n_train: 20}
    labels: &labels {alpha: 10λ}
    xlim: [0, 2.6]
    ylim: [0, 2.1]
  - kind: scatter
    name: ten
    caption: With the 10 rows that the lecture states, the polynomials' gaps grow most, and a shallow forest wins.
    where: {n_train: 10}
    labels: *labels
    xlim: [0, 2.6]
    ylim: [0, 3]

claims:
  - id: five-families-ten-rows
    source: "Generalization gap: five families"
    statement: The published figure comes from 10 rows. If so, the best forest would have new error 1.45 there.
    check: e_new(learner=forest, max_depth=2, n_train=10) == 1.45
    margin: 0.05
    published: "1.45"
    expected: contradicted
  - id: five-families-forest
    source: "Generalization gap: five families"
    statement: The figure comes from 20 rows, where the best forest has new error 1.45.
    check: min(e_new(learner=forest, n_train=20)) == 1.45
    margin: 0.05
    published: "1.45"
    corrects: five-families-ten-rows
  - id: five-families-tree
    source: "Generalization gap: five families"
    statement: With 20 rows, the best tree has new error 1.59.
    check: min(e_new(learner=tree, n_train=20)) == 1.59
    margin: 0.05
    published: "1.59"
  - id: five-families-winner
    source: "Generalization gap: five families"
    statement: With 20 rows the cubic wins. At λ = 10, its median new error is below that of every other family's best setting.
    check: >-
      e_new_median(learner=cubic, alpha=100, n_train=20)
      < min(e_new_median(learner=[linear, quadratic, tree, forest], n_train=20))
  - id: no-single-axis
    source: "Generalization gap: shortcomings of model complexity"
    statement: >-
      No one axis of complexity orders these models. A tree of depth 2 has both higher training error and a wider gap
      than a forest of depth 2.
    check: >-
      gap(learner=tree, max_depth=2, n_train=20) > gap(learner=forest, max_depth=2, n_train=20)
      and e_train(learner=tree, max_depth=2, n_train=20) > e_train(learner=forest, max_depth=2, n_train=20)
  - id: five-families-origin
    source: "Generalization gap: five families"
    statement: New error can be lowered towards the origin, where the figure's arrow points. The trees or the forests get below 1.
    check: min(e_new(learner=[tree, forest], n_train=20)) < 1
    expected: contradicted
  - id: five-families-floor
    source: "Generalization gap: five families"
    statement: Noise of variance 1 keeps new error above 1, for the trees' and forests' means and for every setting's median.
    check: e_new(learner=[tree, forest]) > 1 and e_new_median > 1
    corrects: five-families-origin
