import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from gengap import GradientDescent, LinearDropout


def draw(n, inputs):
    rng = np.random.default_rng([n, inputs])
    X = rng.normal(1, rng.uniform(0.3, 2, inputs), (n, inputs))
    return X, X.sum(axis=1) + rng.normal(size=n)


@pytest.mark.parametrize(("n", "inputs"), [(1, 1), (20, 3), (5, 9)])
@pytest.mark.parametrize(("epochs", "rate"), [(0, 0.1), (1, 0.1), (300, 0.02), (4, 1.5)])
def test_gradient_descent_equals_its_steps_taken_one_by_one(n, inputs, epochs, rate):
    X, y = draw(n, inputs)
    X = np.hstack([X, X[:, :1], np.zeros((n, 1))])
    slopes = np.zeros(inputs + 2)
    for _ in range(epochs):
        slopes -= rate * X.T @ (X @ slopes - y) / n
    fitted = GradientDescent(epochs, learning_rate=rate, fit_intercept=False).fit(X, y)
    assert_allclose(fitted.coef_, slopes, rtol=1e-9, atol=1e-9)


@pytest.mark.parametrize("learner", [GradientDescent(10**6), LinearDropout(keep=1)])
def test_without_restraint_the_fit_is_least_squares(learner):
    X, y = draw(20, 3)
    assert_allclose(learner.fit(X, y).predict(X), LinearRegression().fit(X, y).predict(X))


def test_overshooting_steps_have_negative_degrees_of_freedom():
    X = np.array([[-1.0], [1], [-1], [1]])
    smoother = [GradientDescent(2, learning_rate=3).fit(X, y).predict(X) for y in np.eye(4)]
    # One for the intercept, and 1 − (1 − 3)² for the slope.
    assert np.trace(smoother) == pytest.approx(-2)


@pytest.mark.parametrize("keep", [0.3, 0.8])
def test_dropout_tends_to_ridge_on_standardised_inputs_as_the_masks_grow(keep):
    X, y = draw(10, 3)
    ridge = make_pipeline(StandardScaler(), Ridge(alpha=10 * (1 - keep) / keep)).fit(X, y).predict(X)
    assert_allclose(LinearDropout(keep, masks=None).fit(X, y).predict(X), ridge)

    def distance(masks):
        fits = (LinearDropout(keep, masks=masks, random_state=seed).fit(X, y) for seed in range(40))
        return np.sqrt(np.mean([(fitted.predict(X) - ridge) ** 2 for fitted in fits]))

    # Monte Carlo error falls as 1/√masks, which it could not do about any other limit.
    assert 7 < distance(20) / distance(2000) < 14


def test_dropout_without_an_intercept_penalises_the_raw_sums_of_squares():
    X, y = draw(10, 3)
    expected = np.linalg.solve(X.T @ X + 0.25 * np.diag(np.diag(X.T @ X)), X.T @ y)
    assert_allclose(LinearDropout(0.8, masks=None, fit_intercept=False).fit(X, y).coef_, expected)
