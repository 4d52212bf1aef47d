title: Stein's identity
description: Degrees of freedom by covariance and by finite differences, for five kinds of learner.

data: {f: x1 + x2 * x3, x: "normal(0, 1)", dim: 3, noise: "normal(0, 2)"}
n_train: 20
replicates: 6000

learners:
  polynomial:
    estimator: [sklearn.preprocessing.PolynomialFeatures, sklearn.linear_model.LinearRegression]
    params: {polynomialfeatures__degree: 2}
  ridge: {estimator: sklearn.linear_model.Ridge, params: {alpha: 10}}
  kNN: {estimator: sklearn.neighbors.KNeighborsRegressor, params: {n_neighbors: 3}}
  lasso: {estimator: sklearn.linear_model.Lasso, params: {alpha: 0.3}}
  tree: {estimator: sklearn.tree.DecisionTreeRegressor, params: {max_depth: 2}}

probes:
  optimism:
  stein: {directions: 2}

figures:
  - kind: metrics
    name: degrees
    caption: >-
      The two sides of Stein's identity agree for every learner whose fit is continuous in y. The tree's derivative
      counts its four leaves, and misses the jumps when a split moves.
    x: learner
    y: [df_covariance, df_stein]
    ylabel: Degrees of freedom
    labels: {df_covariance: By covariance, df_stein: By finite differences, polynomial: Quadratic}

claims:
  - id: stein-for-any-model
    source: "Khapra II: Stein's lemma"
    statement: The covariance term equals σ²/n · Σ ∂f̂(xᵢ)/∂yᵢ for any model, so for a tree too.
    check: df_covariance(learner=tree) - df_stein(learner=tree) == 0
    margin: 0.7
    expected: contradicted
  - id: stein-for-continuous-fits
    source: "Khapra II: Stein's lemma"
    statement: It does for fits that are continuous in y. For polynomials, ridge, kNN and the lasso, the two sides agree to 0.7 degrees of freedom.
    check: df_covariance(learner=[polynomial, ridge, kNN, lasso]) - df_stein(learner=[polynomial, ridge, kNN, lasso]) == 0
    margin: 0.7
    corrects: stein-for-any-model
  - id: stein-on-one-set
    source: "Khapra II: Stein's lemma"
    statement: The identity holds on a single training set, as the slide writes it. If so, the two sides would differ by under a tenth.
    check: stein_miss(learner=polynomial) / stein_term(learner=polynomial) < 0.1
    expected: contradicted
  - id: stein-in-expectation
    source: "Khapra II: Stein's lemma"
    statement: It holds in expectation over the noise. Averaged over training sets, the two sides differ by under a tenth.
    check: cross_train(learner=polynomial) / stein_term(learner=polynomial) == 1
    margin: 0.1
    corrects: stein-on-one-set
  - id: stein-term-once
    source: "Khapra II: true error and model complexity"
    statement: Training error falls short by one Stein term, for which Ω stands in.
    check: optimism(learner=polynomial) / stein_term(learner=polynomial) == 1
    margin: 0.15
    expected: contradicted
  - id: stein-term-twice
    source: "Khapra II: true error and model complexity"
    statement: It falls short by twice that term.
    check: optimism(learner=polynomial) / stein_term(learner=polynomial) == 2
    margin: 0.15
    corrects: stein-term-once
