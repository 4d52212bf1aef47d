title: When can AIC and BIC be trusted?
description: Choosing a polynomial's degree by criteria of fit, on a cubic truth.

# With uneven = 1 the noise gathers at the two ends, where a polynomial follows it most.
data:
  f: x**3 - x
  x: grid(-1, 1)
  noise: normal(0, 0.1 * where(uneven, 0.2 + 4 * x**12, 1))
  sweep: {uneven: [0, 1]}
n_train: [12, 200]
replicates: 3000

learners:
  polynomial:
    estimator: gengap.Polynomial
    sweep: {degree: [1, 2, 3, 4, 5, 6, 7, 8, 9]}

probes: [criteria, selection]

figures:
  - kind: metrics
    name: criteria
    caption: >-
      From the true degree of 3 upwards, R², likelihood and deviance keep improving. AIC and BIC get worse, as new
      error does.
    x: degree
    y: [[r2], [log_likelihood], [deviance], [aic], [bic], [e_new]]
    where: {n_train: 200, uneven: 0, degree: [3, 4, 5, 6, 7, 8, 9]}
    labels: {uneven=0: even noise}
  - kind: metrics
    name: choices
    caption: >-
      How often each degree is chosen. The criteria find the cubic only with much data and even noise. With 12 points,
      or with noise that they do not expect, they drift to the largest degrees.
    x: degree
    y: [chosen_by_aic, chosen_by_bic, chosen_by_oracle]
    ylabel: Share of training sets
    panels: [n_train, uneven]
    labels:
      {uneven=0: even noise, uneven=1: uneven noise, chosen_by_aic: AIC, chosen_by_bic: BIC, chosen_by_oracle: Lowest new error}

claims:
  - id: criteria-follow-training-error
    source: "I2ML: goodness of fit"
    statement: R², likelihood and deviance restate the training error. Each improves with every added degree.
    check: >-
      diff(r2(n_train=200, uneven=0)) > 0 and diff(log_likelihood(n_train=200, uneven=0)) > 0
      and diff(deviance(n_train=200, uneven=0)) < 0
  - id: aic-only-training-error
    source: "I2ML: goodness of fit"
    statement: AIC and BIC rest on the training error alone, so they too prefer the largest model.
    check: chosen_by_aic(degree=9, n_train=200, uneven=0) > 0.5 and chosen_by_bic(degree=9, n_train=200, uneven=0) > 0.5
    expected: contradicted
  - id: aic-has-a-penalty
    source: "I2ML: goodness of fit"
    statement: They carry a penalty. With a small model, much data and true assumptions, both mostly choose the true degree.
    check: chosen_by_aic(degree=3, n_train=200, uneven=0) > 0.6 and chosen_by_bic(degree=3, n_train=200, uneven=0) > 0.9
    corrects: aic-only-training-error
  - id: criteria-break-with-few-rows
    source: "I2ML: goodness of fit"
    statement: AIC and BIC break when the parameters come near the rows. With 12 points, both choose the true degree less than a third of the time.
    check: chosen_by_bic(degree=3, n_train=12, uneven=0) < 1 / 3 and chosen_by_aic(degree=3, n_train=12, uneven=0) < 1 / 3
  - id: criteria-break-with-wrong-noise
    source: "I2ML: goodness of fit"
    statement: The criteria break when the noise is not as assumed. With 200 points and uneven noise, AIC chooses the true degree less than a third of the time.
    check: chosen_by_aic(degree=3, n_train=200, uneven=1) < 1 / 3
