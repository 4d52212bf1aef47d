title: Dropout
description: The wide network, with hidden units silenced at random during training.

data: {f: sin(pi * x), x: "grid(-1, 1)", noise: "normal(0, 0.3)"}
n_train: 16
replicates: 300

learners:
  network:
    estimator: gengap.Network
    params: {units: 64, epochs: 600, learning_rate: 0.01, init_scale: 30}
    sweep: {dropout: [0, 0.05, 0.2, 0.5, 0.8]}

probes: [optimism]

figures:
  - kind: metrics
    name: strength
    caption: Dropout keeps the network from fitting the noise. Too much of it brings bias².
    x: dropout
    y: [[e_train, e_new], [bias2, variance], [df_covariance]]
    xscale: linear
    labels: {dropout: Share dropped, df_covariance: Degrees of freedom}

claims:
  - id: dropout-regularises
    source: "Khapra II: forms of regularisation"
    statement: Dropout regularises a network. Dropping half the units lowers its degrees of freedom and its new error.
    check: e_new(dropout=0) - e_new(dropout=0.5) > 0 and df_covariance(dropout=0.5) < df_covariance(dropout=0)
