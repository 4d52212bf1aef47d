title: Bias², variance and noise add up
description: The three terms against degree, penalty and depth, beside the error on separate noisy test points.

# The quadratic part keeps the even degrees from being useless.
data: {f: sin(pi * x) + x**2, x: "uniform(-1, 1)", noise: "normal(0, 0.5)"}
n_train: 40
replicates: 10000

learners:
  # Without a slight penalty, rare wild fits leave the mean error of high degrees out of reach.
  polynomial:
    estimator: gengap.Polynomial
    params: {alpha: 0.1}
    sweep: {degree: [0, 1, 2, 3, 4, 6, 8, 10, 12, 14]}
  ridge:
    estimator: gengap.Polynomial
    params: {degree: 14}
    sweep: {alpha: [0.1, 0.3, 1, 3, 10, 30, 100, 300]}
  tree:
    estimator: sklearn.tree.DecisionTreeRegressor
    sweep: {max_depth: [1, 2, 3, 4, 5, 6, 8, 10]}

# The stack equals e_new by construction, so the claims compare it with fresh noisy points.
probes:
  held_out: {test_points: 40}

figures:
  - kind: stack
    name: stack
    caption: >-
      Noise, bias² and variance, stacked, against three kinds of complexity. The line is measured separately,
      on noisy test points, and lands on top of the stack. A stronger penalty makes a simpler model, so the
      middle panel runs the other way.
    x: [degree, alpha, max_depth]
    top: e_test
    labels: {alpha: λ, max_depth: Depth, polynomial: Polynomial, ridge: Degree 14, tree: Tree}

claims:
  - id: decomposition-adds-up
    source: "Generalization gap: the bias-variance decomposition"
    statement: Bias² + variance + noise equals the error on separate noisy test points, to within 3% in every cell.
    check: (bias2 + variance + noise) / e_test == 1
    margin: 0.03
  - id: decomposition-without-noise
    source: "Overfitting and noise: the decomposition"
    statement: Measured against f itself, the error is bias² + variance, to within 5% for the trees.
    check: (bias2(learner=tree) + variance(learner=tree)) / f_error_test(learner=tree) == 1
    margin: 0.05
  - id: decomposition-cross-terms
    source: "Overfitting and noise: the decomposition with noise"
    statement: The cross term between a test point's noise and the fit's miss averages to 0, to within 0.005.
    check: cross_test == 0
    margin: 0.005
  - id: noise-is-irreducible
    source: "Generalization gap: the bias-variance decomposition"
    statement: The noise is irreducible. No setting's test error falls below σ².
    check: e_test > 0.25
  - id: degree-trades-bias-for-variance
    source: "Overfitting and noise: bias and variance"
    statement: A larger class comes closer to f and is harder to search. Bias² falls from degree 0 to 3, and variance rises from 3 to 14.
    check: diff(variance(degree=[3, 4, 6, 8, 10, 12, 14])) > 0 and diff(bias2(degree=[0, 1, 2, 3])) < 0
  - id: penalty-trades-variance-for-bias
    source: "Overfitting and noise: putting on the brakes"
    statement: From λ = 0.3 to 10, each stronger penalty lowers variance and raises bias².
    check: diff(variance(alpha=[0.3, 1, 3, 10])) < 0 and diff(bias2(alpha=[0.3, 1, 3, 10])) > 0
  - id: depth-trades-bias-for-variance
    source: "Generalization gap: model complexity"
    statement: Deeper trees have more variance at every step, and less bias² up to depth 3.
    check: diff(variance(learner=tree)) > 0 and diff(bias2(max_depth=[1, 2, 3])) < 0
  - id: variance-not-monotone
    source: "Beyond the lectures: variance from a poor model"
    statement: Variance need not rise with complexity. Degree 2 varies more than degree 3, because what it cannot fit shakes it like noise.
    check: variance(degree=2) > variance(degree=3)
