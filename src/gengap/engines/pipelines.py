"""Letting any fast engine run the last step of a pipeline."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import ClassVar

import numpy as np

from gengap.arrays import Estimator, Floats, Ints
from gengap.engines.base import Batch, Engine, Predictions, Task
from gengap.engines.nesting import parameter_key, split
from gengap.engines.reference import predict_each_output
from gengap.engines.steps import Prefix, TrainingSet, is_moderate, quiet_fits
from gengap.engines.subsets import gather, take, whole_blocks
from gengap.engines.transforms import batched_width, transform

_VALUES_AT_ONCE = 2**20


@cache
def pipeline_engines(engines: tuple[type[Engine], ...]) -> tuple[type[Engine], ...]:
    """Return engines of the same names that take pipelines which end in what these engines take."""
    return tuple(
        type(kind.__name__, (kind,), {"last": last, "name": last.name, "linear": kind.linear and last.linear})
        for kind in (BehindBatchedPrefix, BehindAnyPrefix)
        for last in engines
        if kind is BehindAnyPrefix or not last.needs_exact_inputs
    )


class _BehindPrefix(Engine):
    last: ClassVar[type[Engine]]

    def __init__(self, estimators: Sequence[Estimator], task: Task) -> None:
        super().__init__(estimators, task)
        self._transformers = split(estimators[0])[0]
        self._last_steps = [split(estimator)[1] for estimator in estimators]

    @classmethod
    def sharing_key(cls, estimator: Estimator, task: Task) -> Hashable | None:
        transformers, last = split(estimator)
        if not transformers or (width := cls._width(transformers, task)) is None:
            return None
        key = cls.last.sharing_key(last, replace(task, inputs=width, needs_frame=False))
        return None if key is None else (parameter_key(transformers), key)

    @staticmethod
    def _width(transformers: Sequence[Estimator], task: Task) -> int | None:
        """Return the number of columns to expect after the transformers, or None to decline them."""
        raise NotImplementedError

    def predict(self, batch: Batch) -> Predictions:
        rows = batch.X.shape[1] + batch.queries.shape[1]
        at_once = _VALUES_AT_ONCE // (rows * (self._width(self._transformers, self.task) or 1))
        positions, pieces = np.arange(len(batch.X)), []
        for sets, part in whole_blocks(batch, at_once):
            left = np.ones(len(part.X), bool)
            for which, transformed in self._transform(part):
                task = replace(self.task, inputs=transformed.X.shape[2], needs_frame=False)
                keys = {self.last.sharing_key(step, task) for step in self._last_steps}
                if len(keys) == 1 and None not in keys:
                    pieces.append(
                        (positions[sets][which], self.last(self._last_steps, task).predict(transformed))
                    )
                    left[which] = False
            if left.any():
                rest = take(part, np.flatnonzero(left))
                pieces.append((positions[sets][left], predict_each_output(self.estimators, self.task, rest)))
        return gather(pieces)

    def _transform(self, batch: Batch) -> Iterator[tuple[Ints, Batch]]:
        """Yield the sets that a fast engine can take, with their positions. The real pipeline gets the rest."""
        raise NotImplementedError


class BehindBatchedPrefix(_BehindPrefix):
    """The last step's engine, behind `PolynomialFeatures` and `StandardScaler`."""

    linear = True

    @staticmethod
    def _width(transformers: Sequence[Estimator], task: Task) -> int | None:
        return None if task.needs_frame else batched_width(transformers, task.inputs)

    def _transform(self, batch: Batch) -> Iterator[tuple[Ints, Batch]]:
        with np.errstate(all="ignore"):
            transformed = transform(self._transformers, batch)
        if is_moderate(transformed.X) and is_moderate(transformed.queries):
            yield np.arange(len(batch.X)), transformed
            return
        # Block by block, so that no block's predictions depend on its neighbours.
        if len(batch.queries) > 1:
            for sets, block in whole_blocks(batch, 1):
                yield from ((which + sets.start, found) for which, found in self._transform(block))


class BehindAnyPrefix(_BehindPrefix):
    """The last step's engine, behind transformers that scikit-learn fits once to each training set."""

    @staticmethod
    def _width(transformers: Sequence[Estimator], task: Task) -> int | None:
        return task.inputs

    def _transform(self, batch: Batch) -> Iterator[tuple[Ints, Batch]]:
        prefix = Prefix(self._transformers)
        by_width: dict[int, list[tuple[int, Floats, Floats]]] = defaultdict(list)
        with quiet_fits():
            for index in range(len(batch.X)):
                if tables := _plain_tables(prefix, batch, index):
                    by_width[tables[0].shape[1]].append((index, *tables))
        for found in by_width.values():
            which, X, queries = (np.array(column) for column in zip(*found, strict=True))
            yield which, Batch(X, batch.y[which], queries, batch.seeds[which], batch.labels)


def _plain_tables(prefix: Prefix, batch: Batch, index: int) -> tuple[Floats, Floats] | None:
    """Return a set's transformed inputs and queries, or None unless they are what an engine expects."""
    together = all(step.row_by_row for step in prefix.steps)
    try:
        _, data = prefix.transform(TrainingSet.of(batch, index, together=together))
    except Exception:
        return None  # the real pipeline meets the same error, and records it
    if not all(is_moderate(table) and table.dtype == np.float64 for table in [data.X, *data.asked]):
        return None
    train, queries = np.split(np.concatenate(data.asked), [batch.X.shape[1]])
    # A cross-fitting encoder gives the training rows other values when it predicts than when it fits.
    alike = train.shape == data.X.shape and np.allclose(
        train, data.X, rtol=1e-12, atol=1e-12 * np.abs(train).max(initial=0)
    )
    return (data.X, queries) if alike and train.ndim == 2 and train.size else None
