from dataclasses import replace

import numpy as np
import pytest
from engines.contract import (
    INPUT_KINDS,
    assert_blocks_are_independent,
    assert_declined,
    assert_matches_reference,
    draw_batch,
    subclassed,
)
from numpy.testing import assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from gengap.engines import neighbors
from gengap.engines.base import Task
from gengap.engines.choice import share_fits
from gengap.engines.neighbor_shortlists import nearest_by_shortlists

OUTPUTS = [(0, ()), (2, ()), (5, ()), (5, ("probabilities",))]


def sweep(ks, classes=0, **params):
    kind = KNeighborsClassifier if classes else KNeighborsRegressor
    return [kind(int(k), **params) for k in ks]


@pytest.mark.parametrize("kind", INPUT_KINDS)
@pytest.mark.parametrize("seed", range(8))
def test_every_k_predicts_as_scikit_learn_does(kind, seed):
    rng = np.random.default_rng([seed, INPUT_KINDS.index(kind)])
    classes, extras = OUTPUTS[seed % 4]
    n, inputs = rng.choice([1, 3, 8, 30, 90]), rng.choice([1, 2, 3, 20])
    batch = draw_batch(rng, n=n, inputs=inputs, classes=classes, kind=kind, blocks=2)
    estimators = sweep([*rng.integers(1, n + 1, size=3), n], classes)
    assert_matches_reference(estimators, batch, "neighbors", extras=extras)
    assert_blocks_are_independent(estimators, batch, "neighbors", extras=extras)


@pytest.mark.parametrize("kind", INPUT_KINDS)
@pytest.mark.parametrize(("classes", "extras"), [(0, ()), (3, ("probabilities",))])
def test_votes_weighted_by_distance_are_those_of_scikit_learn(kind, classes, extras):
    batch = draw_batch(np.random.default_rng(1), n=40, inputs=3, classes=classes, kind=kind, blocks=2)
    estimators = sweep([1, 4, 19], classes, weights="distance")
    assert_matches_reference(estimators, batch, "neighbors", extras=extras)
    assert_blocks_are_independent(estimators, batch, "neighbors", extras=extras)


@pytest.mark.parametrize("kind", INPUT_KINDS)
@pytest.mark.parametrize(("n", "inputs", "classes"), [(700, 1, 0), (2500, 2, 3), (600, 6, 0), (1500, 3, 2)])
def test_large_sets_predict_as_scikit_learn_does(kind, n, inputs, classes):
    rng = np.random.default_rng(n)
    batch = draw_batch(rng, n=n, inputs=inputs, classes=classes, kind=kind, blocks=1, points=300)
    assert_matches_reference(sweep([15, 2], classes), batch, "neighbors")


@pytest.mark.parametrize("n", [11, 70, 400])
def test_on_a_fixed_grid_rounding_breaks_ties_as_in_scikit_learn(n):
    batch = draw_batch(np.random.default_rng(n), n=n, blocks=2)
    batch = replace(batch, X=np.tile(np.linspace(0, 1, n)[:, None], (4, 1, 1)))
    assert_matches_reference(sweep([2, 3, 4, n - 3]), batch, "neighbors")
    assert_blocks_are_independent(sweep([2, 3, 4, n - 3]), batch, "neighbors")


def test_one_k_in_a_large_set_of_several_inputs_predicts_as_scikit_learn_does():
    batch = draw_batch(np.random.default_rng(7), n=2000, inputs=5, blocks=1)
    assert_matches_reference(sweep([2]), batch, "neighbors")


def test_large_blocks_are_independent():
    batch = draw_batch(np.random.default_rng(2), n=600, inputs=2, blocks=2, points=100)
    assert_blocks_are_independent(sweep([1, 9]), batch, "neighbors")


@pytest.mark.parametrize("seed", range(12))
def test_shortlists_miss_no_neighbour_among_clusters_and_outliers(seed):
    rng = np.random.default_rng(seed)
    n, inputs, count = rng.integers(300, 2000), rng.integers(1, 3), rng.integers(2, 40)
    X, points = rng.standard_t(2, (2, n, inputs)) + 30 * rng.integers(3, size=(2, n, 1))
    [rows], [tied] = nearest_by_shortlists(X[None], points[None], count)
    untied = ~tied.any(axis=1)
    assert untied.mean() > 0.9
    assert_array_equal(rows[untied], cdist(points, X).argsort(axis=1)[untied, :count])


@pytest.mark.parametrize("n", [30, 600])
@pytest.mark.parametrize(("scale", "offset"), [(1, 1e8), (1e-170, 0), (1e30, 0), (1e60, 0)])
def test_inputs_of_extreme_size_find_the_same_neighbours(n, scale, offset):
    batch = draw_batch(np.random.default_rng(3), n=n, inputs=2, blocks=1)
    batch = replace(batch, X=scale * batch.X + offset, queries=scale * batch.queries + offset)
    assert_matches_reference(sweep([1, 5]), batch, "neighbors")


@pytest.mark.parametrize("kind", ["continuous", "repeated"])
def test_points_taken_in_parts_get_the_same_predictions(kind, monkeypatch):
    monkeypatch.setattr(neighbors, "_MOST_VOTES", 200)
    batch = draw_batch(np.random.default_rng(4), n=50, inputs=2, classes=3, kind=kind, blocks=1)
    assert_matches_reference(sweep([1, 6], 3), batch, "neighbors", extras=["probabilities"])


def test_fits_fail_where_scikit_learn_refuses():
    batch = draw_batch(np.random.default_rng(5), n=6, inputs=2)
    batch.X[1, 0, 0], batch.y[4, 2] = np.nan, np.inf
    assert_matches_reference(sweep([2, 7]), batch, "neighbors")
    assert_blocks_are_independent(sweep([2, 7]), batch, "neighbors")


@pytest.mark.parametrize("kind", INPUT_KINDS)
def test_neighbours_behind_transformers_are_those_of_the_pipeline(kind):
    batch = draw_batch(np.random.default_rng(6), n=25, inputs=2, kind=kind, blocks=2)
    estimators = [make_pipeline(PolynomialFeatures(2), StandardScaler(), last) for last in sweep([1, 4])]
    assert_matches_reference(estimators, batch, "neighbors")
    assert_blocks_are_independent(estimators, batch, "neighbors")


def test_one_search_serves_every_k():
    assert len(share_fits(sweep(range(1, 51)), Task(500, 2))) == 1


@pytest.mark.parametrize(
    "estimator",
    [
        subclassed(KNeighborsRegressor()),
        KNeighborsRegressor(p=1),
        KNeighborsRegressor(metric="cosine"),
        KNeighborsRegressor(algorithm="ball_tree"),
        KNeighborsRegressor(weights=np.exp),
        KNeighborsRegressor(0),
        KNeighborsClassifier(),
    ],
    ids=repr,
)
def test_subclasses_and_other_parameters_take_the_reference_loop(estimator):
    assert_declined(estimator, Task(30, 2))
