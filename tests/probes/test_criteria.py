import numpy as np
import pytest
from scipy.stats import f as f_distribution
from scipy.stats import norm
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import d2_log_loss_score, log_loss, r2_score


def test_criteria_of_least_squares_follow_their_formulas(measured):
    fits, found = measured(["criteria"])
    x, y = fits.sets.X[3, :, 0], fits.sets.y[3, 0]
    fitted = np.polyval(np.polyfit(x, y, 3), x)
    likelihood = norm.logpdf(y, fitted, np.std(y - fitted)).sum()
    expected = {
        "r2": r2_score(y, fitted),
        "log_likelihood": likelihood,
        "deviance": np.sum((y - fitted) ** 2),
        "parameters": 5,
        "aic": 2 * 5 - 2 * likelihood,
        "bic": np.log(20) * 5 - 2 * likelihood,
    }
    assert {name: found[name][1, 3] for name in expected} == pytest.approx(expected)


def test_criteria_choose_a_needless_term_as_often_as_the_f_test_says(summary, agrees):
    table = summary(["criteria", "selection"])
    for rule, price in ("aic", 2), ("bic", np.log(20)):
        share = f_distribution(2, 16).sf(np.expm1(2 * price / 20) * 16 / 2)
        assert agrees(table, f"chosen_by_{rule}", np.array([1 - share, share]), within=0.05)
    assert table["chosen_by_training"].tolist() == [0, 1]
    assert table["e_new_by_training"][0] == pytest.approx(table["e_new"][1])
    assert table["e_new_by_oracle"][0] < table["e_new"].min()


def test_criteria_of_logistic_regression_follow_their_formulas(measured):
    data, learners = {"p": "0.5 + x / 3", "x": "uniform(-1, 1)"}, {"a": {"estimator": LogisticRegression()}}
    fits, found = measured(["criteria"], data=data, learners=learners, loss="log")
    X, y = fits.sets.X[0], fits.sets.y[0, 0]
    chances = LogisticRegression().fit(X, y).predict_proba(X)
    assert found["aic"][0, 0] == pytest.approx(2 * 2 + 2 * log_loss(y, chances, normalize=False), rel=1e-4)
    assert found["r2"][0, 0] == pytest.approx(d2_log_loss_score(y, chances), abs=1e-4)


def test_a_tree_has_no_parameter_count_and_so_no_choice(summary):
    learners = {"tree": {"estimator": "sklearn.tree.DecisionTreeRegressor", "sweep": {"max_depth": [1, 2]}}}
    table = summary(["criteria", "coefficients"], learners=learners, replicates=10)
    empty = ["parameters", "aic", "bic", "chosen_by_aic", "e_new_by_bic", "l1_penalty", "nonzero"]
    assert table[empty].isna().all(axis=None)
    assert table[["r2", "log_likelihood"]].notna().all(axis=None)


def test_an_exact_fit_has_infinite_likelihood(measured):
    _, found = measured(["criteria"], n_train=4)
    assert np.isposinf(found["log_likelihood"][1]).all()
    assert found["chosen_by_aic"][1].all()
