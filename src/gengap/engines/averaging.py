"""What neighbours, trees and forests share: each predicts an average of outputs, or a vote among them."""

from abc import abstractmethod
from dataclasses import replace

import numpy as np

from gengap.arrays import Array, Flags, Floats, Ints
from gengap.engines.base import Batch, Engine, Predictions
from gengap.engines.reference import ReferenceLoop
from gengap.engines.steps import is_moderate
from gengap.engines.subsets import gather, take


class AveragingEngine(Engine):
    """Gives the real estimator every set with a missing or huge value, and a subclass the others."""

    @abstractmethod
    def _fill(self, batch: Batch, values: Array) -> Predictions:
        """Fill `values` (settings, sets, n + points), and return `_predictions` of it."""

    def predict(self, batch: Batch) -> Predictions:
        suitable = self._suitable(batch)
        if suitable.all():
            return self._predict_suitable(batch)
        real = ReferenceLoop(self.estimators, self.task).predict
        ways = [(np.flatnonzero(suitable), self._predict_suitable), (np.flatnonzero(~suitable), real)]
        pieces = [(sets, predict(take(batch, sets))) for sets, predict in ways if len(sets)]
        return gather(pieces)

    @property
    def _gives_probabilities(self) -> bool:
        return bool(self.task.classes) and "probabilities" in self.task.extras

    def _suitable(self, batch: Batch) -> Flags:
        """Return which sets the subclass takes. Each answer depends on that set alone."""
        y = batch.y.astype(float, copy=False)
        return _moderate(batch.X) & _moderate(y) & _moderate(batch.queries).repeat(batch.block_size)

    def _predict_suitable(self, batch: Batch) -> Predictions:
        shape = (len(self.estimators), len(batch.X), batch.X.shape[1] + batch.queries.shape[1])
        if self._gives_probabilities:
            return self._fill(batch, np.empty((*shape, self.task.classes)))
        return self._fill(
            batch, np.empty(shape, code_type(self.task.classes) if self.task.classes else float)
        )

    def _predictions(self, values: Array) -> Predictions:
        train, new = np.split(values, [self.task.n_train], axis=2)
        absent = {name: [None] * len(values) for name in self.task.extras - {"probabilities"}}
        return replace(Predictions(train, new), **absent)  # type: ignore[arg-type]


def code_type(classes: int) -> type[np.signedinteger]:
    return np.int8 if classes < 2**7 else np.int64


def asked_points(batch: Batch, sets: slice, dtype: type[np.floating] = np.float64) -> Floats:
    """Return these sets' own inputs followed by their queries, with shape (sets, n + points, inputs)."""
    blocks: Ints = np.arange(*sets.indices(len(batch.X))) // batch.block_size
    return np.concatenate([batch.X[sets], batch.queries[blocks]], axis=1, dtype=dtype)


def first_largest(votes: Array) -> Array:
    """Return `argmax` along the first axis, which numpy itself is slow to do over a few classes."""
    most, winners = votes[0], np.zeros(votes.shape[1:], code_type(len(votes)))
    for code, count in enumerate(votes[1:], 1):
        np.maximum(winners, (count > most) * winners.dtype.type(code), out=winners)
        most = np.maximum(most, count)
    return winners


def _moderate(stack: Floats) -> Flags:
    if is_moderate(stack):
        return np.ones(len(stack), bool)
    return np.array([is_moderate(table) for table in stack])
