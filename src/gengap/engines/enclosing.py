"""Engines for an estimator that holds another, which a fast engine of its own then fits."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cache
from typing import ClassVar, NamedTuple

import numpy as np

from gengap.arrays import Estimator
from gengap.engines.base import Batch, Engine, Predictions, Task
from gengap.engines.reference import predict_each_output
from gengap.engines.subsets import chunks, gather

VALUES_AT_ONCE = 2**20


class Opened(NamedTuple):
    estimator: Estimator  # the one inside
    task: Task  # as that one meets it
    key: Hashable  # equal for settings that hand it the same data


class Enclosing(Engine):
    """Makes the data that the inner estimator would be given. `around` supplies the inner engine."""

    inner: ClassVar[type[Engine]]

    def __init__(self, estimators: Sequence[Estimator], task: Task) -> None:
        super().__init__(estimators, task)
        opened = [found for estimator in estimators if (found := self.open(estimator, task))]
        self._inner_estimators = [found.estimator for found in opened]
        self._inner_task = opened[0].task

    @classmethod
    @abstractmethod
    def open(cls, estimator: Estimator, task: Task) -> Opened | None:
        """Return what is inside, or None to decline the estimator."""

    @classmethod
    def can_hold(cls, inner: type[Engine]) -> bool:
        return True

    @classmethod
    def sharing_key(cls, estimator: Estimator, task: Task) -> Hashable | None:
        opened = cls.open(estimator, task)
        if opened is None or (key := cls.inner.sharing_key(opened.estimator, opened.task)) is None:
            return None
        return opened.key, key

    @abstractmethod
    def _attempt(self, batch: Batch) -> Predictions | None:
        """Return the predictions, or None if any of the data need the real estimator."""

    def _values_per_set(self, batch: Batch) -> int:
        rows = self._inner_task.n_train + batch.X.shape[1] + batch.queries.shape[1]
        return int(rows * self._inner_task.inputs)

    def predict(self, batch: Batch) -> Predictions:
        return self._in_chunks(batch, VALUES_AT_ONCE // self._values_per_set(batch))

    def _in_chunks(self, batch: Batch, at_most: int) -> Predictions:
        positions = np.arange(len(batch.X))
        return gather([(positions[sets], self._predict_chunk(part)) for sets, part in chunks(batch, at_most)])

    def _predict_chunk(self, batch: Batch) -> Predictions:
        if (found := self._attempt(batch)) is not None:
            return found
        if len(batch.queries) > 1:  # block by block, so that no block's predictions depend on its neighbours
            return self._in_chunks(batch, batch.block_size)
        return predict_each_output(self.estimators, self.task, batch)


@cache
def around(outer: type[Enclosing], inner: type[Engine]) -> type[Engine]:
    """Return the engine that joins the two. It goes by the inner one's name."""
    attributes = {
        "inner": inner,
        "name": inner.name,
        "linear": outer.linear and inner.linear,
        "needs_exact_inputs": inner.needs_exact_inputs,
    }
    return type(f"{outer.__name__}[{inner.__name__}]", (outer,), attributes)


def with_own_rows_asked(batch: Batch) -> Batch:
    """Return each set as a block of its own, whose queries begin with the set's inputs."""
    queries = np.concatenate([batch.X, batch.queries.repeat(batch.block_size, axis=0)], axis=1)
    return replace(batch, queries=queries)
