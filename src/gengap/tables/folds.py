"""Cutting a table into a rotating test fold and disjoint training sets, with every group kept whole."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from gengap.arrays import Ints
from gengap.study.fields import Mistake

FOLDS = 5
FEWEST_FOLDS = 3


class Folds:
    """How many rows the folds of a table leave to train on."""

    def __init__(self, groups: Ints) -> None:
        self.groups, self.rows = groups, len(groups)
        self.group_sizes = np.bincount(groups)
        # A fold or a training set ends at a group's end, which can cost this many rows.
        self._slack = int(self.group_sizes.max()) - 1
        self.count = min(FOLDS, self.rows // (self._slack + 1))
        if self.count < FEWEST_FOLDS:
            raise Mistake(
                "data.group",
                f"{self._slack + 1} of {self.rows} rows belong together, so too few can be held out. "
                "Use a column with more, smaller groups.",
            )
        self.largest_fold = -(-self.rows // self.count) + self._slack
        self.largest_size = self.rows - self.largest_fold
        # The most rows of which two disjoint training sets can be had.
        self.largest_decomposed_size = max((self.largest_size - self._slack) // 2, 1)

    def disjoint_sets(self, n: int) -> int:
        """Return how many training sets of n rows fit beside any test fold."""
        return (self.largest_size + self._slack) // (n + self._slack)

    def sizes(self, halvings: int) -> list[int]:
        """Return the largest size, the largest decomposed one, and halvings of that down to ten rows."""
        halved = (self.largest_decomposed_size >> times for times in range(1, halvings + 1))
        return sorted({*(n for n in halved if n >= 10), self.largest_decomposed_size, self.largest_size})


class Splits:
    """The rows of each block, which is one fold of one shuffle."""

    def __init__(self, folds: Folds, generator_of: Callable[[int], np.random.Generator]) -> None:
        self._folds, self._generator_of = folds, generator_of
        self._shuffle = lru_cache(maxsize=1)(self._shuffled)

    def test_rows(self, block: int) -> Ints:
        rows, _, begin, end = self._fold(block)
        return rows[begin:end]

    def training_rows(self, block: int, n: int, sets: int) -> Ints:
        """Return shape (sets, n). No group is in two of the sets, or in the test fold as well."""
        rows, starts, begin, end = self._fold(block)
        # The sets follow the fold, around the end of the table.
        starts = np.concatenate([starts, starts[1:] + len(rows)])
        firsts = [end]
        while len(firsts) < sets:
            firsts.append(starts[np.searchsorted(starts, firsts[-1] + n)])
        assert firsts[-1] + n <= begin + len(rows)
        return rows.take(np.add.outer(firsts, np.arange(n)), mode="wrap")

    def _fold(self, block: int) -> tuple[Ints, Ints, int, int]:
        shuffle, fold = divmod(block, self._folds.count)
        rows, starts = self._shuffle(shuffle)
        edges = -(-np.array([fold, fold + 1]) * len(rows) // self._folds.count)
        begin, end = starts[np.searchsorted(starts, edges)]
        return rows, starts, begin, end

    def _shuffled(self, shuffle: int) -> tuple[Ints, Ints]:
        """Return the rows in random order with each group's together, and where groups start and end."""
        generator, sizes = self._generator_of(shuffle), self._folds.group_sizes
        rows = generator.permutation(self._folds.rows)
        if len(sizes) == len(rows):
            return rows, np.arange(len(rows) + 1)
        order = generator.permutation(len(sizes))
        rows = rows[np.argsort(np.argsort(order)[self._folds.groups[rows]], kind="stable")]
        return rows, np.concatenate([[0], np.cumsum(sizes[order])])
