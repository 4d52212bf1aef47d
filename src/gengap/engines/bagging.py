"""`BaggingRegressor` around anything that has a fast engine: every member is one more training set."""

from collections.abc import Sequence
from dataclasses import replace
from numbers import Integral

import numpy as np
from sklearn.ensemble import BaggingRegressor
from sklearn.tree import DecisionTreeRegressor

from gengap.arrays import Estimator, Floats, Ints
from gengap.engines.base import Batch, Predictions, Task
from gengap.engines.enclosing import VALUES_AT_ONCE, Enclosing, Opened, with_own_rows_asked
from gengap.engines.nesting import is_valid, parameter_key
from gengap.engines.parameters import is_plain
from gengap.engines.seeding import salt
from gengap.engines.steps import is_moderate
from gengap.engines.subsets import runs

_HONOURED = {"estimator", "n_estimators", "max_samples", "bootstrap", "n_jobs", "random_state"}


class Bagged(Enclosing):
    """A smaller ensemble is the start of a larger one."""

    def __init__(self, estimators: Sequence[Estimator], task: Task) -> None:
        super().__init__(estimators, task)
        keys = [parameter_key(member) for member in self._inner_estimators]
        distinct = dict(zip(keys, self._inner_estimators, strict=True))
        self._members = self.inner(list(distinct.values()), self._inner_task)
        self._kinds = np.array([list(distinct).index(key) for key in keys])  # of each setting's members
        self._sizes = np.array([estimator.n_estimators for estimator in estimators])

    @classmethod
    def open(cls, estimator: Estimator, task: Task) -> Opened | None:
        if task.classes or task.needs_frame or not is_plain(estimator, BaggingRegressor, _HONOURED):
            return None
        if not is_valid(estimator) or estimator.n_jobs == 0:
            return None
        member = DecisionTreeRegressor() if estimator.estimator is None else estimator.estimator
        share = 1.0 if estimator.max_samples is None else estimator.max_samples
        rows = int(share) if isinstance(share, Integral) else max(int(share * task.n_train), 1)
        if _tells_weights_from_repeats(member) or (rows > task.n_train and not estimator.bootstrap):
            return None
        key = rows, estimator.bootstrap, salt(estimator.random_state)
        return Opened(member, replace(task, n_train=rows, extras=frozenset()), key)

    def _values_per_member(self, batch: Batch) -> int:
        rows = self._inner_task.n_train + batch.X.shape[1] + batch.queries.shape[1]
        return int(rows * (self.task.inputs + len(self._members.estimators)))

    def _values_per_set(self, batch: Batch) -> int:
        return self._values_per_member(batch) * int(self._sizes.max())

    def _attempt(self, batch: Batch) -> Predictions | None:
        if not all(map(is_moderate, (batch.X, batch.y.astype(float), batch.queries))):
            return None
        batch, (sets, n), largest = with_own_rows_asked(batch), batch.y.shape, int(self._sizes.max())
        seeds = batch.seeds ^ (salt(self.estimators[0].random_state) or 0)
        generators = [np.random.default_rng(seed) for seed in seeds]
        values = np.empty((len(self._sizes), sets, batch.queries.shape[1]))
        total, kept = np.zeros(1), []
        failures: dict[tuple[int, int], str] = {}
        for run in runs(largest, VALUES_AT_ONCE // self._values_per_member(batch)):
            count = run.stop - run.start
            found = self._members.predict(self._resampled(batch, generators, count))
            said = found.new.reshape(-1, sets, count, values.shape[2])
            for member in range(count):
                total = total + said[:, :, member]
                if (complete := self._sizes == run.start + member + 1).any():
                    values[complete] = total[self._kinds[complete]] / (run.start + member + 1)
            for (kind, index), reason in found.failures.items():
                spoilt = (self._kinds == kind) & (self._sizes > run.start + index % count)
                failures |= {(int(setting), index // count): reason for setting in np.flatnonzero(spoilt)}
            if "members" in self.task.extras:
                kept.append(said[..., n:])
        members = self._by_setting(np.concatenate(kept, axis=2)) if kept else None
        return self.completed(Predictions(values[..., :n], values[..., n:], failures, members=members))

    def _resampled(self, batch: Batch, generators: Sequence[np.random.Generator], count: int) -> Batch:
        """Return the next `count` members of every set, which becomes a block."""
        (sets, n), size = batch.y.shape, self._inner_task.n_train
        bootstrap = self.estimators[0].bootstrap
        # One row of draws for each member, so that a member does not depend on how many follow it.
        draws = np.stack([rng.random((count, 1 + (size if bootstrap else n))) for rng in generators])
        rows: Ints = (
            (draws[..., 1:] * n).astype(np.int64) if bootstrap else draws[..., 1:].argsort()[..., :size]
        )
        rows = (rows + n * np.arange(sets)[:, None, None]).reshape(-1, size)
        X, y = batch.X.reshape(sets * n, -1).take(rows, axis=0), batch.y.take(rows)
        return Batch(X, y, batch.queries, (draws[..., 0].ravel() * 2**32).astype(np.int64))

    def _by_setting(self, members: Floats) -> list[Floats | None]:
        return [members[kind, :, :size] for kind, size in zip(self._kinds, self._sizes, strict=True)]


def _tells_weights_from_repeats(member: Estimator) -> bool:
    """scikit-learn weights the rows of a member that takes weights, where this engine repeats them."""
    counts_rows = getattr(member, "min_samples_leaf", 1), getattr(member, "min_samples_split", 2)
    is_default = counts_rows == (1, 2) and all(isinstance(count, Integral) for count in counts_rows)
    return not is_default or hasattr(member, "n_estimators")
