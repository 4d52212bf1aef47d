import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from gengap import Augmentation, BadInput, NoiseInjection, Polynomial

X, y = np.split(np.random.default_rng(0).normal(size=(12, 3)), [2], axis=1)
y = y[:, 0] + X @ [2, -1]


def test_least_squares_with_input_noise_tends_to_ridge():
    noisy = NoiseInjection(LinearRegression(), input_sd=0.7, copies=20_000, random_state=0).fit(X, y)
    # The sampling error of 240,000 rows is about 0.003.
    assert_allclose(noisy.estimator_.coef_, Ridge(alpha=12 * 0.7**2).fit(X, y).coef_, atol=0.015)


def test_output_noise_gives_a_mean_the_variance_of_all_its_copies():
    noisy = NoiseInjection(DummyRegressor(), output_sd=3, copies=4)
    means = [noisy.set_params(random_state=seed).fit(X, y).predict(X)[0] for seed in range(400)]
    assert np.mean((means - y.mean()) ** 2) == pytest.approx(9 / 48, rel=4 * np.sqrt(2 / 400))


@pytest.mark.parametrize(("output_factor", "absent"), [(1, slice(1, None, 2)), (-1, slice(0, None, 2))])
def test_a_reflection_removes_the_powers_of_the_other_parity(output_factor, absent):
    mirrored = Augmentation(Polynomial(5, basis="monomial"), input_factor=-1, output_factor=output_factor)
    fitted = mirrored.fit(X[:, :1], y).estimator_
    coefficients = np.array([fitted.intercept_, *fitted.coef_])
    assert_allclose(coefficients[absent], 0, atol=1e-9)
    assert np.count_nonzero(coefficients.round(6)) == 3


def test_a_shift_is_repeated_and_wrapped():
    shifted = Augmentation(KNeighborsRegressor(1), input_shift=1, output_shift=10, wrap=[-1, 2], copies=2)
    assert_allclose(shifted.fit([[0.5]], [3]).predict([[0.5], [1.5], [-0.5]]), [3, 13, 23])


def test_a_symmetry_may_reflect_one_input_and_swap_the_classes():
    swapped = Augmentation(KNeighborsClassifier(1), input_factor=[-1, 1], output_factor=-1, output_shift=1)
    assert swapped.fit([[1, 1], [1, -1]], [0, 1]).predict([[-1, 1], [-1, -1]]).tolist() == [1, 0]


@pytest.mark.parametrize(
    ("learner", "key"),
    [
        (NoiseInjection(KNeighborsClassifier(), output_sd=1), "output_sd"),
        (Augmentation(KNeighborsClassifier(), output_factor=-1), "output_factor"),
        (Augmentation(KNeighborsClassifier(), input_shift=[1, 2, 3]), "input_shift"),
        (Augmentation(KNeighborsClassifier(), wrap=[1, 1]), "wrap"),
    ],
)
def test_a_change_that_does_not_fit_the_data_is_refused_by_name(learner, key):
    with pytest.raises(BadInput, match=key):
        learner.fit(X, np.where(y > 0, "yes", "no"))
