import numpy as np
import pytest
from sklearn.linear_model import Lasso
from sklearn.tree import DecisionTreeRegressor

SEVERAL = {"f": "x1 - x2", "x": "normal(0, 1)", "dim": 5, "noise": "normal(0, 1)"}
RIDGE = {"estimator": "sklearn.linear_model.Ridge", "params": {"fit_intercept": False, "alpha": 8}}


@pytest.mark.parametrize("engine", ["auto", "reference"])
def test_finite_differences_give_the_trace_of_the_smoother(measured, engine):
    fits, found = measured(["stein"], data=SEVERAL, learners={"ridge": RIDGE}, engine=engine, n_train=9)
    traces = np.array([np.trace(X @ np.linalg.solve(X.T @ X + 8 * np.eye(5), X.T)) for X in fits.sets.X])
    assert found["df_stein"][0] == pytest.approx(traces, rel=1e-7)
    assert found["sure"][0] == pytest.approx(fits.e_train.ravel() + 2 * traces / 9, rel=1e-7)


def test_neighbours_have_n_over_k_degrees_of_freedom_both_ways(summary, agrees):
    learners = {
        "knn": {"estimator": "sklearn.neighbors.KNeighborsRegressor", "sweep": {"n_neighbors": [1, 4]}}
    }
    table = summary(["stein", "optimism"], learners=learners, replicates=500)
    assert table["df_stein"].to_numpy() == pytest.approx([20, 5])
    assert agrees(table, "df_covariance", np.array([20, 5]), within=1.5)


def test_the_lasso_has_a_degree_of_freedom_for_each_coefficient_in_use(measured):
    learners = {"lasso": {"estimator": Lasso(alpha=0.2, tol=1e-12, max_iter=10**5)}}
    fits, found = measured(["stein", "coefficients"], data=SEVERAL, learners=learners, n_train=12)
    fitted = [
        Lasso(alpha=0.2, tol=1e-12, max_iter=10**5).fit(X, y[0])
        for X, y in zip(fits.sets.X, fits.sets.y, strict=True)
    ]
    coefficients = np.array([fit.coef_ for fit in fitted])
    assert found["df_stein"][0] == pytest.approx(1 + (coefficients != 0).sum(axis=1), abs=0.01)
    assert found["nonzero"][0].tolist() == (coefficients != 0).sum(axis=1).tolist()
    assert found["l1_penalty"][0] == pytest.approx(np.abs(coefficients).sum(axis=1))
    assert found["l2_penalty"][0] == pytest.approx((coefficients**2).sum(axis=1))


def test_a_jump_within_the_step_is_not_taken_for_a_slope(measured):
    class Steps(DecisionTreeRegressor):
        """Rounds each output down, so it jumps at whole numbers and has no slope anywhere."""

        def fit(self, X, y):
            return super().fit(X, np.floor(y))

    learners = {"steps": {"estimator": Steps()}}
    _, found = measured({"stein": {"step": 0.2}}, learners=learners, n_train=6)
    assert not found["df_stein"].any()


def test_random_directions_have_the_trace_as_their_mean(summary, agrees):
    table = summary({"stein": {"directions": 10}}, replicates=200)
    assert agrees(table, "df_stein", np.array([2, 4]), within=0.3)


def test_a_mean_follows_one_output_by_one_part_in_n(measured):
    learners = {"mean": {"estimator": "gengap.Polynomial", "params": {"degree": 0}}}
    _, found = measured({"sensitivity": {"shift": 3}}, learners=learners)
    assert found["moved_at_point"] == pytest.approx(1 / 20)
    assert found["moved_overall"] == pytest.approx(1 / 20)


def test_the_average_leverage_of_a_point_is_parameters_over_n(summary, agrees):
    table = summary(["sensitivity"], data={"f": "x", "x": "grid(-1, 1)"})
    assert agrees(table, "moved_at_point", np.array([2, 4]) / 20, within=0.02)


def test_for_a_mean_the_two_sides_of_steins_identity_differ_by_a_centred_chi_square(summary, agrees):
    learners = {"mean": {"estimator": "gengap.Polynomial", "params": {"degree": 0}}}
    table = summary(["stein"], data={"f": "3", "x": "grid(0, 1)", "noise": "normal(1, 2)"}, learners=learners)
    assert table["stein_term"][0] == pytest.approx(4 / 20)
    assert agrees(table, "stein_miss", 4 / 20 * np.sqrt(8 / (np.pi * np.e)), within=0.025)
