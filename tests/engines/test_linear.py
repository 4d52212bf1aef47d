from dataclasses import replace

import numpy as np
import pytest
from engines.contract import (
    INPUT_KINDS,
    assert_blocks_are_independent,
    assert_declined,
    assert_matches_reference,
    assert_outputs_are_separate,
    draw_batch,
    real_fits,
    shared_fits,
    subclassed,
)
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from gengap import GradientDescent, LinearDropout, Polynomial
from gengap.engines import enclosing, least_squares
from gengap.engines.base import Task
from gengap.engines.choice import share_fits
from gengap.engines.degree import polynomial_degree
from gengap.engines.reference import fit_one


def flip(rng):
    return bool(rng.integers(2))


def draw_prefix(rng):
    powers = PolynomialFeatures(int(rng.integers(1, 3)), interaction_only=flip(rng), include_bias=flip(rng))
    scaler = StandardScaler(with_mean=flip(rng), with_std=flip(rng))
    return [[], [], [scaler], [powers], [powers, scaler], [scaler, powers]][rng.integers(6)]


def draw_data(rng, inputs):
    return draw_batch(rng, n=int(rng.integers(2, 30)), inputs=inputs, kind=rng.choice(INPUT_KINDS))


def polynomials(rng):
    params = {
        "basis": str(rng.choice(["legendre", "monomial"])),
        "penalize_intercept": flip(rng),
        "domain": [None, (-2, 1)][rng.integers(2)],
    }
    degrees = rng.integers(0, 9, 3).tolist()
    sweep = [Polynomial(degree, alpha=alpha, **params) for degree in degrees for alpha in (0, 1e-3, 5)]
    return sweep, draw_data(rng, 1), "polynomial"


def monomials(rng):
    bias, scalers = flip(rng), [StandardScaler()][: rng.integers(2)]
    sweep = [
        make_pipeline(PolynomialFeatures(degree, include_bias=bias), *scalers, LinearRegression())
        for degree in (1, 4, 7, 10)
    ]
    batch, shift = draw_data(rng, 1), rng.choice([0, 1.5])
    return sweep, replace(batch, X=batch.X + shift, queries=batch.queries + shift), "linear"


def behind_prefix(rng, models, engine):
    prefix = draw_prefix(rng)
    sweep = [make_pipeline(*prefix, model) if prefix else model for model in models]
    return sweep, draw_data(rng, int(rng.integers(1, 6 if prefix else 40))), engine


def least_squares_models(rng):
    model = LinearRegression(fit_intercept=flip(rng), tol=rng.choice([1e-6, 0.1]))
    return behind_prefix(rng, [model], "linear")


def ridges(rng):
    params = {"fit_intercept": flip(rng), "solver": str(rng.choice(["auto", "svd", "cholesky"]))}
    alphas = 10 ** rng.uniform(-4, 3, rng.choice([1, 6]))
    return behind_prefix(rng, [Ridge(alpha, **params) for alpha in alphas], "ridge")


def descents(rng):
    params = {"fit_intercept": flip(rng), "learning_rate": rng.choice([0.01, 0.3])}
    return behind_prefix(rng, [GradientDescent(epochs, **params) for epochs in (0, 1, 30, 10**5)], "descent")


def dropouts(rng):
    params = {"fit_intercept": flip(rng), "masks": None}
    return behind_prefix(rng, [LinearDropout(keep, **params) for keep in (0.1, 0.99)], "ridge")


def lassos(rng):
    params = {"fit_intercept": flip(rng), "tol": 1e-12, "max_iter": 10_000}
    return behind_prefix(rng, [Lasso(alpha, **params) for alpha in 10 ** rng.uniform(-2.5, 0, 4)], "lasso")


LINEAR_IN_Y = [polynomials, monomials, least_squares_models, ridges, descents, dropouts]


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("case", LINEAR_IN_Y)
def test_direct_fits_match_the_estimator(case, seed):
    extras = ("coefficients", "members") if seed % 2 else ()
    assert_matches_reference(*case(np.random.default_rng(seed)), extras=extras)


@pytest.mark.parametrize("seed", range(20))
def test_the_lasso_path_matches_coordinate_descent_run_to_convergence(seed):
    assert_matches_reference(*lassos(np.random.default_rng(seed)), extras=("coefficients",), tolerance=1e-7)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("seed", range(8))
def test_lasso_stands_in_only_where_its_solver_converges(seed):
    rng = np.random.default_rng(seed)
    batch = draw_batch(rng, n=int(rng.integers(5, 40)), inputs=int(rng.integers(2, 30)), blocks=2)
    batch.X[...] += seed % 4 * batch.X[..., :1]
    sweep = [Lasso(alpha, max_iter=[1000, 100][seed % 2]) for alpha in np.logspace(-5, -0.5, 6)]
    [(_, engine)] = shared_fits(sweep, batch, "lasso", ["coefficients"])
    for lasso, found in zip(sweep, engine.predict(batch).coefficients, strict=True):
        for index, (X, y) in enumerate(zip(batch.X, batch.y, strict=True)):
            real = fit_one(lasso, batch, index)
            if real.n_iter_ == lasso.max_iter:
                np.testing.assert_array_equal(found[index], real.coef_)
            # The duality gap bounds half the mean squared distance from the optimal predictions.
            distance = np.mean(((X - X.mean(axis=0)) @ (found[index] - real.coef_)) ** 2)
            assert distance <= 2 * lasso.tol * y.var()


@pytest.mark.parametrize("seed", range(20, 26))
@pytest.mark.parametrize("case", [*LINEAR_IN_Y, lassos])
def test_blocks_do_not_depend_on_their_batch(case, seed, monkeypatch):
    if seed % 2:
        monkeypatch.setattr(least_squares, "_VALUES_AT_ONCE", 1)
    assert_blocks_are_independent(*case(np.random.default_rng(seed)))


@pytest.mark.parametrize("seed", range(30, 33))
@pytest.mark.parametrize("case", LINEAR_IN_Y)
def test_one_factorisation_serves_several_outputs(case, seed):
    assert_outputs_are_separate(*case(np.random.default_rng(seed)))


@pytest.mark.parametrize("bad", [np.nan, np.inf, 1e200])
@pytest.mark.parametrize("case", [*LINEAR_IN_Y, lassos])
def test_bad_data_fail_the_same_fits_as_with_the_estimator(case, bad):
    rng = np.random.default_rng(40)
    sweep, batch, engine = case(rng)
    batch.X[0, 0, 0] = batch.y[1, 0] = batch.queries[2, 0, 0] = bad
    assert_matches_reference(sweep[:2], batch, engine, tolerance=1e-7)


def test_a_block_too_large_for_memory_is_fitted_a_set_at_a_time(monkeypatch):
    monkeypatch.setattr(least_squares, "_VALUES_AT_ONCE", 1)
    monkeypatch.setattr(enclosing, "VALUES_AT_ONCE", 200)
    batch = draw_batch(np.random.default_rng(0), n=20, inputs=2, block_size=5)
    sweep = [make_pipeline(StandardScaler(), Ridge(alpha)) for alpha in (0.1, 1)]
    assert_matches_reference(sweep, batch, "ridge", extras=["coefficients"])


@pytest.mark.parametrize(("n", "degree"), [(15, 10), (15, 14), (40, 25)])
def test_ill_conditioned_polynomials_stay_accurate(n, degree):
    batch = draw_batch(np.random.default_rng(0), n=n, blocks=20)
    assert_matches_reference([Polynomial(degree)], batch, "polynomial", tolerance=1e-5)


@pytest.mark.parametrize(
    ("estimator", "inputs"),
    [
        (Polynomial(8), 1),
        (Polynomial(8, alpha=0.01), 1),
        (make_pipeline(PolynomialFeatures(12), LinearRegression()), 1),
        (make_pipeline(StandardScaler(), Ridge()), 50),
        (LinearRegression(), 50),
        (Lasso(0.01), 10),
        (GradientDescent(), 5),
        (LinearDropout(masks=None), 5),
    ],
)
def test_ordinary_data_need_no_fit_of_the_estimator_itself(estimator, inputs):
    assert real_fits([estimator], draw_batch(np.random.default_rng(0), n=30, inputs=inputs)) == 0


def test_sweeps_of_degree_penalty_and_epochs_share_one_fit():
    sweeps = [
        [Polynomial(degree) for degree in (1, 5)],
        [make_pipeline(PolynomialFeatures(degree), LinearRegression()) for degree in (1, 5)],
        [make_pipeline(PolynomialFeatures(3), Ridge(alpha)) for alpha in (1, 5)],
        [Lasso(alpha) for alpha in (1, 5)],
        [GradientDescent(epochs) for epochs in (1, 5)],
    ]
    groups = share_fits([estimator for sweep in sweeps for estimator in sweep], Task(10, 1))
    assert [positions for _, positions in groups] == [[first, first + 1] for first in range(0, 10, 2)]


@pytest.mark.parametrize(
    "estimator",
    [
        *map(subclassed, [Polynomial(), LinearRegression(), Ridge(), Lasso(), GradientDescent()]),
        subclassed(make_pipeline(StandardScaler(), Ridge())),
        make_pipeline(StandardScaler(), subclassed(Ridge())),
        Polynomial(-1),
        LinearRegression(positive=True),
        Ridge(-1),
        Ridge(0),
        Ridge(solver="sag"),
        Ridge(positive=True),
        Lasso(0),
        Lasso(tol=0.1),
        Lasso(selection="random"),
        Lasso(positive=True),
        LinearDropout(masks=10),
    ],
    ids=repr,
)
def test_subclasses_and_unsupported_parameters_take_the_reference_loop(estimator):
    assert_declined(estimator, Task(10, 1))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("case", [*LINEAR_IN_Y, lassos])
def test_a_fit_to_one_input_has_at_most_its_stated_degree(case, seed):
    estimator = case(np.random.default_rng(seed))[0][0]
    degree, batch = polynomial_degree(estimator), draw_batch(np.random.default_rng(seed), n=20)
    values = fit_one(estimator, batch, 0).predict(np.linspace(-1, 1, degree + 2)[:, None])
    assert np.diff(values, degree + 1) == pytest.approx(0, abs=1e-8)


def test_a_subclass_has_no_known_degree():
    assert polynomial_degree(make_pipeline(PolynomialFeatures(2), subclassed(Ridge()))) is None
