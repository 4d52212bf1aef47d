from dataclasses import replace

import numpy as np
import pytest
from engines.contract import (
    INPUT_KINDS,
    assert_blocks_are_independent,
    assert_declined,
    assert_matches_reference,
    draw_batch,
    shared_fits,
    subclassed,
    task_for,
)
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import is_classifier
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, ExtraTreeRegressor

from gengap.engines import trees
from gengap.engines.base import Task
from gengap.engines.choice import share_fits
from gengap.engines.reference import ReferenceLoop

OUTPUTS = [(0, ()), (2, ()), (5, ()), (5, ("probabilities",))]
LIMITS = [{}, {"min_samples_leaf": 3}, {"min_samples_split": 0.3}, {"min_samples_leaf": 0.1}]


@pytest.fixture(params=[True, False], ids=["together", "by scikit-learn"])
def either_grower(request, monkeypatch):
    monkeypatch.setattr(trees, "_grow_faster_together", lambda X, *_: np.full(len(X), request.param))


def tree(classes=0, **params):
    return (DecisionTreeClassifier if classes else DecisionTreeRegressor)(**params)


def forest(classes=0, **params):
    return (RandomForestClassifier if classes else RandomForestRegressor)(**params)


def predictions(estimators, batch, engine, extras=()):
    [(_, fast)] = shared_fits(estimators, batch, engine, extras)
    return fast.predict(batch)


def copies_of_first_set(batch, copies):
    X, y = (np.repeat(part[:1], copies, axis=0) for part in (batch.X, batch.y))
    return replace(batch, X=X, y=y, queries=batch.queries[:1], seeds=np.arange(copies))


def assert_same_mean(found, expected):
    """Two samples along the first axis have means within five standard errors, everywhere."""
    error = found.std(axis=0).clip(expected.std(axis=0)) * np.sqrt(1 / len(found) + 1 / len(expected))
    assert (np.abs(found.mean(axis=0) - expected.mean(axis=0)) <= 5 * error + 1e-8).all()


def at_every_point(found, setting=0):
    return np.concatenate([found.train[setting], found.new[setting]], axis=1)


@pytest.mark.parametrize("kind", INPUT_KINDS)
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.usefixtures("either_grower")
def test_a_tree_on_one_input_is_that_of_scikit_learn_at_every_depth(kind, seed):
    rng = np.random.default_rng([seed, INPUT_KINDS.index(kind)])
    classes, extras = OUTPUTS[seed % 4]
    batch = draw_batch(rng, n=rng.choice([1, 2, 5, 12, 40, 200]), classes=classes, kind=kind, blocks=2)
    limits = rng.choice(LIMITS)
    estimators = [tree(classes, max_depth=depth, **limits) for depth in (3, 1, None, 500)]
    assert_matches_reference(estimators, batch, "tree", extras=extras)


@pytest.mark.parametrize("kind", ["continuous", "constant"])
@pytest.mark.parametrize("inputs", [2, 7, 150])
@pytest.mark.usefixtures("either_grower")
def test_a_tree_whose_large_leaves_rule_out_ties_is_that_of_scikit_learn(kind, inputs):
    batch = draw_batch(np.random.default_rng(inputs), n=140, inputs=inputs, kind=kind, blocks=2)
    estimators = [tree(max_depth=depth, min_samples_leaf=15) for depth in (1, 2, None)]
    assert_matches_reference(estimators, batch, "tree")


@pytest.mark.parametrize("kind", INPUT_KINDS)
@pytest.mark.parametrize(
    ("n", "inputs", "classes", "max_features"),
    [(12, 3, 0, None), (6, 9, 0, 0.3), (20, 4, 3, None), (15, 4, 6, 1)],
)
def test_tied_and_random_cuts_are_drawn_as_scikit_learn_draws_them(kind, n, inputs, classes, max_features):
    batch = draw_batch(np.random.default_rng(n), n=n, inputs=inputs, classes=classes, kind=kind)
    estimators, extras = [tree(classes, max_depth=3, max_features=max_features)], ["probabilities"]
    found = predictions(estimators, copies_of_first_set(batch, 3000), "tree", extras)
    expected = ReferenceLoop(estimators, task_for(batch, *extras)).predict(copies_of_first_set(batch, 200))
    assert_same_mean(at_every_point(found), at_every_point(expected))


@pytest.mark.parametrize("kind", INPUT_KINDS)
@pytest.mark.parametrize(
    ("n", "inputs", "classes", "params"),
    [
        (10, 1, 0, {"max_depth": 2}),
        (25, 3, 0, {"min_samples_leaf": 3, "max_features": "log2"}),
        (7, 9, 6, {}),
        (30, 2, 3, {"min_samples_split": 8, "max_features": None}),
    ],
)
def test_a_forest_averages_trees_drawn_as_scikit_learn_draws_them(
    kind, n, inputs, classes, params, monkeypatch
):
    batch = draw_batch(np.random.default_rng(n), n=n, inputs=inputs, classes=classes, kind=kind)
    single, extras = [forest(classes, n_estimators=1, **params)], ["probabilities"]
    members = at_every_point(predictions(single, copies_of_first_set(batch, 3000), "forest", extras))
    large, one_set = [forest(classes, n_estimators=300, **params)], copies_of_first_set(batch, 1)
    error = members.std(axis=0) * np.sqrt(1 / 300 + 1 / 3000)
    for engine, small_set in (ReferenceLoop, 0), (trees.RandomForests, 0), (trees.RandomForests, np.inf):
        monkeypatch.setattr(trees, "_SMALL_SET", small_set)
        [average] = at_every_point(engine(large, task_for(batch, *extras)).predict(one_set))
        assert (np.abs(average - members.mean(axis=0)) <= 5 * error + 1e-8).all(), engine.name


@pytest.mark.parametrize(("classes", "extras"), OUTPUTS)
@pytest.mark.usefixtures("either_grower")
def test_without_resampling_a_forest_and_its_members_are_those_of_scikit_learn(classes, extras):
    batch = draw_batch(np.random.default_rng(1), n=9, classes=classes, blocks=2)
    estimators = [
        forest(classes, n_estimators=size, max_depth=depth, bootstrap=False)
        for size, depth in [(3, 1), (2, None), (1, 1)]
    ]
    assert_matches_reference(estimators, batch, "forest", extras=[*extras, "members", "coefficients"])


@pytest.mark.usefixtures("either_grower")
def test_a_forest_predicts_the_mean_of_its_members():
    batch = draw_batch(np.random.default_rng(2), n=20, inputs=3)
    found = predictions([forest(n_estimators=size) for size in (7, 2)], batch, "forest", ["members"])
    for new, members in zip(found.new, found.members, strict=True):
        assert_allclose(new, members.mean(axis=1))
        assert members.std(axis=1).any()


@pytest.mark.parametrize("kind", INPUT_KINDS)
@pytest.mark.parametrize(("classes", "extras"), OUTPUTS)
@pytest.mark.usefixtures("either_grower")
def test_blocks_are_independent(kind, classes, extras):
    rng = np.random.default_rng([classes, INPUT_KINDS.index(kind)])
    batch = draw_batch(rng, n=rng.integers(2, 60), inputs=rng.integers(1, 6), classes=classes, kind=kind)
    assert_blocks_are_independent(
        [tree(classes, max_depth=d) for d in (2, None)], batch, "tree", extras=extras
    )
    forests = [forest(classes, n_estimators=size, max_features=0.5) for size in (2, 9)]
    assert_blocks_are_independent(forests, batch, "forest", extras=[*extras, "members"])


def test_large_sets_with_few_and_with_many_distinct_inputs_share_a_batch():
    batch = draw_batch(np.random.default_rng(8), n=1500)
    batch.X[[1, 2, 5]] = batch.X[[1, 2, 5]].round(1)
    estimators = [tree(max_depth=depth) for depth in (4, 2, 4)]
    assert_matches_reference(estimators, batch, "tree")
    assert_blocks_are_independent([forest(n_estimators=3)], batch, "forest", extras=["members"])


@pytest.mark.parametrize("inputs", [1, 4])
def test_a_setting_predicts_the_same_alone_and_in_a_sweep_grown_in_pieces(inputs, monkeypatch):
    batch = draw_batch(np.random.default_rng(3), n=30, inputs=inputs)
    estimators = [forest(n_estimators=size, max_depth=depth) for size in (1, 5, 8) for depth in (2, None)]
    alone = [at_every_point(predictions([estimator], batch, "forest")) for estimator in estimators]
    monkeypatch.setattr(trees, "_ROWS_AT_ONCE", 130)
    together = predictions(estimators, batch, "forest")
    for setting, expected in enumerate(alone):
        assert_array_equal(at_every_point(together, setting), expected)


@pytest.mark.usefixtures("either_grower")
def test_another_random_state_grows_another_forest():
    batch = draw_batch(np.random.default_rng(4), n=20)
    first, second = (predictions([forest(n_estimators=3, random_state=s)], batch, "forest") for s in (1, 2))
    assert (first.new != second.new).any(axis=-1).all()


@pytest.mark.parametrize(("x_scale", "y_scale"), [(1e-6, 1), (1e30, 1e30), (1, 1e-7), (1, 0)])
@pytest.mark.usefixtures("either_grower")
def test_values_of_extreme_size_are_cut_as_scikit_learn_cuts_them(x_scale, y_scale):
    batch = draw_batch(np.random.default_rng(5), n=30)
    batch = replace(batch, X=x_scale * batch.X, queries=x_scale * batch.queries, y=y_scale * batch.y)
    assert_matches_reference([tree(max_depth=2), tree()], batch, "tree", tolerance=1e-12)


def test_missing_and_infinite_values_are_left_to_scikit_learn():
    batch = draw_batch(np.random.default_rng(6), n=12)
    batch.X[1, 0, 0], batch.X[2, 0, 0], batch.y[4, 2] = np.nan, 1e300, np.inf
    assert_matches_reference([tree(max_depth=2)], batch, "tree")
    assert_blocks_are_independent([forest(n_estimators=2)], batch, "forest", extras=["members"])


def test_a_tree_behind_transformers_is_that_of_the_pipeline():
    batch = draw_batch(np.random.default_rng(7), n=120, inputs=2, blocks=2)
    lasts = [tree(max_depth=depth, min_samples_leaf=20) for depth in (1, 2)]
    prefix = [PolynomialFeatures(2, interaction_only=True), StandardScaler()]
    estimators = [make_pipeline(*prefix, last) for last in lasts]
    assert_matches_reference(estimators, batch, "tree")
    assert_blocks_are_independent(estimators, batch, "tree")


def test_one_fit_serves_every_depth_and_size():
    estimators = [forest(n_estimators=size, max_depth=depth) for size in (1, 10) for depth in (1, 4, None)]
    assert len(share_fits(estimators, Task(20, 2))) == 1


@pytest.mark.parametrize(
    "estimator",
    [
        subclassed(tree()),
        subclassed(forest()),
        ExtraTreeRegressor(),
        tree(criterion="absolute_error"),
        tree(splitter="random"),
        tree(max_leaf_nodes=4),
        tree(ccp_alpha=0.1),
        tree(min_impurity_decrease=0.1),
        tree(monotonic_cst=[1, 0]),
        tree(max_depth=0),
        tree(2, class_weight="balanced"),
        tree(2, criterion="entropy"),
        forest(max_samples=0.5),
        forest(oob_score=True),
    ],
    ids=repr,
)
def test_subclasses_and_other_parameters_take_the_reference_loop(estimator):
    assert_declined(estimator, Task(30, 2, classes=2 if is_classifier(estimator) else 0))
