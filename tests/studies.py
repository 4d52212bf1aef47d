"""Small studies for tests."""

import gengap

POLYNOMIAL = "gengap.Polynomial"
LINEAR = "sklearn.linear_model.LinearRegression"
SINE = {"f": "sin(pi * x)", "x": "uniform(-1, 1)"}
NOISY_SINE = SINE | {"noise": "normal(0, 0.3)"}


def one_learner(data, estimator, n, replicates=None, params=None, sweep=None, **keys):
    learner = {"estimator": estimator, "params": params or {}, "sweep": sweep or {}}
    return {"data": data, "n_train": n, "replicates": replicates, "learners": {"only": learner}, **keys}


def first_row(*arguments, **keys):
    return gengap.run(one_learner(*arguments, **keys)).summary.iloc[0]


def assert_near(row, rounding=0.0, **expected):
    """Hold each metric to its known value, within four standard errors and the rounding of that value."""
    for metric, value in expected.items():
        se = row[f"{metric}_se"]
        assert abs(row[metric] - value) <= 4 * se + rounding + 1e-12, (metric, row[metric], se, value)
        assert se <= 0.05 * abs(value) + 0.002, f"{metric} is too uncertain for this test to fail"
