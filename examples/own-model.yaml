title: A kernel smoother on a chirp
description: Both the model and the data come from smoother.py, beside this file.

data:
  generator: smoother.chirp
  params: {noise: 0.3}
n_train: [40, 160]
replicates: 200

learners:
  smoother:
    estimator: smoother.KernelSmoother
    sweep: {bandwidth: {from: 0.005, to: 0.2, log_count: 6}}
