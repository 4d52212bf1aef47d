title: The cubic of the five families
description: The lecture's winner, on enough training sets to settle its heavy tail.

data: {f: "minimum(0.1 * x**2, 3)", x: "uniform(-5, 10)", noise: "normal(0, 1)"}
n_train: 20
replicates: 400000

learners:
  cubic:
    estimator: gengap.Polynomial
    params: {degree: 3, basis: monomial, penalize_intercept: true}
    sweep: {alpha: [10, 100, 1000, 10000]}

figures:
  - kind: metrics
    name: penalty
    caption: The cubic with 20 rows. The strongest penalty raises training error, and widens the gap as well.
    x: alpha
    y: [[e_train, e_new], [gap]]
    labels: {alpha: 10λ}

claims:
  - id: five-families-cubic
    source: "Generalization gap: five families"
    statement: With 20 rows, the cubic at λ = 10 has new error 1.27.
    check: e_new(alpha=100) == 1.27
    margin: 0.05
    published: "1.27"
  - id: five-families-best-penalty
    source: "Generalization gap: five families"
    statement: λ = 10 is the cubic's best penalty. It beats 1, 100 and 1000.
    check: e_new(alpha=[10, 1000, 10000]) > e_new(alpha=100)
  - id: penalty-always-narrows-gap
    source: "Generalization gap: shortcomings of model complexity"
    statement: More regularisation means less complexity, and so always a smaller gap.
    check: gap(alpha=10000) < gap(alpha=1000)
    expected: contradicted
  - id: penalty-can-widen-gap
    source: "Generalization gap: shortcomings of model complexity"
    statement: It usually does, but for the cubic the gap widens again from λ = 100 to 1000.
    check: gap(alpha=10000) > gap(alpha=1000) and gap(alpha=1000) < gap(alpha=100)
    corrects: penalty-always-narrows-gap
