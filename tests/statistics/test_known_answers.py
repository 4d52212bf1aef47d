import numpy as np
import pytest
from sklearn.dummy import DummyRegressor
from studies import LINEAR, NOISY_SINE, POLYNOMIAL, SINE, assert_near, first_row, one_learner

import gengap

NO_INTERCEPT = {"fit_intercept": False}


def test_a_constant_on_two_points_of_a_sine_has_bias_one_half_and_variance_one_quarter():
    assert_near(first_row(SINE, POLYNOMIAL, 2, 20_000, {"degree": 0}), bias2=0.5, variance=0.25, noise=0)


def test_a_line_on_two_points_of_a_sine_has_the_published_bias_and_variance():
    row = first_row(SINE, POLYNOMIAL, 2, 100_000, {"degree": 1})
    assert_near(row, 0.0005, bias2=0.2067, variance=1.676, e_train=0)


def test_a_penalty_on_the_whole_diagonal_gives_the_published_bias_and_variance():
    params = {"degree": 1, "alpha": 0.1, "basis": "monomial", "penalize_intercept": True}
    assert_near(first_row(SINE, POLYNOMIAL, 2, 50_000, params), 0.00005, bias2=0.2310, variance=0.3296)


def test_a_line_through_the_origin_has_the_published_bias_and_variance():
    assert_near(first_row(SINE, LINEAR, 2, 20_000, NO_INTERCEPT), 0.00005, bias2=0.2706, variance=0.2366)


def test_a_line_on_two_points_of_a_parabola_has_bias_one_fifth_and_variance_one_third():
    row = first_row({"f": "x**2", "x": "uniform(-1, 1)"}, POLYNOMIAL, 2, 20_000)
    assert_near(row, bias2=1 / 5, variance=1 / 3)


def test_least_squares_on_normal_inputs_has_the_training_error_and_variance_of_theory():
    p, n, noise = 5, 30, 4
    data = {"f": "x1 - 2 * x3", "x": "normal(0, 1)", "dim": p, "noise": "normal(0, 2)"}
    row = first_row(data, LINEAR, n, 4000, NO_INTERCEPT)
    assert_near(row, e_train=noise * (1 - p / n), variance=noise * p / (n - p - 1), noise=noise)
    assert abs(row["bias2"]) < 4 * row["bias2_se"]


def test_the_minimum_norm_fit_with_more_inputs_than_rows_has_the_error_of_theory():
    p, n, norm2 = 30, 10, 4
    data = {"f": "2 * x1", "x": "normal(0, 1)", "dim": p, "noise": "normal(0, 1)"}
    row = first_row(data, LINEAR, n, 2000, NO_INTERCEPT)
    assert_near(row, e_new=1 + norm2 * (1 - n / p) + n / (p - n - 1), e_train=0)


@pytest.mark.parametrize("k", [1, 3, 7])
def test_knn_on_a_fixed_design_has_variance_noise_over_k(k):
    data = {"f": "x", "x": "grid(0, 1)", "noise": "normal(0, 2)"}
    row = first_row(data, "sklearn.neighbors.KNeighborsRegressor", 21, 2000, {"n_neighbors": k})
    assert_near(row, variance=4 / k)


def test_predicting_two_for_a_target_of_zero_is_all_bias_and_noise():
    data = {"f": "0", "x": "uniform(0, 1)", "noise": "normal(0, 1)"}
    row = first_row(data, DummyRegressor(strategy="constant", constant=2), 5, 20)
    assert_near(row, bias2=4, noise=1, variance=0, bias2_plus_noise=5)


@pytest.mark.parametrize(
    ("noise", "mean", "variance"),
    [
        ("laplace(0, 0.5)", 0, 0.5),
        ("student_t(8, 1)", 0, 8 / 6),
        ("uniform(0, 2)", 1, 1 / 3),
        ("integers(-1, 1)", 0, 2 / 3),
        ("normal(0, x)", 0, 1 / 3),
    ],
)
def test_the_mean_of_n_draws_has_the_variance_of_the_noise_over_n(noise, mean, variance):
    row = first_row({"f": "0", "x": "uniform(0, 1)", "noise": noise}, POLYNOMIAL, 4, 10_000, {"degree": 0})
    assert_near(row, 1e-9, noise=variance, variance=variance / 4, e_train=variance * 3 / 4, bias2=0)


def test_a_tree_matches_scikit_learns_bagging_example():
    data = {"f": "exp(-x**2) + 1.5 * exp(-(x - 2)**2)", "x": "uniform(-5, 5)", "noise": "normal(0, 0.1)"}
    row = first_row(data, "sklearn.tree.DecisionTreeRegressor", 50, 2000)
    # The example averages 50 training sets, whose own error is that of 2,000 times √40.
    for metric, published in ("e_new", 0.0255), ("variance", 0.0152):
        assert abs(row[metric] - published) < 3 * row[f"{metric}_se"] * np.sqrt(41)


def test_the_parts_add_up_to_the_new_error_and_training_error_to_the_gap():
    study = one_learner(NOISY_SINE, POLYNOMIAL, [15, 40], 100, sweep={"degree": [0, 1, 3]})
    table = gengap.run(study).summary
    np.testing.assert_allclose(table.bias2 + table.variance + table.noise, table.e_new, rtol=1e-12)
    np.testing.assert_allclose(table.e_train + table.gap, table.e_new, rtol=1e-12)
