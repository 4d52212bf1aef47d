title: Early stopping
description: The wide network, stopped after more and more epochs.

data: {f: sin(pi * x), x: "grid(-1, 1)", noise: "normal(0, 0.3)"}
n_train: 16
replicates: 400

learners:
  network:
    estimator: gengap.Network
    params: {units: 128, learning_rate: 0.003, init_scale: 30}
    sweep: {epochs: [3, 6, 12, 25, 50, 100, 200, 400, 800]}

probes: [optimism]

figures:
  - kind: metrics
    name: strength
    caption: The network learns the sine first and the noise later. Its degrees of freedom grow with every epoch.
    x: epochs
    y: [[e_train, e_new], [bias2, variance], [df_covariance]]
    labels: {df_covariance: Degrees of freedom}

claims:
  - id: early-stopping-regularises
    source: "Khapra II: regularisation"
    statement: Early stopping regularises a network. After 25 epochs it has fewer degrees of freedom than after 800, and lower new error.
    check: e_new(epochs=800) - e_new(epochs=25) > 0 and df_covariance(epochs=25) < df_covariance(epochs=800)
