title: How many neighbours? Fresh samples
description: kNN on new samples of 500 points from the spirals.

# As on the slide, the training points are evenly spaced along the curves.
data: {generator: spirals, params: {spacing: even}}
n_train: 500
replicates: 500

learners:
  kNN:
    estimator: sklearn.neighbors.KNeighborsClassifier
    sweep: {n_neighbors: [1, 2, 3, 5, 9, 15, 25, 50]}
  # A tie between two neighbours goes to the nearer one.
  nearer:
    estimator: sklearn.neighbors.KNeighborsClassifier
    params: {n_neighbors: 2, weights: distance}

figures:
  - kind: distribution
    name: draws
    caption: The two errors of k = 2 over fresh samples. The slide's values lie within both distributions.
    where: {learner: kNN, n_neighbors: 2}
    reference: {Training error on the slide: "0.08", Test error on the slide: "0.14"}
    labels: {n_neighbors: k}

claims:
  - id: small-k-deceives
    source: "I2ML: kNN on the spirals"
    statement: Low training error at small k deceives. k = 1 has lower training error than k = 9, and higher new error.
    check: e_new(n_neighbors=1) > e_new(n_neighbors=9) and e_train(n_neighbors=1) < e_train(n_neighbors=9)
  - id: two-neighbours-misfit
    source: "I2ML: kNN on the spirals"
    statement: Two neighbours misclassify over 5% of their own training points, however ties are broken.
    check: e_train(learner=nearer) > 0.05
    expected: contradicted
  - id: two-neighbours-ties
    source: "I2ML: kNN on the spirals"
    statement: That training error comes only from ties. Give a tie to the nearer neighbour, and it is 0.
    check: e_train(n_neighbors=2) > 0.05 and e_train(learner=nearer) <= 0
    corrects: two-neighbours-misfit
