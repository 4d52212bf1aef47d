"""A real table, cut into disjoint training sets and a rotating test fold."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from gengap.arrays import Estimator, Floats, Ints
from gengap.sources.base import BLOCK_SIZE, Points, Source, TrainingSets
from gengap.study.cells import Setting
from gengap.study.data import TableData
from gengap.study.fields import Mistake
from gengap.study.schema import Study
from gengap.tables.dataset import load_dataset

FOLDS = 5
FEWEST_FOLDS = 3
DEFAULT_RESHUFFLES = 3
DEFAULT_TEST_ROWS = 20_000


class TableSource(Source):
    """A block is one fold of one shuffle: that fold is the test set, and the others give the training sets."""

    independent_blocks = False

    def __init__(self, study: Study, family: str = "") -> None:
        super().__init__(study, family)
        assert isinstance(study.data, TableData)
        self._data = data = study.data
        self.dataset = load_dataset(
            data.table if isinstance(data.table, pd.DataFrame) else study.folder / str(data.table),
            **data.model_dump(include={"target", "features", "drop", "group", "task", "categorical"}),
            **data.reading_options,
        )
        self.inputs = list(self.dataset.inputs)
        self.frame = self.dataset.frame
        self.labels = None if self.dataset.labels is None else np.array(self.dataset.labels)
        self._rows = len(self.dataset.y)
        self._group_sizes = np.bincount(self.dataset.groups)
        # A fold or a training set ends at a group's end, which can cost this many rows.
        self._slack = int(self._group_sizes.max()) - 1
        self._folds = min(FOLDS, self._rows // (self._slack + 1))
        if self._folds < FEWEST_FOLDS:
            raise Mistake(
                "data.group",
                f"{self._slack + 1} of {self._rows} rows belong together, so too few can be held out. "
                "Use a column with more, smaller groups.",
            )
        self._largest_fold = -(-self._rows // self._folds) + self._slack
        self.largest_size = self._rows - self._largest_fold
        # The most rows of which two disjoint training sets can be had.
        self.largest_decomposed_size = max((self.largest_size - self._slack) // 2, 1)
        self._shuffle = lru_cache(maxsize=1)(self._shuffled)

    def sizes(self) -> list[int]:
        if self.study.n_train is None:
            half = self.largest_decomposed_size
            return sorted(
                {n for n in (half // 8, half // 4, half // 2) if n >= 10} | {half, self.largest_size}
            )
        if (largest := max(self.study.n_train)) > self.largest_size:
            raise Mistake(
                "n_train",
                f"{largest}: The table has {self._rows} usable rows, and a test fold is held out. "
                f"Use at most {self.largest_size}.",
            )
        return self.study.n_train

    def block_size(self, n: int) -> int:
        return min((self.largest_size + self._slack) // (n + self._slack), BLOCK_SIZE)

    def blocks_for(self, replicates: int | None) -> int:
        return (replicates or DEFAULT_RESHUFFLES) * self._folds

    def replicates_in(self, blocks: int) -> int:
        return blocks // self._folds

    def overlap(self, n: int) -> tuple[float, float]:
        # A mean over u of N rows varies by (N - u) / u times the error of having only these N. On the test
        # side this is Nadeau and Bengio's correction.
        used = n * self.block_size(n)
        return used / (self._rows - used), 1 / (self._folds - 1)

    def draw(self, settings: Sequence[Setting], n: int, blocks: range) -> TrainingSets:
        sets = []
        for block in blocks:
            _, rows, group_starts = self._split(block)
            start = 0
            for _ in range(self.block_size(n)):
                sets.append(rows[start : start + n])
                start = group_starts[np.searchsorted(group_starts, start + n)]
        chosen = np.stack(sets)
        return TrainingSets(chosen[..., None].astype(float), self.dataset.y[chosen][:, None])

    def points(
        self, settings: Sequence[Setting], n: int, blocks: range, *, degree: int | None, observed: bool
    ) -> Points:
        count = min(self._largest_fold, self.study.n_test or DEFAULT_TEST_ROWS)
        folds = [self._split(block)[0][:count] for block in blocks]
        # Shorter folds are padded with rows that carry no weight.
        chosen = np.stack([np.resize(fold, count) for fold in folds])
        weights = np.stack([(np.arange(count) < len(fold)) / len(fold) for fold in folds])
        return Points(
            chosen[..., None].astype(float), weights[:, None, None], self.dataset.y[chosen][:, None, None]
        )

    def numbers(self, X: Floats) -> Floats:
        assert self.dataset.matrix is not None
        return self.dataset.matrix[X[..., 0].astype(np.int64)]

    def prepare(self, estimator: Estimator) -> tuple[Estimator, bool]:
        from gengap.tables.preparation import prepare

        if self._data.preprocess:
            return prepare(estimator, self.dataset)
        return estimator, self.dataset.matrix is None

    def account(self) -> dict[str, Any]:
        return asdict(self.dataset.account)

    def _split(self, block: int) -> tuple[Ints, Ints, Ints]:
        """Return the test rows, the other rows, and where groups start among those (and the last ends)."""
        rows, starts = self._shuffle(block // self._folds)
        fold = block % self._folds
        begin, end = starts[np.searchsorted(starts, np.array([fold, fold + 1]) * self._rows / self._folds)]
        other_starts = np.concatenate(
            [starts[starts >= end] - end, starts[1:][starts[1:] <= begin] + self._rows - end]
        )
        return rows[begin:end], np.concatenate([rows[end:], rows[:begin]]), other_starts

    def _shuffled(self, shuffle: int) -> tuple[Ints, Ints]:
        """Return the rows in random order with each group's together, and where the groups start."""
        generator = next(self.stream("shuffle").each(range(shuffle, shuffle + 1)))
        order = generator.permutation(len(self._group_sizes))
        rows = generator.permutation(self._rows)
        rows = rows[np.argsort(np.argsort(order)[self.dataset.groups[rows]], kind="stable")]
        return rows, np.concatenate([[0], np.cumsum(self._group_sizes[order])])
