"""Telling when a learner's fits are polynomials, whose errors a few quadrature nodes give exactly."""

from numbers import Integral

from sklearn.dummy import DummyRegressor
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from gengap.arrays import Estimator
from gengap.engines.nesting import is_valid, split
from gengap.learners.polynomial import Polynomial

_TRANSFORMERS = {StandardScaler: 1, PolynomialFeatures: None}
_REGRESSORS = {DummyRegressor: 0, LinearRegression: 1, Ridge: 1, Lasso: 1, Polynomial: None}


def polynomial_degree(estimator: Estimator) -> int | None:
    """Return the degree in x of every fit to one input, or None unless the exact classes make it sure."""
    transformers, last = split(estimator)
    total = 1
    for step, known in [*((step, _TRANSFORMERS) for step in transformers), (last, _REGRESSORS)]:
        if type(step) not in known or not is_valid(step):
            return None
        degree = known[type(step)]
        if degree is None:
            degree = _highest_power(step.degree)
        if degree is None:
            return None
        total *= degree
    return total


def _highest_power(degree: object) -> int | None:
    """Return the top of a degree or of a (lowest, highest) pair, or None if it is neither."""
    match degree:
        case Integral() as top:
            return int(top)
        case [Integral(), Integral() as top]:
            return int(top)
    return None
