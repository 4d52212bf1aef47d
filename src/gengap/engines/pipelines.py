"""Letting any fast engine run the last step of a pipeline."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property

import numpy as np

from gengap.arrays import Estimator, Floats
from gengap.engines.base import Batch, Engine, Predictions, Task
from gengap.engines.enclosing import Enclosing, Opened
from gengap.engines.nesting import parameter_key, split
from gengap.engines.reference import ReferenceLoop
from gengap.engines.steps import Prefix, TrainingSet, is_moderate, quiet_fits
from gengap.engines.subsets import gather, take
from gengap.engines.transforms import batched_width, transform

_ROWS_AT_ONCE = 2**14


class BehindBatchedPrefix(Enclosing):
    """`PolynomialFeatures` and `StandardScaler`, applied to all the sets at once."""

    linear = True

    @classmethod
    def open(cls, estimator: Estimator, task: Task) -> Opened | None:
        transformers, last = split(estimator)
        if not transformers or task.needs_frame or not (width := batched_width(transformers, task.inputs)):
            return None
        return Opened(last, replace(task, inputs=width), parameter_key(transformers))

    @classmethod
    def can_hold(cls, inner: type[Engine]) -> bool:
        return not inner.needs_exact_inputs

    @cached_property
    def _parts(self) -> tuple[list[Estimator], Engine]:
        return split(self.estimators[0])[0], self.inner(self._inner_estimators, self._inner_task)

    def _attempt(self, batch: Batch) -> Predictions | None:
        transformers, last = self._parts
        if not (is_moderate(batch.X) and is_moderate(batch.queries)):
            return None
        with np.errstate(all="ignore"):
            batch = transform(transformers, batch)
        return last.predict(batch) if is_moderate(batch.X) and is_moderate(batch.queries) else None


class BehindAnyPrefix(Enclosing):
    """Other transformers, which scikit-learn fits once to each training set."""

    def __init__(self, estimators: Sequence[Estimator], task: Task) -> None:
        super().__init__(estimators, task)
        self._prefix = Prefix(split(estimators[0])[0])
        self._last_for = cache(self._last_step)

    @classmethod
    def open(cls, estimator: Estimator, task: Task) -> Opened | None:
        transformers, last = split(estimator)
        # The number of columns is a guess until the transformers have run.
        opened = Opened(last, replace(task, needs_frame=False), parameter_key(transformers))
        return opened if transformers else None

    def predict(self, batch: Batch) -> Predictions:
        # The transformers may make any number of columns, so few of their rows are held at once.
        return self._in_chunks(batch, _ROWS_AT_ONCE // (batch.X.shape[1] + batch.queries.shape[1]))

    def _last_step(self, width: int) -> Engine | None:
        task = replace(self._inner_task, inputs=width)
        keys = {self.inner.sharing_key(step, task) for step in self._inner_estimators}
        return self.inner(self._inner_estimators, task) if len(keys) == 1 and None not in keys else None

    def _attempt(self, batch: Batch) -> Predictions:
        by_engine: dict[Engine, list[tuple[int, Floats, Floats]]] = defaultdict(list)
        left = np.ones(len(batch.X), bool)
        with quiet_fits():
            for index in range(len(batch.X)):
                tables = _plain_tables(self._prefix, batch, index)
                if tables and (last := self._last_for(tables[0].shape[1])):
                    by_engine[last].append((index, *tables))
                    left[index] = False
        pieces = []
        for last, found in by_engine.items():
            sets, X, queries = (np.array(column) for column in zip(*found, strict=True))
            pieces.append(
                (sets, last.predict(Batch(X, batch.y[sets], queries, batch.seeds[sets], batch.labels)))
            )
        if len(sets := np.flatnonzero(left)):
            pieces.append((sets, ReferenceLoop(self.estimators, self.task).predict(take(batch, sets))))
        return gather(pieces)


def _plain_tables(prefix: Prefix, batch: Batch, index: int) -> tuple[Floats, Floats] | None:
    """Return a set's transformed inputs and queries, or None unless they are what an engine expects."""
    together = all(step.row_by_row for step in prefix.steps)
    try:
        _, data = prefix.transform(TrainingSet.of(batch, index, together=together))
    except Exception:
        return None  # the real pipeline meets the same error, and records it
    tables = [data.X, *data.asked]
    if not all(is_moderate(table) and table.dtype == np.float64 and table.ndim == 2 for table in tables):
        return None
    if not data.X.size or any(table.shape[1] != data.X.shape[1] for table in tables):
        return None
    train, queries = np.split(np.concatenate(data.asked), [batch.X.shape[1]])
    if train.shape != data.X.shape or len(queries) != batch.queries.shape[1]:
        return None
    # A cross-fitting encoder gives the training rows other values when it predicts than when it fits.
    alike = (np.abs(train - data.X) <= 1e-12 * np.abs(train).max(axis=0)).all()
    return (data.X, queries) if alike else None
