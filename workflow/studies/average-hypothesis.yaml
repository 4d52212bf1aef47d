title: The average fit to two points
description: A constant, a line and a penalised line, each fitted to two noise-free points of sin πx.

data: {f: sin(pi * x), x: "uniform(-1, 1)"}
n_train: 2
replicates: 400000

learners:
  constant: {estimator: gengap.Polynomial, params: {degree: 0}}
  line: {estimator: gengap.Polynomial, params: {degree: 1}}
  # The published values come out with 0.1 added to the whole diagonal, the intercept's entry included.
  penalised: {estimator: gengap.Polynomial, params: {degree: 1, alpha: 0.1, penalize_intercept: true}}
  origin: {estimator: sklearn.linear_model.LinearRegression, params: {fit_intercept: false}}

probes:
  curves: {replicates: 10000}

figures:
  - kind: fits
    name: fits
    caption: >-
      Twenty fits, each to its own two points, and the average fit. The lines follow the sine better on
      average than the constants do, but they scatter far more. A small penalty removes most of the scatter.
    show: [fits, average, band, truth]
    where: &shown {learner: [constant, line, penalised]}
    labels: &labels {constant: Constant, line: Line, penalised: "Line, λ = 0.1"}
    ylim: [-2.5, 2.5]
  - kind: pointwise
    name: pointwise
    caption: >-
      Bias² and variance at each input. Bias² is zero where the average fit crosses the sine. A line's
      variance is greatest at the ends, where it extrapolates.
    where: *shown
    labels: *labels

claims:
  - id: two-points-constant
    source: "Overfitting and noise: the average hypothesis"
    statement: A constant fitted to two points of sin πx has bias² 0.50 and variance 0.25.
    check: variance(learner=constant) == 0.25 and bias2(learner=constant) == 0.5
    margin: 0.005
  - id: two-points-penalised-variance
    source: "Overfitting and noise: putting on the brakes"
    statement: With λ = 0.1, a line fitted to two points of sin πx has variance 0.33.
    check: variance(learner=penalised) == 0.33
    margin: 0.005
    published: "0.33"
  - id: two-points-penalised-bias
    source: "Overfitting and noise: putting on the brakes"
    statement: With λ = 0.1, a line fitted to two points of sin πx has bias² 0.23.
    check: bias2(learner=penalised) == 0.23
    margin: 0.005
    published: "0.23"
  - id: two-points-constant-wins
    source: "Overfitting and noise: bias and variance"
    statement: On two points the line has less bias² than the constant, yet the higher new error.
    check: e_new(learner=line) > e_new(learner=constant) and bias2(learner=line) < bias2(learner=constant)
  - id: two-points-brakes
    source: "Overfitting and noise: putting on the brakes"
    statement: A small penalty raises the line's bias², but lowers its variance so much that it beats the constant.
    check: >-
      e_new(learner=penalised) < e_new(learner=constant) and bias2(learner=penalised) > bias2(learner=line)
      and variance(learner=penalised) < variance(learner=line)
  - id: two-points-origin
    source: "Beyond the lectures: a line through the origin"
    statement: A line through the origin has bias² 0.271 and variance 0.237, to within 0.005.
    check: variance(learner=origin) == 0.237 and bias2(learner=origin) == 0.271
    margin: 0.005
