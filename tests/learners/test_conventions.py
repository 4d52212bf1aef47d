import doctest
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.utils.estimator_checks import check_estimator

import gengap

GENERAL = [
    gengap.Augmentation(Ridge()),
    gengap.GradientDescent(learning_rate=1e-5, epochs=10**6),
    gengap.LinearDropout(keep=0.9, masks=5),
    gengap.Memoriser(Ridge()),
    gengap.Memoriser(LogisticRegression()),
    gengap.Network(8, epochs=50, learning_rate=0.05),
    gengap.NoiseInjection(Ridge(), input_sd=0.01, copies=2),
    gengap.NoiseInjection(LogisticRegression(), input_sd=0.01, copies=2),
]
ALL = [*GENERAL, gengap.Spline()]
X, y = np.linspace(-1, 1, 6)[:, None], np.array([0.0, 1, 0, 1, 1, 1])


def name(estimator):
    return type(estimator).__name__


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("estimator", GENERAL, ids=name)
def test_learners_pass_scikit_learns_checks(estimator):
    check_estimator(estimator)


@pytest.mark.parametrize("module", sorted({type(estimator).__module__ for estimator in ALL}))
def test_examples_in_docstrings_are_true(module):
    failed, tried = doctest.testmod(sys.modules[module])
    assert tried and not failed


@pytest.mark.parametrize("estimator", ALL, ids=name)
def test_skipping_checks_on_plain_arrays_lets_nothing_bad_through(estimator):
    with pytest.raises(NotFittedError):
        clone(estimator).predict(X)
    for bad in [(X * np.nan, y), (X, y + np.inf), (X, y[1:]), (X[:0], y[:0]), (X[:, 0], y)]:
        with pytest.raises(ValueError):
            clone(estimator).fit(*bad)
    for bad in [X * np.nan, np.hstack([X, X]), X[:, 0]]:
        with pytest.raises(ValueError):
            clone(estimator).fit(X, y).predict(bad)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("estimator", ALL, ids=name)
def test_a_frame_and_an_array_give_the_same_fit(estimator):
    estimator, frame = clone(estimator), pd.DataFrame(X, columns=["x"])
    if "random_state" in estimator.get_params():
        estimator.set_params(random_state=0)
    assert_array_equal(estimator.fit(frame, y).predict(frame), estimator.fit(X, y).predict(X))
