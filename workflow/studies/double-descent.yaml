title: Double descent
description: Least squares of least norm on 40 inputs, from fewer rows than inputs to more, with and without a penalty.

# The true coefficients have norm r = 2.
data: {f: 2 * x1, x: "normal(0, 1)", dim: 40, noise: "normal(0, 1)"}
n_train: [5, 10, 20, 28, 33, 37, 43, 47, 52, 60, 80, 160]
replicates: 400

learners:
  least squares: {estimator: sklearn.linear_model.LinearRegression, params: {fit_intercept: false}}
  # σ² p / r² is the best penalty at every n.
  penalised: {estimator: sklearn.linear_model.Ridge, params: {alpha: 10, fit_intercept: false}}

probes: [optimism]

figures:
  - kind: metrics
    name: peak
    caption: >-
      New error peaks where the rows equal the 40 inputs, and falls again on the side where the model has more
      coefficients than data. A penalty removes the peak.
    x: n_train
    y: e_new
    ylim: [0, 24]
    reference:
      Closed form: where(x > 41, 1 + 40 / (x - 41), where(x < 39, 1 + 4 * (1 - x / 40) + x / (39 - x), 0 / 0))
    labels: &labels {least squares: Least squares, penalised: "Ridge, λ = 10", df_covariance: Degrees of freedom}
  - kind: metrics
    name: strength
    caption: The peak is variance. Left of it, training error is 0 and every row is one degree of freedom.
    x: n_train
    y: [[e_train, e_new], [bias2, variance], [df_covariance]]
    where: {learner: least squares}
    labels: *labels

claims:
  - id: double-descent-few-rows
    source: "Beyond the lectures: double descent"
    statement: With p > n, new error is σ² + r²(1 − n/p) + σ²n/(p − n − 1), to within 15%.
    check: >-
      e_new(learner="least squares", n_train=[5, 10, 20, 28])
      / (1 + 4 * (1 - n_train(learner=penalised, n_train=[5, 10, 20, 28]) / 40)
      + n_train(learner=penalised, n_train=[5, 10, 20, 28]) / (39 - n_train(learner=penalised, n_train=[5, 10, 20, 28]))) == 1
    margin: 0.15
  - id: double-descent-many-rows
    source: "Beyond the lectures: double descent"
    statement: With p < n, new error is σ² + σ²p/(n − p − 1), to within 15%.
    check: >-
      e_new(learner="least squares", n_train=[60, 80, 160])
      / (1 + 40 / (n_train(learner=penalised, n_train=[60, 80, 160]) - 41)) == 1
    margin: 0.15
  - id: more-data-can-hurt
    source: "Beyond the lectures: double descent"
    statement: Near the peak more data hurts. 33 rows give higher new error than 10, though not with the penalty.
    check: diff(e_new(learner="least squares", n_train=[10, 33])) > 0 and diff(e_new(learner=penalised, n_train=[10, 33])) < 0
