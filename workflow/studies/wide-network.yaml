title: A network that fits anything
description: A network with one hidden layer of growing width, on 16 noisy points.

data: {f: sin(pi * x), x: "grid(-1, 1)", noise: "normal(0, 0.3)"}
n_train: 16
replicates: 400

learners:
  # Steep units can turn between neighbouring points.
  network:
    estimator: gengap.Network
    params: {epochs: 600, learning_rate: 0.03, init_scale: 30}
    sweep: {units: [2, 4, 8, 16, 32, 128]}

probes: [optimism]

figures:
  - kind: metrics
    name: strength
    caption: >-
      A wide network drives training error to 0. It then uses all 16 degrees of freedom, its variance is that of the
      noise, and its new error is twice the noise.
    x: units
    y: [[e_train, e_new], [bias2, variance], [df_covariance]]
    labels: {units: Hidden units, df_covariance: Degrees of freedom}

claims:
  - id: network-reaches-zero
    source: "Khapra II: why deep networks need regularisation"
    statement: A wide network easily drives training error to 0. With 128 units it is under 2% of the noise.
    check: e_train(units=128) < 0.02 * 0.3**2
  - id: network-overfits
    source: "Khapra II: why deep networks need regularisation"
    statement: Such a network has fitted the noise. Its new error is twice the noise, to within a tenth.
    check: e_new(units=128) / 0.3**2 == 2
    margin: 0.2
