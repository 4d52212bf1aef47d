title: Noise on the outputs
description: Least squares on four copies of the training set, with noise added to their outputs.

data: {f: x1 + x2, x: "normal(0, 1)", dim: 8, noise: "normal(0, 1.5)"}
n_train: 30
replicates: 2000

learners:
  linear:
    estimator: gengap.NoiseInjection
    params:
      estimator: {estimator: sklearn.linear_model.LinearRegression}
      copies: 4
    sweep: {output_sd: [0, 1, 2, 3, 4]}

probes: [optimism]

figures:
  - kind: metrics
    name: strength
    caption: Noise on the outputs of least squares takes away no degree of freedom. It only adds variance.
    x: output_sd
    y: [[e_train, e_new], [bias2, variance], [df_covariance]]
    labels: {output_sd: Added noise (sd), df_covariance: Degrees of freedom}

claims:
  - id: output-noise-helps
    source: "Khapra II: forms of regularisation"
    statement: Adding noise to the outputs regularises any model, so it lowers the variance of least squares.
    check: variance(output_sd=2) < variance(output_sd=0)
    expected: contradicted
  - id: output-noise-hurts
    source: "Khapra II: forms of regularisation"
    statement: Under squared loss, noise of mean 0 leaves the expected loss's minimum where it was. New error rises with every step.
    check: diff(e_new) > 0
    corrects: output-noise-helps
