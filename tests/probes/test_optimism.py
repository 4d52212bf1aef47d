import numpy as np
import pytest

P = np.array([2, 4])
GRID = {"f": "3 * sin(pi * x)", "x": "grid(-1, 1)", "noise": "normal(0, 0.5)"}
MEAN = {"mean": {"estimator": "gengap.Polynomial", "params": {"degree": 0}}}


def test_least_squares_optimism_is_twice_noise_times_parameters_over_n(summary, agrees):
    table = summary(["optimism"])
    assert agrees(table, "optimism", 2 * 0.25 * P / 20, within=0.012)
    assert agrees(table, "cross_train", 0.25 * P / 20, within=0.004)
    assert agrees(table, "f_error_train", 0.25 * P / 20, within=0.004)
    assert agrees(table, "e_in", 0.25 * (1 + P / 20), within=0.004)
    assert agrees(table, "df_covariance", P, within=0.3)


def test_on_a_grid_a_large_bias_does_not_blur_the_degrees_of_freedom(summary, agrees):
    assert agrees(summary(["optimism"], data=GRID), "df_covariance", P, within=0.35)


def test_degrees_of_freedom_allow_for_noise_that_varies_with_the_input(summary, agrees):
    data = {"f": "x", "x": "grid(-1, 1)", "noise": "normal(1, 1.5 + x)"}
    assert agrees(summary(["optimism"], data=data), "df_covariance", P, within=0.5)


def test_without_noise_the_degrees_of_freedom_by_covariance_are_empty(summary):
    table = summary(["optimism"], data={"f": "x**2", "x": "uniform(-1, 1)"}, replicates=10)
    assert table["df_covariance"].isna().all()
    assert table["optimism"].to_numpy() == pytest.approx(0, abs=1e-12)


def test_a_noise_mean_adds_its_square_to_both_covariance_terms(summary, agrees):
    data = {"f": "x", "x": "grid(-1, 1)", "noise": "normal(1, 0.5)"}
    table = summary(["optimism", "held_out"], data=data)
    assert agrees(table, "cross_test", 1, within=0.03)
    assert agrees(table, "cross_train", 1 + 0.25 * P / 20, within=0.03)
    assert agrees(table, "noise_square_test", 1.25, within=0.03)
    assert agrees(table, "optimism", 2 * 0.25 * P / 20, within=0.012)


@pytest.mark.parametrize(("side", "error"), [("train", None), ("test", "e_test")])
def test_the_terms_add_up_for_every_fit(measured, side, error):
    fits, found = measured(["optimism", "held_out"])
    error = found[error] if error else fits.e_train.reshape(2, -1)
    terms = error - found[f"noise_square_{side}"] + 2 * found[f"cross_{side}"]
    assert found[f"f_error_{side}"] == pytest.approx(terms)


def test_the_miss_of_a_test_set_is_the_mean_deviation_of_a_chi_square(summary, agrees):
    data = {"f": "0", "x": "uniform(-1, 1)", "noise": "normal(0, 1)"}
    table = summary({"held_out": {"test_points": [2, 200]}}, data=data, learners=MEAN, replicates=1000)
    assert table["test_points"].tolist() == [2, 200]
    assert agrees(table, "e_test", 1 + 1 / 20, within=0.2)
    assert agrees(table[1:], "test_miss", 1.05 * np.sqrt(2 / 200 * 2 / np.pi), within=0.01)
    assert agrees(table[:1], "test_miss", 1.05 * 2 / np.e, within=0.12)


def test_test_points_of_a_random_target_come_from_that_target(summary):
    data = {"generator": "legendre", "params": {"order": 1}}
    table = summary({"held_out": {"test_points": 5}}, data=data, replicates=20)
    assert table["e_test"].max() < 1e-20


def test_test_error_of_classes_is_the_share_of_wrong_labels(summary, agrees):
    learners = {"one": {"estimator": "sklearn.neighbors.KNeighborsClassifier", "params": {"n_neighbors": 1}}}
    table = summary(["held_out"], data={"p": "0.2", "x": "uniform(0, 1)"}, learners=learners, replicates=500)
    assert agrees(table, "e_test", 2 * 0.2 * 0.8, within=0.03)
    assert table["cross_test"].isna().all()


def test_a_mean_is_optimistic_as_often_as_its_two_chi_squares_say(summary, agrees):
    # Training error is A/n and new error 1 + B/n, for chi-squares A and B of n - 1 and 1 degrees.
    rng = np.random.default_rng(0)
    expected = np.mean(rng.chisquare(19, 10**6) < 20 + rng.chisquare(1, 10**6))
    data = {"f": "0", "x": "uniform(-1, 1)", "noise": "normal(0, 1)"}
    assert agrees(summary(["luck"], data=data, learners=MEAN), "share_optimistic", expected, within=0.05)
