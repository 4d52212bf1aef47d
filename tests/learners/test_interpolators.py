import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.linear_model import LinearRegression

from gengap import BadInput, Memoriser, Spline


@pytest.mark.parametrize("inputs", [1, 2, 5])
def test_memoriser_is_exact_on_training_inputs_and_its_learner_elsewhere(inputs):
    rng = np.random.default_rng(inputs)
    X, y = np.asfortranarray(rng.normal(size=(20, inputs))), rng.normal(size=20)
    new = np.vstack([rng.normal(size=(200, inputs)), np.nextafter(X, np.inf)])
    fitted = Memoriser(LinearRegression()).fit(X, y)
    assert_array_equal(fitted.predict(X), y)
    assert_allclose(fitted.predict(new), LinearRegression().fit(X, y).predict(new))


def test_memoriser_averages_equal_inputs_whatever_the_sign_of_zero():
    fitted = Memoriser(DummyRegressor()).fit([[0.0], [-0.0], [1]], [1, 2, 9])
    assert_array_equal(fitted.predict([[-0.0], [0.0], [2]]), [1.5, 1.5, 4])


def test_memoriser_recalls_the_commonest_class_and_the_shares():
    fitted = Memoriser(DummyClassifier()).fit([[0], [0], [0], [1], [2]], ["ox", "ox", "bee", "bee", "bee"])
    assert fitted.predict([[0], [1], [7]]).tolist() == ["ox", "bee", "bee"]
    assert_allclose(fitted.predict_proba([[0], [1], [7]]), [[1 / 3, 2 / 3], [1, 0], [0.6, 0.4]])


@pytest.mark.parametrize("degree", [1, 2, 3, 5])
@pytest.mark.parametrize("n", [1, 2, 3, 15])
def test_spline_passes_through_every_point_and_stays_level_outside(degree, n):
    x, y = np.random.default_rng(n).uniform(-1, 1, (2, n))
    fitted = Spline(degree).fit(x[:, None], y)
    assert_allclose(fitted.predict(x[:, None]), y, atol=1e-8)
    assert_allclose(fitted.predict([[-5], [5]]), y[[x.argmin(), x.argmax()]], atol=1e-8)


def test_extrapolating_cubic_spline_reproduces_a_cubic():
    x = np.array([3.0, 0, 1, 1, -2, 5])
    assert_allclose(Spline(extrapolate=True).fit(x[:, None], x**3).predict([[2], [10]]), [8, 1000])


def test_spline_refuses_two_inputs():
    with pytest.raises(BadInput, match="one input"):
        Spline().fit(np.eye(2), [0, 1])
