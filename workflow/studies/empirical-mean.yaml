title: Goals per match
description: The average of the goals in n matches, as an estimate of their expectation.

# Each match has 0 to 5 goals, all equally likely: a mean of 2.5 and a variance of 35/12.
data: {f: "0", x: "uniform(0, 1)", noise: "integers(0, 5)"}
n_train: [1, 4, 16, 64, 256]
replicates: 5000

learners:
  average: {estimator: gengap.Polynomial, params: {degree: 0}}

figures:
  - kind: metrics
    name: variance
    caption: The variance of the average falls as 1/m, so its typical miss falls as 1/√m.
    x: n_train
    y: variance
    yscale: log
    reference: {35 / (12 m): 35 / 12 / x}
    labels: {n_train: "Matches watched, m"}

claims:
  - id: average-estimates-expectation
    source: "Khapra I: empirical estimates"
    statement: The average over matches estimates the expected goals without bias. From 4 matches on, bias² is within 0.04 of 0.
    check: bias2(n_train=[4, 16, 64, 256]) == 0
    margin: 0.04
  - id: more-matches-better-estimate
    source: "Khapra I: empirical estimates"
    statement: More matches give a better estimate. Its standard deviation falls as m to the power −1/2.
    check: slope(log(sqrt(variance)), log(n_train)) == -0.5
    margin: 0.03
