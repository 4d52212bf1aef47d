title: Which degree? The slide's own sample
description: Polynomials of degree 1 to 9, fitted to the 13 training points of the I2ML slide and judged on its 13 test points.

data:
  sample:
    train: data/i2ml-polynomial-train.csv
    test: data/i2ml-polynomial-test.csv
    target: y
    f: 0.5 + 0.4 * sin(2 * pi * x)

learners:
  polynomial:
    estimator: gengap.Polynomial
    params: {domain: [0, 1]}
    sweep: {degree: [1, 2, 3, 4, 5, 6, 7, 8, 9]}

figures:
  - kind: fits
    name: fits
    caption: >-
      Three fits to the slide's sample. The line misses the wave and the cubic follows it. Degree 9 comes closest to
      the training points, then swings away from the test point at x = 0, just outside them.
    where: {degree: [1, 3, 9]}
    explore: [degree]
    beside: errors
    ylim: [-0.4, 1.3]
    labels: {e_new: Test error}
  - kind: metrics
    name: errors
    caption: >-
      Training error falls with every degree, while error on the test points turns back up. The intervals are wide
      because there are only 13 test points.
    x: degree
    yscale: log
    labels: {e_new: Test error}

claims:
  - id: slide-line
    source: "I2ML: polynomial regression"
    statement: On the slide's sample, degree 1 has training error 0.036 and test error 0.038.
    check: e_train(degree=1) == 0.036 and e_new(degree=1) == 0.038
    margin: 0.0005
    published: "0.036"
    exact: true
  - id: slide-cubic
    source: "I2ML: polynomial regression"
    statement: Degree 3 has training error 0.003 and test error 0.002.
    check: e_train(degree=3) == 0.003 and e_new(degree=3) == 0.002
    margin: 0.0005
    published: "0.003"
    exact: true
  - id: slide-degree-nine
    source: "I2ML: polynomial regression"
    statement: Degree 9 has training error 0.001 and test error 0.046.
    check: e_train(degree=9) == 0.001 and e_new(degree=9) == 0.046
    margin: 0.0005
    published: "0.001"
    exact: true
  - id: slide-training-picks-largest
    source: "I2ML: polynomial regression"
    statement: Choosing by training error takes the largest degree on offer.
    check: at_lowest(degree, e_train) > 8
    exact: true
  - id: slide-one-point
    source: "Beyond the lectures: the slide's test points"
    statement: One extrapolated point makes about 90% of the test error at degree 9.
    check: worst_point_share(degree=9) == 0.9
    margin: 0.05
    exact: true
