title: Validation
description: Choosing a polynomial's degree on rows that are held out, against choosing it on training error.

data: {f: sin(pi * x), x: "uniform(-1, 1)", noise: "normal(0, 0.5)"}
n_train: 40
replicates: 4000

learners:
  polynomial:
    estimator: gengap.Polynomial
    params: {alpha: 0.1}
    sweep: {degree: [0, 1, 3, 5, 8, 12, 16]}

probes:
  optimism:
  selection:
  validation: {held_share: [0.025, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9]}

figures:
  - kind: metrics
    name: strength
    caption: The candidates. Training error would choose the last of them.
    x: degree
    y: [[e_train, e_new], [bias2, variance], [df_covariance]]
    where: {held_share: 0.2}
    xscale: linear
    labels: {df_covariance: Degrees of freedom}
  - kind: metrics
    name: split
    caption: >-
      New error of the chosen degree, refitted to all rows. Too few held-out rows judge badly, and too many leave too
      few to fit. The winner's own validation error flatters it most when the split is small.
    x: held_share
    y: [e_new_by_training, e_new_by_validation, e_new_by_oracle, e_validation_lowest]
    where: {degree: 3}
    xscale: linear
    ylabel: Squared error

claims:
  - id: validation-beats-training
    source: "Overfitting and noise: the two cures"
    statement: Validation cures overfitting. Holding out a third of the rows chooses better than training error does.
    check: e_new_by_training(degree=3, held_share=0.35) - e_new_by_validation(degree=3, held_share=0.35) > 0
  - id: validation-split-trade-off
    source: "Beyond the lectures: validation"
    statement: Holding out a third chooses better than holding out one row, or nine tenths.
    check: e_new_by_validation(degree=3, held_share=[0.025, 0.9]) - e_new_by_validation(degree=3, held_share=0.35) > 0
  - id: validation-honest-for-one-model
    source: "Khapra I: test observations"
    statement: For one fixed model, validation error is not optimistic. It averages that fit's new error to within 8%.
    check: e_validation(degree=3, held_share=0.2) / e_new_split(degree=3, held_share=0.2) == 1
    margin: 0.08
  - id: validation-flatters-the-winner
    source: "Khapra I: training, validation and test data"
    statement: A final evaluation needs untouched test data. The validation error of the chosen model is below its new error.
    check: e_new_split_chosen(degree=3, held_share=0.2) - e_validation_lowest(degree=3, held_share=0.2) > 0
