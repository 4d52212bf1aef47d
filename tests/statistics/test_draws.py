import numpy as np
import pandas as pd
import pytest
from studies import NOISY_SINE, POLYNOMIAL, first_row, one_learner

import gengap
from gengap.simulate.design import design
from gengap.simulate.replay import Replay
from gengap.sources.choice import open_source
from gengap.study.loading import load_study

TREE = "sklearn.tree.DecisionTreeRegressor"
NEIGHBOURS = "sklearn.neighbors.KNeighborsClassifier"


class Fussy:
    """Fails on about one training set in five."""

    def fit(self, X, y):
        if X[0, 0] > 0.6:
            raise ValueError("too far right")
        self.mean = y.mean()

    def predict(self, X):
        return np.full(len(X), self.mean)


def test_adding_a_learner_a_size_or_a_noise_level_changes_no_other_row():
    data = {"f": "x", "x": "normal(0, 1)", "noise": "normal(0, sd)"}
    small = one_learner(data | {"sweep": {"sd": [1]}}, TREE, 10, 30)
    large = one_learner(data | {"sweep": {"sd": [0.5, 1]}}, TREE, [5, 10], 30)
    large["learners"] = {"first": {"estimator": POLYNOMIAL}} | large["learners"]
    alone, among = (gengap.run(study).summary.set_index("cell") for study in (small, large))
    pd.testing.assert_frame_equal(alone, among.loc[alone.index], check_exact=True)


def test_the_seed_decides_the_numbers():
    first, again, other = (first_row(NOISY_SINE, TREE, 10, 20, seed=seed)["e_new"] for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    "study",
    [
        one_learner(NOISY_SINE, POLYNOMIAL, 9, sweep={"degree": [1, 4], "alpha": [0, 1]}),
        one_learner({"f": "x1", "x": "laplace(0, 1)", "dim": 3, "noise": "student_t(5, 1)"}, TREE, 9),
        one_learner({"p": "x", "x": "uniform(0, 1)"}, NEIGHBOURS, 9, loss="brier"),
        one_learner({"generator": "spirals"}, NEIGHBOURS, 9, n_test=50),
        one_learner(
            {"generator": "legendre", "sweep": {"order": [2, 30], "noise_variance": [0, 1]}}, POLYNOMIAL, 9
        ),
    ],
)
def test_a_block_records_the_same_bits_wherever_the_blocks_are_cut(study):
    simulation, units = design(load_study(study))
    for unit in units:
        (whole,) = simulation.run(unit, range(7))
        parts = [
            record for run in (range(1), range(1, 4), range(4, 7)) for record in simulation.run(unit, run)
        ]
        for name, values in whole.arrays.items():
            joined = np.concatenate([part.arrays[name] for part in parts if name in part.arrays], axis=1)
            np.testing.assert_array_equal(joined, values, err_msg=name)


def test_spirals_lie_on_their_curves():
    simulation, _ = design(
        load_study(one_learner({"generator": "spirals", "params": {"sd": 0}}, NEIGHBOURS, 50))
    )
    sets = simulation.source.draw([{}], 50, range(1))
    points = (sets.X @ [1, 1j]) * np.where(sets.y[:, 0], -1, 1)
    turns = (3 * np.abs(points) - 1) / 2
    np.testing.assert_allclose(points / np.abs(points), np.exp(2j * np.pi * turns), atol=1e-9)


def test_legendre_targets_have_mean_square_one_and_no_decomposition_when_each_is_new():
    zero = {"degree": 0, "alpha": 1e18, "penalize_intercept": True}
    row = first_row({"generator": "legendre", "params": {"order": 7}}, POLYNOMIAL, 5, 20_000, zero)
    assert abs(row["e_new"] - 1) < 4 * row["e_new_se"] < 0.03
    assert row[["bias2", "variance"]].isna().all()


def test_failed_fits_are_counted_and_replay_from_their_note_while_other_cells_finish():
    study = one_learner(NOISY_SINE, Fussy(), 5, 100)
    study["learners"]["sound"] = {"estimator": POLYNOMIAL}
    simulation, _ = design(load_study(study))
    expected = np.flatnonzero(simulation.source.draw([{}], 5, range(10)).X[:, 0, 0] > 0.6)
    result = gengap.run(study)
    fussy, sound = result.summary.to_dict("records")
    assert (fussy["failed"], fussy["reliable"], sound["failed"]) == (len(expected), False, 0)
    assert f"replicate {expected[0]}: ValueError: too far right" in fussy["note"]
    assert result.paired["replicates"].item() == 100 - len(expected)
    with pytest.raises(ValueError, match="too far right"):
        Replay(load_study(study), fussy["cell"], int(expected[0])).errors()


def test_a_replayed_fit_has_the_errors_of_its_replicate():
    study = one_learner(NOISY_SINE, POLYNOMIAL, 8, 30)
    row = gengap.run(study).tables.replicates.iloc[23]
    assert Replay(load_study(study), None, 23).errors() == pytest.approx((row.e_train, row.e_new))


@pytest.mark.parametrize("order", [0, 1, 7, 300])
def test_a_random_target_is_a_legendre_series_of_its_own_coefficients(order):
    source = open_source(
        load_study(one_learner({"generator": "legendre", "params": {"order": order}}, POLYNOMIAL, 9))
    )
    sets = source.draw([{}], 9, range(1))
    coefficients = source.stream("target").rows("standard_normal", range(1), 10, order + 1)
    scale = np.sum(1 / (2 * np.arange(order + 1) + 1)) ** -0.5
    expected = [
        scale * np.polynomial.Legendre(own)(x[:, 0]) for own, x in zip(coefficients, sets.X, strict=True)
    ]
    np.testing.assert_allclose(sets.y[:, 0], expected, atol=1e-11)


def test_evenly_spaced_spirals_have_half_their_points_in_each_class_at_equal_steps():
    data = {"generator": "spirals", "params": {"sd": 0, "spacing": "even"}}
    sets = open_source(load_study(one_learner(data, POLYNOMIAL, 8))).draw([{}], 8, range(1))
    # Half a turn apart, at the radii (2w + 1) / 3.
    along = np.array([1, -2, 3, -4]) / 3
    for label, sign in (0, 1), (1, -1):
        np.testing.assert_allclose(
            sets.X[3][sets.y[3, 0] == label], np.c_[sign * along, 0 * along], atol=1e-12
        )


def test_a_pipeline_of_one_step_gets_that_steps_engine_and_numbers():
    ridge = "sklearn.linear_model.Ridge"
    bare, listed = (gengap.run(one_learner(NOISY_SINE, name, 9, 20)).summary for name in (ridge, [ridge]))
    assert listed["engine"].tolist() == ["ridge"] and listed.equals(bare)
