title: Noise on the inputs
description: Least squares on noisy copies of the training set, beside ridge with λ = nτ².

data: {f: x1 + x2, x: "normal(0, 1)", dim: 8, noise: "normal(0, 1.5)"}
n_train: 16
replicates: 600

learners:
  noisy:
    estimator: gengap.NoiseInjection
    params:
      estimator: {estimator: sklearn.linear_model.LinearRegression}
    sweep: {copies: [2, 64], input_sd: [0.25, 0.5, 0.75, 1, 1.5, 2]}
  ridge:
    estimator: sklearn.linear_model.Ridge
    sweep: {alpha: [1, 4, 9, 16, 36, 64]}

probes: [optimism]

figures:
  - kind: metrics
    name: strength
    caption: Noise on the inputs acts as a penalty does. Few copies add variance of their own, and many average it away.
    x: input_sd
    y: [[e_train, e_new], [bias2, variance], [df_covariance]]
    where: {learner: noisy}
    hue: copies
    labels: {input_sd: τ, df_covariance: Degrees of freedom, noisy: Noisy copies}
  - kind: scatter
    name: ridge
    caption: With 64 copies, each level of noise τ lands on the ridge fit with λ = nτ².
    x: df_covariance
    y: e_new
    where: {copies: 64}
    labels: {df_covariance: Degrees of freedom, alpha: λ, input_sd: τ, noisy: Noisy copies, ridge: Ridge}

claims:
  - id: input-noise-is-ridge
    source: "Khapra II: regularisation"
    statement: For a linear model, many copies with input noise τ give ridge with λ = nτ². The new errors agree to 2%.
    check: e_new(copies=64) / e_new(learner=ridge) == 1
    margin: 0.02
  - id: input-noise-helps
    source: "Khapra II: regularisation"
    statement: Noise on the inputs regularises. τ = 0.75 has lower new error than τ = 0.25.
    check: e_new(copies=64, input_sd=0.25) - e_new(copies=64, input_sd=0.75) > 0
