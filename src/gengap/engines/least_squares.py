"""What the engines for polynomials and linear models share: chunks that fit the cache, and a way out."""

from abc import abstractmethod
from dataclasses import replace

import numpy as np

from gengap.arrays import Flags, Floats
from gengap.engines.base import Batch, Engine, Predictions
from gengap.engines.reference import predict_each_output
from gengap.engines.subsets import take, whole_blocks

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
        chunks = whole_blocks(by_output, _VALUES_AT_ONCE // max(self._values_per_set, by_output.y[0].size))
        with np.errstate(all="ignore"):
            solved = [self._solve(chunk, train[where], new[where]) for where, chunk in chunks]

        def settings_first(values: Floats) -> Floats:
            return (values[:, :, 0] if batch.y.ndim == 2 else values).swapaxes(0, 1)

        predictions = Predictions(settings_first(train), settings_first(new))
        if "coefficients" in self.task.extras:
            coefficients = settings_first(np.concatenate([found for _, found in solved]))
            predictions = replace(predictions, coefficients=list(coefficients))
        sound = np.concatenate([flags for flags, _ in solved])
        sound &= np.isfinite(batch.queries).all(axis=(1, 2)).repeat(batch.block_size)[:, None]
        for setting in np.flatnonzero(~sound.all(axis=0)):
            self._refit(batch, predictions, int(setting), ~sound[:, setting])
        return predictions

    def _refit(self, batch: Batch, predictions: Predictions, setting: int, which: Flags) -> None:
        """Overwrite one setting's predictions for some sets with those of the real estimator."""
        for sets in np.array_split(np.flatnonzero(which), min(batch.block_size, which.sum())):
            real = predict_each_output([self.estimators[setting]], self.task, take(batch, sets))
            predictions.train[setting, sets], predictions.new[setting, sets] = real.train[0], real.new[0]
            predictions.failures.update(
                {(setting, int(sets[i])): why for (_, i), why in real.failures.items()}
            )
            if predictions.coefficients and real.coefficients:
                mine, theirs = predictions.coefficients[setting], real.coefficients[0]
                if mine is not None and theirs is not None:
                    mine[sets] = theirs
