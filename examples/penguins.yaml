# First run: python examples/penguins.py
title: Which species is this penguin?
description: The data are the Palmer penguins of Horst, Hill and Gorman (CC0).

data:
  table: penguins.csv
  target: species
  features: [bill_length_mm, bill_depth_mm, flipper_length_mm, body_mass_g, sex]

learners:
  logistic: {estimator: sklearn.linear_model.LogisticRegression}
  tree:
    estimator: sklearn.tree.DecisionTreeClassifier
    sweep: {max_depth: [1, 3, null]}
