import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, KFold, LeaveOneOut, PredefinedSplit, cross_val_score

from gengap.probes.splits import ranks, shuffled_places

SEVERAL = {"f": "x1 / 2", "x": "normal(0, 1)", "dim": 3, "noise": "normal(0, 1)"}
ALPHAS = [0.1, 5, 100]
RIDGE = {"ridge": {"estimator": "sklearn.linear_model.Ridge", "sweep": {"alpha": ALPHAS}}}
MEAN = {"mean": {"estimator": "gengap.Polynomial", "params": {"degree": 0}}}
NOISE = {"f": "0", "x": "uniform(-1, 1)", "noise": "normal(0, 1)"}
SQUARED = "neg_mean_squared_error"


def shuffled_sets(fits, purpose):
    orders = shuffled_places(fits, purpose).argsort(axis=1)
    return [(X[order], y[0, order]) for X, y, order in zip(fits.sets.X, fits.sets.y, orders, strict=True)]


def test_cross_validation_and_its_nesting_equal_scikit_learns(measured):
    probes = {"cross_validation": {"folds": 3, "nested": True}}
    fits, found = measured(probes, data=SEVERAL, learners=RIDGE, n_train=18)
    for index, (X, y) in enumerate(shuffled_sets(fits, "cross_validation")[:4]):
        search = GridSearchCV(Ridge(), {"alpha": ALPHAS}, cv=KFold(3), scoring=SQUARED).fit(X, y)
        assert found["e_cv"][:, index] == pytest.approx(-search.cv_results_["mean_test_score"])
        assert found["e_cv_lowest"][0, index] == pytest.approx(-search.best_score_)
        assert found["chosen_by_cv"][:, index].tolist() == np.eye(3)[search.best_index_].tolist()
        assert found["e_new_by_cv"][0, index] == fits.e_new[search.best_index_, 0, index, 0]
        nested = -cross_val_score(search, X, y, cv=KFold(3), scoring=SQUARED).mean()
        assert found["e_nested"][0, index] == pytest.approx(nested)


def test_as_many_folds_as_rows_leave_one_out(measured):
    fits, found = measured({"cross_validation": {"folds": 7}}, data=SEVERAL, learners=RIDGE, n_train=7)
    scores = cross_val_score(Ridge(5), fits.sets.X[0], fits.sets.y[0, 0], cv=LeaveOneOut(), scoring=SQUARED)
    assert found["e_cv"][1, 0] == pytest.approx(-scores.mean())


def test_cross_validated_log_loss_equals_scikit_learns(measured):
    data, learners = {"p": "0.5 + x / 3", "x": "uniform(-1, 1)"}, {"a": {"estimator": LogisticRegression()}}
    fits, found = measured(
        {"cross_validation": {"folds": 2}}, data=data, learners=learners, loss="log", n_train=40
    )
    X, y = shuffled_sets(fits, "cross_validation")[0]
    scores = cross_val_score(LogisticRegression(), X, y, cv=KFold(2), scoring="neg_log_loss")
    assert found["e_cv"][0, 0] == pytest.approx(-scores.mean(), rel=1e-3)


def test_hold_out_validation_equals_scikit_learns(measured):
    fits, found = measured({"validation": {"held_share": 0.25}}, data=SEVERAL, learners=RIDGE)
    for index, (X, y) in enumerate(shuffled_sets(fits, "validation")[:4]):
        split = PredefinedSplit([0] * 5 + [-1] * 15)
        search = GridSearchCV(Ridge(), {"alpha": ALPHAS}, cv=split, scoring=SQUARED).fit(X, y)
        assert found["e_validation"][:, index] == pytest.approx(-search.cv_results_["mean_test_score"])
        assert found["e_new_by_validation"][0, index] == fits.e_new[search.best_index_, 0, index, 0]
        assert found["e_new_split_chosen"][0, index] == found["e_new_split"][search.best_index_, index]


def test_k_folds_estimate_the_error_of_a_fit_to_fewer_rows(summary, agrees):
    table = summary({"cross_validation": {"folds": [2, 3]}}, data=NOISE, learners=MEAN, n_train=6)
    assert agrees(table, "e_cv", 1 + 1 / np.array([3, 4]), within=0.12)
    assert agrees(table, "e_new_folds", 1 + 1 / np.array([3, 4]), within=0.04)


def test_each_held_share_is_a_row_of_the_summary(summary, agrees):
    table = summary({"validation": {"held_share": [0.2, 0.8]}}, data=NOISE, learners=MEAN, n_train=10)
    assert table["held_share"].tolist() == [0.2, 0.8]
    assert agrees(table, "e_new_split", 1 + 1 / np.array([8, 2]), within=0.08)


def test_a_setting_that_fails_on_the_folds_is_not_chosen(measured):
    learners = {
        "knn": {"estimator": "sklearn.neighbors.KNeighborsRegressor", "sweep": {"n_neighbors": [20, 2]}}
    }
    _, found = measured(["cross_validation"], learners=learners)
    assert np.isposinf(found["e_cv"][0]).all()
    assert found["chosen_by_cv"].mean(axis=1).tolist() == [0, 1]


class Recogniser(RegressorMixin, BaseEstimator):
    """Predicts 1 for a first input that it was trained on, and 0 for any other."""

    def fit(self, X, y):
        self.seen_ = np.asarray(X)[:, 0]
        return self

    def predict(self, X):
        return np.isin(np.asarray(X)[:, 0], self.seen_).astype(float)


def test_the_rows_of_a_group_stay_on_one_side_of_every_split(measured):
    rng = np.random.default_rng(0)
    patient = np.repeat(np.arange(30), rng.integers(2, 5, 30))
    columns = {"height": rng.normal(size=30)[patient], "dose": rng.normal(size=len(patient))}
    table = pd.DataFrame(columns | {"patient": patient, "y": rng.normal(0, 1e-6, len(patient))})
    data = {"table": table, "target": "y", "group": "patient", "preprocess": False}
    probes = {"cross_validation": {"folds": 3, "nested": True}, "validation": {"held_share": 0.4}}
    fits, found = measured(probes, data=data, learners={"a": {"estimator": Recogniser()}}, replicates=1)
    assert fits.e_train == pytest.approx(1, abs=1e-4)
    assert all(0 < found[name].max() < 1e-9 for name in ("e_cv", "e_nested", "e_validation"))


def test_a_rank_counts_the_smaller_keys():
    keys = np.random.default_rng(0).integers(0, 6, (50, 9))
    assert (ranks(keys) == (keys[:, None] < keys[..., None]).sum(axis=2)).all()
