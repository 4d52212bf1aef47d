title: Data that no network fits
description: The wide network on an input that takes only eight values.

data: {f: sin(pi * x / 4), x: "integers(-3, 4)", noise: "normal(0, 0.3)"}
n_train: 16
replicates: 400

learners:
  network:
    estimator: gengap.Network
    params: {units: 128, learning_rate: 0.01, init_scale: 8}
    sweep: {epochs: [10, 30, 100, 300, 600]}

figures:
  - kind: metrics
    name: floor
    caption: When inputs repeat with different outputs, training error stops at the scatter among the repeats.
    x: epochs
    y: e_train
    ylim: [0, 0.15]

claims:
  - id: network-fits-any-data
    source: "Khapra II: why deep networks need regularisation"
    statement: By the universal approximation theorem, a network can fit any data exactly.
    check: e_train(epochs=600) < 0.02 * 0.3**2
    expected: contradicted
  - id: network-fits-functions
    source: "Khapra II: why deep networks need regularisation"
    statement: The theorem is about functions. Equal inputs with different outputs leave a training error, here over a third of the noise.
    check: e_train(epochs=600) > 0.3**2 / 3
    corrects: network-fits-any-data
