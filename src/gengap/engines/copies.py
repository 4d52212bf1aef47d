"""`NoiseInjection` and `Augmentation` around anything that has a fast engine."""

from copy import copy
from dataclasses import replace
from functools import cached_property

import numpy as np

from gengap.arrays import Array, Estimator, Floats
from gengap.engines.base import Batch, Engine, Predictions, Task
from gengap.engines.enclosing import Enclosing, Opened, with_own_rows_asked
from gengap.engines.nesting import is_valid, parameter_key
from gengap.engines.seeding import nested_seeds, salt
from gengap.engines.steps import is_moderate
from gengap.errors import BadInput
from gengap.learners.copies import Augmentation, NoiseInjection


class OnAlteredCopies(Enclosing):
    """Has the wrapper's own code make the copies, with the seeds that the reference loop would give it."""

    @classmethod
    def open(cls, estimator: Estimator, task: Task) -> Opened | None:
        if (
            type(estimator) not in (Augmentation, NoiseInjection)
            or task.needs_frame
            or not is_valid(estimator)
        ):
            return None
        try:
            # Named classes, as a trial, are refused by any wrapper that would alter them.
            rows, _ = _copies(
                estimator, np.zeros((1, task.inputs)), np.array(["" if task.classes else 0.0]), 0
            )
        except (BadInput, TypeError, ValueError):
            return None
        # A wrapper shows neither the coefficients nor the members of what it holds.
        inner_task = replace(task, n_train=task.n_train * len(rows), extras=task.extras & {"probabilities"})
        return Opened(estimator.estimator, inner_task, parameter_key(estimator, ignore={"estimator"}))

    @cached_property
    def _wrapped(self) -> Engine:
        return self.inner(self._inner_estimators, self._inner_task)

    def _attempt(self, batch: Batch) -> Predictions | None:
        if not all(map(is_moderate, (batch.X, batch.y.astype(float), batch.queries))):
            return None
        wrapper, outputs = self.estimators[0], batch.y if self.task.classes else batch.y.astype(float)
        copies = [_copies(wrapper, *one) for one in zip(batch.X, outputs, batch.seeds.tolist(), strict=True)]
        X, y = map(np.stack, zip(*copies, strict=True))
        seeds = nested_seeds(batch.seeds, wrapper.estimator, "/estimator")
        found = self._wrapped.predict(replace(with_own_rows_asked(batch), X=X, y=y, seeds=seeds))
        train, new = np.split(found.new, [self.task.n_train], axis=2)
        return self.completed(Predictions(train, new, found.failures))


def _copies(wrapper: Estimator, X: Floats, y: Array, seed: int) -> tuple[Floats, Array]:
    if type(wrapper) is NoiseInjection:
        wrapper = copy(wrapper)
        wrapper.random_state = seed ^ (salt(wrapper.random_state) or 0)
    rows: tuple[Floats, Array] = wrapper._prepare(X, y)
    return rows
