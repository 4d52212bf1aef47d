import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import BaggingRegressor, RandomForestRegressor

from gengap.engines.reference import fit_one

NOISE = {"f": "0", "x": "grid(-1, 1)", "noise": "normal(0, 1)"}
FOREST = RandomForestRegressor(n_estimators=4, max_depth=2)


def test_bootstrap_means_have_the_textbook_variance_and_covariance(summary, agrees):
    means = RandomForestRegressor(min_samples_split=100)
    learners = {"means": {"estimator": means, "sweep": {"n_estimators": [2, 5]}}}
    table = summary({"members": {"formula": True}}, data=NOISE, learners=learners, n_train=5, replicates=1000)
    c, own, k = 1 / 5, 4 / 25, np.array([2, 5])
    assert agrees(table, "member_variance", c + own, within=0.07)
    assert agrees(table, "member_covariance", c, within=0.07)
    assert agrees(table, "diversity", own * (1 - 1 / k), within=0.025)
    assert agrees(table, "variance_by_formula", c + own / k, within=0.07)
    assert (table["variance_by_formula"] != table["variance"]).all()


def test_on_a_table_diversity_is_the_spread_of_the_members_about_their_average(measured):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(100, 3)), columns=["a", "b", "y"])
    data = {"table": table, "target": "y", "preprocess": False}
    fits, found = measured(
        ["members"], data=data, learners={"forest": {"estimator": FOREST}}, replicates=1, engine="reference"
    )
    forests = [fit_one(FOREST, fits.batch, index) for index in range(len(fits.batch.X))]
    said = np.array([[tree.predict(fits.batch.queries[0]) for tree in forest] for forest in forests])
    weights = fits.points.weights.ravel()
    assert found["diversity"][0] == pytest.approx(said.var(axis=1) @ weights)
    assert found["member_variance"] == pytest.approx(said.var(axis=0, ddof=1).mean(axis=0) @ weights)


def test_a_single_member_has_the_ensembles_variance_and_no_covariance(summary):
    learners = {"one": {"estimator": BaggingRegressor(DummyRegressor(), n_estimators=1)}}
    learners["line"] = {"estimator": "gengap.Polynomial"}
    one, line = summary(["members"], learners=learners, replicates=10).to_dict("records")
    assert one["member_variance"] == pytest.approx(one["variance"])
    assert np.isnan([one["member_covariance"], line["member_variance"], line["diversity"]]).all()


def test_members_that_guess_classes_are_wrong_half_the_time(summary, agrees):
    learners = {
        "forest": {"estimator": "sklearn.ensemble.RandomForestClassifier", "params": {"n_estimators": 3}}
    }
    table = summary(["members"], data={"p": "0.5", "x": "uniform(0, 1)"}, learners=learners, replicates=100)
    assert table["member_error"][0] == pytest.approx(0.5)
    assert agrees(table, "member_variance", 0.5 * (1 - 0.5), within=0.02)
