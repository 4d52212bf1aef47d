"""`LogisticRegression` for two classes, by Newton's method on many training sets at once."""

from collections.abc import Hashable

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from gengap.arrays import Array, Estimator, Flags, Floats
from gengap.engines.base import Batch, Engine, Predictions, Task
from gengap.engines.nesting import is_valid
from gengap.engines.parameters import is_plain
from gengap.engines.reference import refit_unsound
from gengap.engines.subsets import chunks

_VALUES_AT_ONCE = 2**16
_MOST_INPUTS = 50  # a step costs their square
_MOST_STEPS = 25
# L-BFGS stops at a slope of `tol`, which is near the optimum only where the curvature is many times that.
_CURVATURE_OVER_TOL = 10
# The iterations that it takes grow with the root of the condition number.
_ITERATIONS_PER_ROOT = 3


class LogisticNewton(Engine):
    """The exact optimum, wherever L-BFGS would have come close to it. Other fits go to scikit-learn."""

    name = "logistic"

    @classmethod
    def sharing_key(cls, estimator: Estimator, task: Task) -> Hashable | None:
        honoured = {"C", "fit_intercept", "tol", "max_iter", "random_state"}
        if task.classes != 2 or task.inputs > _MOST_INPUTS:
            return None
        if not is_plain(estimator, LogisticRegression, honoured) or not is_valid(estimator):
            return None
        is_finished = estimator.tol <= 1e-4 and estimator.max_iter >= 100
        return (estimator.fit_intercept, estimator.tol, estimator.max_iter) if is_finished else None

    def predict(self, batch: Batch) -> Predictions:
        (sets, n, inputs), points = batch.X.shape, batch.queries.shape[1]
        scores = np.empty((len(self.estimators), sets, n + points))
        weights = np.empty((len(self.estimators), sets, inputs + self.estimators[0].fit_intercept))
        sound = np.empty((sets, len(self.estimators)), bool)
        with np.errstate(all="ignore"):
            for where, part in chunks(batch, _VALUES_AT_ONCE // (n * inputs)):
                rows, queries = self._columns(part.X), self._columns(part.queries)
                for setting, estimator in enumerate(self.estimators):
                    found, sound[where, setting] = _optimum(estimator, rows, part.y)
                    weights[setting, where] = found
                    scores[setting, where, :n] = (found[:, None] @ rows)[:, 0]
                    by_block = found.reshape(len(queries), -1, found.shape[1]) @ queries
                    scores[setting, where, n:] = by_block.reshape(len(found), points)
            values: Array = (scores > 0).astype(np.int8)
            if "probabilities" in self.task.extras:
                chance = expit(scores)
                values = np.stack([1 - chance, chance], axis=-1)
        coefficients = list(weights[..., :inputs]) if "coefficients" in self.task.extras else None
        predictions = self.completed(Predictions(values[:, :, :n], values[:, :, n:], {}, coefficients))
        return refit_unsound(self, batch, predictions, sound)

    def _columns(self, table: Floats) -> Floats:
        """Return (sets, weights, rows), with a row of ones for any intercept."""
        ones = np.ones((len(table), int(self.estimators[0].fit_intercept), table.shape[1]))
        return np.concatenate([table.mT, ones], axis=1)


def _optimum(estimator: Estimator, Z: Floats, y: Array) -> tuple[Floats, Flags]:
    """Return weights (sets, p) from Z (sets, p, n), and where the estimator would have found them too."""
    sets, p, n = Z.shape
    penalty = np.full(p, 1 / (estimator.C * n))
    penalty[p - estimator.fit_intercept :] = 0
    weights, sound = np.zeros((sets, p)), np.zeros(sets, bool)
    flattest = _CURVATURE_OVER_TOL * max(estimator.tol, 1e-5)  # below that, its test on the loss stops it
    running = np.flatnonzero((np.abs(Z).max(axis=(1, 2)) < 1e50) & (y.min(axis=1) < y.max(axis=1)))
    for _ in range(_MOST_STEPS):
        rows, current = Z[running], weights[running]
        chance = expit(current[:, None] @ rows)
        slope = ((chance - y[running, None]) @ rows.mT)[:, 0] / n + penalty * current
        curvature = (rows * (chance * (1 - chance) / n)) @ rows.mT + np.diag(penalty)
        # The small addition keeps a singular matrix from stopping the others, and does not move the optimum.
        damping = 1e-12 * (1 + np.einsum("sii->s", curvature))[:, None, None] * np.eye(p)
        step = np.linalg.solve(curvature + damping, slope[..., None])[..., 0]
        weights[running] = current - step
        arrived = np.vecdot(step, slope) < 1e-12
        spectrum = np.linalg.eigvalsh(curvature[arrived])
        iterations = _ITERATIONS_PER_ROOT * np.sqrt(spectrum[:, -1] / spectrum[:, 0])
        sound[running[arrived]] = (spectrum[:, 0] > flattest) & (iterations < estimator.max_iter)
        running = running[~arrived & (np.abs(step).max(axis=1) < 1e6)]
        if not len(running):
            break
    return weights, sound
