import numpy as np
import pandas as pd
import pytest

from gengap.errors import BadInput
from gengap.probes.choice import PROBES, probes_for
from gengap.study.probes import Probes
from gengap.summary.metrics import HEAVY_TAILED, LABELS

EVERY = {kind.name: {} for kind in PROBES} | {
    "cross_validation": {"folds": 2, "nested": True},
    "members": {"formula": True},
}
CLASSES = {
    "data": {"p": "0.5", "x": "uniform(0, 1)"},
    "learners": {"tree": {"estimator": "sklearn.tree.DecisionTreeClassifier"}},
}
ROWS = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 2)), columns=["x", "y"])
TABLE = {"data": {"table": ROWS, "target": "y"}, "replicates": 1}


@pytest.mark.parametrize(
    ("learner", "x", "stein"),
    [
        ({"estimator": "gengap.Polynomial", "sweep": {"degree": [1, 3], "alpha": [0, 1]}}, "uniform", {}),
        ({"estimator": "gengap.Polynomial"}, "grid", {"directions": 9}),
        (
            {"estimator": "sklearn.neighbors.KNeighborsRegressor", "sweep": {"n_neighbors": [1, 2]}},
            "uniform",
            {},
        ),
        ({"estimator": "sklearn.linear_model.Lasso", "sweep": {"alpha": [0.01, 0.1]}}, "uniform", {}),
        (
            {"estimator": "sklearn.ensemble.RandomForestRegressor", "sweep": {"n_estimators": [2, 9]}},
            "uniform",
            {"directions": 1},
        ),
    ],
)
def test_a_block_measures_the_same_bits_in_any_batch(measured, learner, x, stein):
    data = {"f": "x", "x": f"{x}(-1, 1)", "noise": "normal(0, 1)"}
    keys = {"data": data, "learners": {"a": learner}, "n_train": 10}
    whole, *parts = (
        measured(EVERY | {"stein": stein}, blocks, **keys)[1] for blocks in (range(3), range(1), range(1, 3))
    )
    for name, values in whole.items():
        np.testing.assert_array_equal(values, np.hstack([part[name] for part in parts]), name)


def test_probes_change_no_other_column(summary):
    plain = summary([], replicates=30)
    pd.testing.assert_frame_equal(summary(EVERY, replicates=30)[plain.columns], plain, rtol=1e-10)


def test_every_metric_has_one_probe_a_label_and_a_place_in_the_manual(request):
    metrics = [name for probe in probes_for(Probes.model_validate(EVERY)) for name in probe.metrics]
    manual = (request.config.rootpath / "docs" / "probes.md").read_text(encoding="utf-8")
    assert len(set(metrics)) == len(metrics)
    assert HEAVY_TAILED <= set(metrics) <= LABELS.keys()
    assert {*EVERY, "curves"} == Probes.model_fields.keys()
    for name in (name for name in metrics if "_by_" not in name):
        assert f"`{name}`" in manual
        assert (f"`{name}` †" in manual) == (name in HEAVY_TAILED)


def test_a_saved_section_reads_back_with_the_same_probes():
    asked = Probes.model_validate(["luck", "stein"])
    assert Probes.model_validate(asked.model_dump()) == asked


@pytest.mark.parametrize(
    ("probes", "keys", "message"),
    [
        (["optimsm"], {}, "Did you mean optimism"),
        ({"luck": {"folds": 2}}, {}, "probes.luck.folds: There is no such key"),
        (["optimism"], TABLE, "probes.optimism: It needs simulated amounts"),
        (["optimism"], CLASSES, "probes.optimism: It needs simulated amounts"),
        (["optimism"], {"loss": "absolute"}, "needs squared loss, not absolute"),
        (["held_out"], TABLE, "probes.held_out: It draws further data"),
        ({"held_out": {"test_points": 5}}, {"data": {"f": "x", "x": "grid(0, 1)"}}, "at its own inputs"),
        ({"held_out": {"test_points": 10**6}}, {}, "Lower test_points"),
        (["stein"], CLASSES, "probes.stein: .* these are classes"),
        (["sensitivity"], CLASSES, "probes.sensitivity: .* these are classes"),
        (["criteria"], CLASSES, "needs log loss, not zero_one"),
        (["members"], CLASSES | {"loss": "brier"}, "needs zero_one loss"),
        ({"members": {"formula": True}}, TABLE, "formula: It draws further data"),
        ({"cross_validation": {"folds": 1}}, {}, "folds: 1: One fold"),
        ({"cross_validation": {"folds": 21}}, {}, "more than the 20 rows"),
        ({"cross_validation": {"folds": 20, "nested": True}}, {}, "more than the 19 rows"),
        ({"validation": {"held_share": 20}}, {}, "held_share: 20: Give a share"),
        ({"validation": {"held_share": 0.01}}, {}, "leaves one side of 20 rows empty"),
        (["criteria"], {"data": {"f": "r2 * x", "x": "grid(0, 1)", "sweep": {"r2": 1}}}, "also a swept name"),
    ],
)
def test_what_cannot_be_measured_is_refused_with_its_key(summary, probes, keys, message):
    with pytest.raises(BadInput, match=message):
        summary(probes, **keys)
