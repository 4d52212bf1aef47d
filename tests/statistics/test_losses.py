from itertools import count

import numpy as np
import pytest
from scipy.stats import binom
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.metrics import brier_score_loss, log_loss
from studies import assert_near, first_row

from gengap.losses import Brier, Log

P = 0.3
COIN = {"p": str(P), "x": "uniform(0, 1)"}


def test_guessing_the_commoner_class_has_kohavi_and_wolperts_parts():
    ones = binom.sf(2, 5, P)  # the chance that class 1 wins among five
    row = first_row(COIN, DummyClassifier(strategy="most_frequent"), 5, 3000)
    assert_near(row, noise=P * (1 - P), e_new=ones * (1 - P) + (1 - ones) * P)
    for metric, value in ("variance", ones * (1 - ones)), ("bias2", (ones - P) ** 2):
        assert abs(row[metric] - value) < 4 * row[f"{metric}_se"] < 0.03


def test_the_brier_score_of_the_observed_share_has_the_variance_of_a_share():
    row = first_row(COIN, DummyClassifier(), 8, 3000, loss="brier")
    assert_near(row, noise=P * (1 - P), variance=P * (1 - P) / 8, bias2=0)


def test_variance_lowers_the_loss_where_the_main_prediction_is_wrong():
    calls = count()

    class MostlyWrong(ClassifierMixin, BaseEstimator):
        def fit(self, X, y):
            self.classes_, self.guess_ = np.array([0, 1]), int(next(calls) % 10 >= 3)
            return self

        def predict(self, X):
            return np.full(len(X), self.guess_)

    row = first_row({"p": "0", "x": "uniform(0, 1)"}, MostlyWrong(), 4, 20)
    assert (row["e_new"], row["main_bias"], row["net_variance"]) == pytest.approx((0.7, 1, -0.3))


def test_log_loss_splits_about_the_geometric_mean_and_says_when_it_clipped():
    n = 60
    ones = np.arange(1, n)  # all of one class has a chance below 1e-9
    chance, share = binom.pmf(ones, n, P), ones / n
    variance = -np.log(np.exp(chance @ np.log(share)) + np.exp(chance @ np.log(1 - share)))
    row = first_row(COIN, DummyClassifier(), n, 3000, loss="log")
    assert_near(row, noise=-P * np.log(P) - (1 - P) * np.log(1 - P), variance=variance)
    assert "clipped" not in row["note"]
    assert "clipped" in first_row(COIN, DummyClassifier(), 2, 50, loss="log")["note"]


def test_absolute_loss_has_its_mean_and_no_decomposition():
    data = {"f": "0", "x": "uniform(0, 1)", "noise": "normal(0, 1)"}
    row = first_row(data, DummyRegressor(strategy="constant", constant=0), 20, 200, loss="absolute")
    assert_near(row, e_new=np.sqrt(2 / np.pi), e_train=np.sqrt(2 / np.pi))
    assert row[["bias2", "variance", "noise", "bias2_plus_noise"]].isna().all()


def test_probability_losses_are_scikit_learns():
    rng = np.random.default_rng(0)
    y, probabilities = rng.integers(3, size=50), rng.dirichlet(np.ones(3), size=50)
    assert Log(3).at(probabilities, y).mean() == pytest.approx(log_loss(y, probabilities))
    assert Brier(3).at(probabilities, y).mean() == pytest.approx(brier_score_loss(y, probabilities) / 2)
