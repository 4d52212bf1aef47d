import numpy as np
import pytest
from scipy.stats import genpareto, t
from studies import LINEAR, NOISY_SINE, POLYNOMIAL, first_row, one_learner

import gengap
from gengap.summary.means import mean_over_blocks
from gengap.summary.tails import Ordered


def test_intervals_cover_closed_forms_95_times_in_100():
    p, n = 3, 30
    data = {"f": "x1", "x": "normal(0, 1)", "dim": p, "noise": "normal(0, 1)"}
    variance, e_train = p / (n - p - 1), 1 - p / n
    truth = {"e_train": e_train, "e_new": 1 + variance, "gap": 1 + variance - e_train, "variance": variance}
    rows = [first_row(data, LINEAR, n, 300, {"fit_intercept": False}, seed=seed) for seed in range(400)]
    for metric, value in truth.items():
        covered = np.mean([row[f"{metric}_low"] <= value <= row[f"{metric}_high"] for row in rows])
        assert 0.92 <= covered <= 0.98, metric


def test_an_interval_over_few_blocks_is_students():
    values = np.array([[1.0, 2.0, 4.0, 9.0]])
    columns = mean_over_blocks(values, np.full((1, 4), 10.0)).columns("m")
    low, high = t.interval(0.95, 3, loc=4, scale=values.std(ddof=1) / 2)
    assert (columns["m_low"][0], columns["m_high"][0]) == pytest.approx((low, high))


@pytest.mark.parametrize("shape", [0.1, 0.5, 1.0, 2.0])
def test_the_tail_index_recovers_that_of_a_generalised_pareto(shape):
    values = genpareto.rvs(shape, size=(30, 2000, 10), random_state=0)
    assert Ordered(values).tail_index().mean() == pytest.approx(shape, abs=0.1)


def test_quantiles_are_numpys_and_leave_failed_fits_out():
    values = np.random.default_rng(0).normal(size=(3, 7, 10))
    values[1, 2, 3] = np.nan
    for share in 0.05, 0.5, 0.95:
        expected = np.nanquantile(values.reshape(3, -1), share, axis=1)
        np.testing.assert_allclose(Ordered(values).quantile(share), expected)


def test_a_mean_that_theory_says_is_infinite_is_flagged_and_has_no_interval():
    row = first_row(NOISY_SINE, POLYNOMIAL, 20, 2000, {"degree": 10})
    assert row["tail_k"] > 1 and not row["reliable"] and "median" in row["note"]
    assert row[["e_new_se", "e_new_low", "gap_high", "variance_se"]].isna().all()
    assert row["e_train_se"] > 0 and row["e_new_q05"] < row["e_new_median"] < row["e_new_q95"]


def test_a_light_tail_is_reliable_and_too_few_replicates_are_not_checked():
    assert first_row(NOISY_SINE, POLYNOMIAL, 100, 2000)["reliable"]
    assert np.isnan(first_row(NOISY_SINE, POLYNOMIAL, 100, 100)["tail_k"])


def test_a_paired_difference_is_known_better_than_the_two_errors():
    study = one_learner(NOISY_SINE, POLYNOMIAL, 30, 500, sweep={"alpha": [0, 0.01]})
    result = gengap.run(study)
    (pair,) = result.paired.to_dict("records")
    assert pair["difference"] == pytest.approx(result.summary.e_new.diff().iloc[1])
    assert pair["difference_se"] < result.summary.e_new_se.min() / 10


def test_precision_is_reached_or_the_note_says_why_not():
    reached = first_row(NOISY_SINE, POLYNOMIAL, 30, precision=0.001)
    assert reached["e_new_se"] <= 0.001 * reached["e_new"] and reached["replicates"] > 500
    capped = first_row(NOISY_SINE, POLYNOMIAL, 30, precision=0.0001, max_replicates=700)
    assert capped["replicates"] == 700 and "max_replicates" in capped["note"]
    wild = first_row(NOISY_SINE, POLYNOMIAL, 20, params={"degree": 10}, precision=0.01)
    assert wild["replicates"] == 500 and "would not make this mean precise" in wild["note"]


def test_the_interval_of_a_share_stays_between_zero_and_one():
    study = one_learner(NOISY_SINE, POLYNOMIAL, 12, 20, sweep={"degree": [1, 0, 2, 3, 4, 5, 6]})
    paired = gengap.run(study).paired
    assert (paired["share_worse"] + 12 * paired["share_worse_se"] > 1).any()
    assert paired["share_worse_low"].min() >= 0 and paired["share_worse_high"].max() <= 1


def zero(data, **keys):
    return first_row(
        data, "sklearn.linear_model.Ridge", 30, params={"alpha": 1e30, "fit_intercept": False}, **keys
    )


def test_intervals_cover_the_error_on_a_heavy_tailed_input():
    # Student's t with three degrees of freedom has variance 3.
    rows = [zero({"x": "student_t(3, 1)", "f": "x"}, seed=seed) for seed in range(60)]
    given = [row for row in rows if row["reliable"]]
    assert len(given) > 40 and np.mean([row["e_new_low"] < 3 < row["e_new_high"] for row in given]) > 0.85


@pytest.mark.parametrize("pole", ["1 / x", "1 / (x - 0.3)", "tan(2 * x)"])
def test_a_truth_with_a_pole_has_no_reliable_mean_error(pole):
    assert not zero({"x": "uniform(-1, 1)", "f": pole}, replicates=5000)["reliable"]
