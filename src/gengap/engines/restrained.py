"""`GradientDescent` at every epoch and learning rate, and `LinearDropout`'s limit at every share kept."""

from collections.abc import Hashable

import numpy as np

from gengap.arrays import Estimator, Flags, Floats
from gengap.engines.base import Task
from gengap.engines.linear import LinearModels
from gengap.engines.nesting import is_valid
from gengap.engines.ridge_solver import filtered, solve_ridge
from gengap.learners.linear import GradientDescent, LinearDropout, descent_gains


class DescentPath(LinearModels):
    name = "descent"
    linear = True

    @classmethod
    def sharing_key(cls, estimator: Estimator, task: Task) -> Hashable | None:
        if type(estimator) is not GradientDescent or task.classes or not is_valid(estimator):
            return None
        return (estimator.fit_intercept,)

    def _weights(self, Z: Floats, y: Floats) -> tuple[Floats, Flags]:
        epochs, rates = np.array([[[one.epochs], [one.learning_rate]] for one in self.estimators]).swapaxes(
            0, 1
        )
        left, singular, right = np.linalg.svd(Z.mT, full_matrices=False)
        gains = descent_gains(singular[:, None], Z.shape[2], epochs, rates)
        return filtered(y @ left, gains, right), np.ones(gains.shape[:2], bool)


class DropoutLimit(LinearModels):
    """With every mask, dropout is ridge on columns of unit length."""

    name = "ridge"
    linear = True

    @classmethod
    def sharing_key(cls, estimator: Estimator, task: Task) -> Hashable | None:
        if type(estimator) is not LinearDropout or task.classes or not is_valid(estimator):
            return None
        # Unpenalised and with too few rows, it takes the least norm, which the lengths would change.
        is_unique = estimator.keep < 1 or task.inputs < task.n_train
        return (estimator.fit_intercept,) if estimator.masks is None and is_unique else None

    def _weights(self, Z: Floats, y: Floats) -> tuple[Floats, Flags]:
        lengths = np.sqrt(np.vecdot(Z, Z))
        lengths = np.where(lengths > 0, lengths, lengths.max(axis=1, keepdims=True, initial=1e-300))
        alphas = np.array([(1 - estimator.keep) / estimator.keep for estimator in self.estimators])
        weights, sound = solve_ridge(Z / lengths[..., None], y, alphas, centred=self._has_intercept)
        # The estimator's solver drops a column that is far shorter than the others.
        are_alike = lengths.min(axis=1) > 1e-6 * lengths.max(axis=1)
        return weights / lengths[:, None, None], sound & are_alike[:, None]
