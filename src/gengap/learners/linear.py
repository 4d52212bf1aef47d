"""Linear models that are restrained by how they are trained, not by a penalty."""

from numbers import Integral, Real
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils._param_validation import Interval

from gengap.arrays import Floats
from gengap.learners.checks import checked_inputs, checked_training_set, draw_seed


class _CentredLinear(RegressorMixin, BaseEstimator):
    """A linear model through the means of its training set, whose slopes `_slopes` finds."""

    fit_intercept: bool

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Find `coef_` and `intercept_`."""
        X, y = checked_training_set(self, X, y)
        x_centre, y_centre = (X.mean(axis=0), y.mean()) if self.fit_intercept else (np.zeros(X.shape[1]), 0.0)
        self.coef_ = self._slopes(X - x_centre, y - y_centre)
        self.intercept_ = y_centre - x_centre @ self.coef_
        return self

    def _slopes(self, X: Floats, y: Floats) -> Floats:
        raise NotImplementedError

    def predict(self, X: ArrayLike) -> Floats:
        """Return the model's value for each row."""
        return np.asarray(checked_inputs(self, X) @ self.coef_ + self.intercept_)


class GradientDescent(_CentredLinear):
    """A linear model after some steps of gradient descent on half the mean squared error, from zero.

    It tracks ridge with alpha = n / (learning_rate · epochs). The steps are summed in closed form, so
    a million cost no more than one.

    A learning rate above 2 / (the largest eigenvalue of XᵀX / n) overshoots. After an even number of
    epochs such a fit moves *against* its training outputs: its covariance with the noise can be negative.

    Parameters
    ----------
    epochs : int, default=100
    learning_rate : float, default=0.1
    fit_intercept : bool, default=True
        Centre the inputs and the output first.

    Examples
    --------
    >>> GradientDescent(epochs=2, learning_rate=0.5).fit([[-1], [1]], [-1, 1]).coef_
    array([0.75])
    """

    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {
        "epochs": [Interval(Integral, 0, None, closed="left")],
        "learning_rate": [Interval(Real, 0, None, closed="neither")],
        "fit_intercept": ["boolean"],
    }

    def __init__(self, epochs: int = 100, *, learning_rate: float = 0.1, fit_intercept: bool = True) -> None:
        self.epochs = epochs
        self.learning_rate = learning_rate
        self.fit_intercept = fit_intercept

    def _slopes(self, X: Floats, y: Floats) -> Floats:
        left, singular, right = linalg.svd(X, full_matrices=False)
        gains = descent_gains(singular, len(X), self.epochs, self.learning_rate)
        return np.asarray((y @ left * gains) @ right)


def descent_gains(singular: Floats, n: int, epochs: ArrayLike, learning_rate: ArrayLike) -> Floats:
    """Return what stands for 1 / singular value in least squares. The arguments broadcast."""
    # Along each singular direction, an epoch covers this share of the way left to least squares.
    step = np.multiply(learning_rate, singular**2 / n)
    # For a small step, 1 − step would round it away.
    slowly = -np.expm1(np.multiply(epochs, np.log1p(-np.minimum(step, 0.5))))
    covered = np.where(step < 0.5, slowly, 1 - np.power(1 - step, epochs))
    return np.asarray(np.divide(covered, singular, out=np.zeros_like(covered), where=singular > 0))


class LinearDropout(_CentredLinear):
    """Least squares over copies of the training set, in each of which inputs are dropped at random.

    As the masks grow it tends to ridge with the penalty (1 − keep) / keep · diag(XᵀX).

    Parameters
    ----------
    keep : float, default=0.5
        The chance that an entry of X is kept. Those kept are divided by it.
    masks : int or None, default=100
        How many copies to draw. None gives the limit: that ridge itself.
    fit_intercept : bool, default=True
        Centre the inputs and the output first, so that a dropped input takes its mean.
    random_state : int, RandomState or None, default=None

    Examples
    --------
    >>> LinearDropout(keep=0.8, masks=10_000, random_state=0).fit([[-1], [1]], [-1, 1]).coef_.round(1)
    array([0.8])
    """

    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {
        "keep": [Interval(Real, 0, 1, closed="right")],
        "masks": [Interval(Integral, 1, None, closed="left"), None],
        "fit_intercept": ["boolean"],
        "random_state": ["random_state"],
    }

    def __init__(
        self,
        keep: float = 0.5,
        *,
        masks: int | None = 100,
        fit_intercept: bool = True,
        random_state: Any = None,
    ) -> None:
        self.keep = keep
        self.masks = masks
        self.fit_intercept = fit_intercept
        self.random_state = random_state

    def _slopes(self, X: Floats, y: Floats) -> Floats:
        if self.masks is None:
            penalty = (1 - self.keep) / self.keep * np.square(X).sum(axis=0)
            rows, outputs = np.vstack([X, np.diag(np.sqrt(penalty))]), np.pad(y, (0, X.shape[1]))
        else:
            generator = np.random.default_rng(draw_seed(self.random_state))
            kept = generator.random((self.masks, *X.shape)) < self.keep
            rows, outputs = (kept * (X / self.keep)).reshape(-1, X.shape[1]), np.tile(y, self.masks)
        # scipy refuses values that have overflowed, on which numpy's solver never returns.
        return np.asarray(linalg.lstsq(rows, outputs, cond=np.finfo(float).eps * max(rows.shape))[0], float)
