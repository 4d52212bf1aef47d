"""What the engines for polynomials and linear models share: chunks that fit the cache, and a way out."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gengap.arrays import Estimator, Flags, Floats
from gengap.engines.base import Batch, Engine, Predictions, Task
from gengap.engines.reference import predict_each_output, refit_unsound
from gengap.engines.subsets import chunks

_VALUES_AT_ONCE = 2**17


class LeastSquaresEngine(Engine):
    """Solves the sets together, and leaves each fit that it cannot vouch for to the real estimator."""

    @property
    @abstractmethod
    def _values_per_set(self) -> int:
        """The size of the largest array that one training set needs, apart from its predictions."""

    @abstractmethod
    def _solve(self, batch: Batch, train: Floats, new: Floats) -> tuple[Flags, Floats | None]:
        """Fill `train` and `new`, of shape (sets, settings, outputs, rows), from y (sets, outputs, n).

        Returns which fits are sound, (sets, settings), and any coefficients, (sets, settings, outputs, p).
        """

    def predict(self, batch: Batch) -> Predictions:
        (sets, n), points = batch.X.shape[:2], batch.queries.shape[1]
        by_output = replace(batch, y=np.ascontiguousarray(batch.y, np.float64).reshape(sets, -1, n))
        shape = (sets, len(self.estimators), by_output.y.shape[1])
        train, new = np.empty((*shape, n)), np.empty((*shape, points))
        at_once = _VALUES_AT_ONCE // max(self._values_per_set, by_output.y[0].size)
        with np.errstate(all="ignore"):
            solved = [
                self._solve(part, train[where], new[where]) for where, part in chunks(by_output, at_once)
            ]

        def settings_first(values: Floats) -> Floats:
            return (values[:, :, 0] if batch.y.ndim == 2 else values).swapaxes(0, 1)

        predictions = Predictions(settings_first(train), settings_first(new))
        if "coefficients" in self.task.extras:
            coefficients = np.concatenate([found for _, found in solved if found is not None])
            predictions = replace(predictions, coefficients=list(settings_first(coefficients)))
        sound = np.concatenate([flags for flags, _ in solved])
        return refit_unsound(self, batch, self.completed(predictions), sound, self._stand_in)

    @staticmethod
    def _stand_in(estimators: Sequence[Estimator], task: Task, batch: Batch) -> Predictions:
        return predict_each_output(estimators, task, batch)
