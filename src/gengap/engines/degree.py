"""Telling when a learner's fits are polynomials, whose errors a few quadrature nodes give exactly."""

from collections.abc import Mapping
from math import prod
from numbers import Integral

from sklearn.dummy import DummyRegressor
from sklearn.ensemble import BaggingRegressor
from sklearn.linear_model import ElasticNet, Lasso, LinearRegression, Ridge
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from gengap.arrays import Estimator
from gengap.engines.nesting import is_valid, split
from gengap.learners.copies import Augmentation, NoiseInjection
from gengap.learners.linear import GradientDescent, LinearDropout
from gengap.learners.polynomial import Polynomial

_TRANSFORMERS = {StandardScaler: 1, PolynomialFeatures: None}
_REGRESSORS = {DummyRegressor: 0, Polynomial: None} | dict.fromkeys(
    [LinearRegression, Ridge, Lasso, ElasticNet, GradientDescent, LinearDropout], 1
)
# These predict what their `estimator` does, or an average of that.
_WRAPPERS = (Augmentation, BaggingRegressor, NoiseInjection)


def polynomial_degree(estimator: Estimator) -> int | None:
    """Return the degree in x of every fit to one input, or None unless the exact classes make it sure."""
    transformers, last = split(estimator)
    degrees = [_degree(step, _TRANSFORMERS) for step in transformers]
    degrees.append(
        polynomial_degree(last.estimator) if type(last) in _WRAPPERS else _degree(last, _REGRESSORS)
    )
    return None if None in degrees else prod(degree or 0 for degree in degrees)


def _degree(step: Estimator, known: Mapping[type, int | None]) -> int | None:
    if type(step) not in known or not is_valid(step):
        return None
    return _highest_power(step.degree) if known[type(step)] is None else known[type(step)]


def _highest_power(degree: object) -> int | None:
    """Return the top of a degree or of a (lowest, highest) pair, or None if it is neither."""
    match degree:
        case Integral() as top:
            return int(top)
        case [Integral(), Integral() as top]:
            return int(top)
    return None
