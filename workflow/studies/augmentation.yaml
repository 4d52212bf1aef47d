title: Augmentation
description: A polynomial that is also shown each point's mirror image, by a true symmetry of the sine and by a false one.

data: {f: sin(pi * x), x: "uniform(-1, 1)", noise: "normal(0, 0.5)"}
n_train: 20
replicates: 2000

learners:
  # The sine is odd: f(−x) = −f(x).
  odd:
    estimator: gengap.Augmentation
    params:
      estimator: &polynomial {estimator: gengap.Polynomial, params: {degree: 7, alpha: 0.1}}
      input_factor: -1
      output_factor: -1
    sweep: {copies: [0, 1]}
  even:
    estimator: gengap.Augmentation
    params: {estimator: *polynomial, input_factor: -1}
    sweep: {copies: [0, 1]}

probes: [optimism]

figures:
  - kind: metrics
    name: strength
    caption: Either symmetry halves the degrees of freedom. The true one costs nothing, and the false one costs the whole sine in bias².
    x: copies
    y: [[e_train, e_new], [bias2, variance], [df_covariance]]
    xscale: category
    labels: {copies: Mirror images, odd: True symmetry (odd), even: False symmetry (even), df_covariance: Degrees of freedom}

claims:
  - id: true-symmetry-helps
    source: "Khapra II: forms of regularisation"
    statement: Augmenting by a true symmetry lowers variance and new error.
    check: diff(e_new(learner=odd)) < 0 and diff(variance(learner=odd)) < 0
  - id: false-symmetry-biases
    source: "Beyond the lectures: augmentation"
    statement: A false symmetry adds bias², here over 0.4, and raises new error.
    check: diff(bias2(learner=even)) > 0.4 and diff(e_new(learner=even)) > 0
