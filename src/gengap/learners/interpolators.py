"""Learners that reproduce their training outputs, and so have no training error."""

from numbers import Integral
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import make_interp_spline
from sklearn.base import BaseEstimator, RegressorMixin, is_classifier
from sklearn.utils._param_validation import Interval
from sklearn.utils.metaestimators import available_if

from gengap.arrays import Array, Estimator, Floats
from gengap.errors import BadInput
from gengap.learners.checks import checked_inputs, checked_training_set
from gengap.learners.wrapper import Wrapper, has_probabilities


class Memoriser(Wrapper):
    """Recalls the output at every training input, and asks another learner everywhere else.

    Where training inputs are equal it recalls their mean output, or their commonest class (the first,
    in a tie).

    Parameters
    ----------
    estimator : regressor or classifier

    Examples
    --------
    >>> from sklearn.dummy import DummyRegressor
    >>> Memoriser(DummyRegressor()).fit([[0], [1]], [2, 4]).predict([[0], [0.5], [1]])
    array([2., 3., 4.])
    """

    def __init__(self, estimator: Estimator) -> None:
        self.estimator = estimator

    def _prepare(self, X: Floats, y: Array) -> tuple[Floats, Array]:
        outputs = y[:, None] == np.unique(y) if is_classifier(self) else y
        self.keys_, self.memories_ = _mean_by_key(_row_keys(X), outputs)
        return X, y

    def predict(self, X: ArrayLike) -> Array:
        """Return a value or a class for each row."""
        X = checked_inputs(self, X)
        if is_classifier(self):
            return self._recall(X, self.classes_[self.memories_.argmax(axis=1)], self.estimator_.predict(X))
        return self._recall(X, self.memories_, self.estimator_.predict(X))

    @available_if(has_probabilities)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return the probability of each class: at a training input, its share of the rows there."""
        X = checked_inputs(self, X)
        return self._recall(X, self.memories_, self.estimator_.predict_proba(X))

    def _recall(self, X: Floats, memories: Array, guesses: Array) -> Array:
        keys = _row_keys(X)
        nearest = np.searchsorted(self.keys_[:-1], keys)
        return np.where(self.keys_[nearest] == keys, memories[nearest].T, guesses.T).T


class Spline(RegressorMixin, BaseEstimator):
    """A spline through every training point, for one input. Equal inputs get their mean output.

    Parameters
    ----------
    degree : int, default=3
        1 joins the points with straight lines. It is lowered where there are too few points.
    extrapolate : bool, default=False
        Continue the end pieces past the training inputs, instead of staying level there.

    Examples
    --------
    >>> Spline(degree=1).fit([[0], [1], [2]], [0, 2, 1]).predict([[0.5], [1], [9]])
    array([1., 2., 1.])
    """

    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {
        "degree": [Interval(Integral, 1, None, closed="left")],
        "extrapolate": ["boolean"],
    }

    def __init__(self, degree: int = 3, *, extrapolate: bool = False) -> None:
        self.degree = degree
        self.extrapolate = extrapolate

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Solve for the spline, with scipy's not-a-knot ends."""
        X, y = checked_training_set(self, X, y)
        if X.shape[1] != 1:
            raise BadInput(f"Spline takes one input, not {X.shape[1]}. Memoriser takes any number.")
        x, means = _mean_by_key(X[:, 0], y)
        self.range_ = x[0], x[-1]
        self.spline_ = make_interp_spline(x, means, k=min(self.degree, len(x) - 1))
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """Return the spline's value for each row."""
        x = checked_inputs(self, X)[:, 0]
        return np.asarray(self.spline_(x if self.extrapolate else x.clip(*self.range_)))


def _row_keys(X: Floats) -> Array:
    """Return each row as one sortable item. Adding 0 turns −0 into 0, whose bytes differ."""
    return np.ascontiguousarray(X + 0.0).view(f"V{X.itemsize * X.shape[1]}")[:, 0]


def _mean_by_key(keys: Array, outputs: Array) -> tuple[Array, Floats]:
    """Return the distinct keys in order, and the mean of the outputs (rows, ...) for each."""
    distinct, position, counts = np.unique(keys, return_inverse=True, return_counts=True)
    sums = np.zeros((len(distinct), *outputs.shape[1:]))
    np.add.at(sums, position, outputs)
    return distinct, (sums.T / counts).T
