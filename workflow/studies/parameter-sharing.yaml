title: Shared, tied and free weights
description: A network with a group of units for each of four inputs, which all act alike.

data: {f: sin(2 * x1) + sin(2 * x2) + sin(2 * x3) + sin(2 * x4), x: "uniform(-1.5, 1.5)", dim: 4, noise: "normal(0, 0.7)"}
n_train: 30
replicates: 200

learners:
  free:
    estimator: gengap.Network
    params: {groups: 4, units: 4, epochs: 400, learning_rate: 0.03, sharing: free}
  tied:
    estimator: gengap.Network
    params: {groups: 4, units: 4, epochs: 400, learning_rate: 0.03, sharing: tied}
    sweep: {tying: [0.001, 0.01, 0.1, 1, 10]}
  shared:
    estimator: gengap.Network
    params: {groups: 4, units: 4, epochs: 400, learning_rate: 0.03, sharing: shared}

probes: [optimism]

figures:
  - kind: metrics
    name: strength
    caption: Tying the groups' weights more tightly leads from the free network to the shared one, which varies least.
    x: tying
    y: [[e_train, e_new], [bias2, variance], [df_covariance]]
    labels: {tying: Strength of the tie, free: Free, tied: Tied, shared: Shared, df_covariance: Degrees of freedom}

claims:
  - id: sharing-helps
    source: "Khapra II: forms of regularisation"
    statement: Where the inputs act alike, sharing weights lowers the degrees of freedom and new error.
    check: e_new(learner=free) - e_new(learner=shared) > 0 and df_covariance(learner=shared) < df_covariance(learner=free)
  - id: tying-helps
    source: "Khapra II: forms of regularisation"
    statement: Tying the weights together lowers the degrees of freedom and new error too.
    check: e_new(learner=free) - e_new(tying=1) > 0 and df_covariance(tying=1) < df_covariance(learner=free)
