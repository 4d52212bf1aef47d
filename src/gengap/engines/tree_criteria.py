"""What a tree's nodes predict, and how good each way of cutting them is, for many nodes at once."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gengap.arrays import Array, Flags, Floats, Ints

# From orders (inputs, rows), each sorted within nodes, to the score of a cut after each place.
Scorer = Callable[[Ints], Floats]


@dataclass(frozen=True)
class Level:
    """Nodes at one depth of many trees. The rows of a node are consecutive in `rows`."""

    rows: Ints  # positions in the trees' training sets laid end to end
    sizes: Ints  # (nodes,)

    @cached_property
    def starts(self) -> Ints:
        return np.cumsum(self.sizes) - self.sizes

    @cached_property
    def node(self) -> Ints:
        """The node of each row."""
        return np.arange(len(self.sizes)).repeat(self.sizes)

    @cached_property
    def rows_up_to(self) -> Ints:
        """How many rows a cut after each place sends to the left."""
        return np.arange(1, len(self.rows) + 1) - self.starts.take(self.node)

    def only(self, kept: Flags) -> Level:
        return self if kept.all() else Level(self.rows[kept.take(self.node)], self.sizes[kept])

    def totals(self, values: Array) -> Array:
        return np.add.reduceat(values, self.starts)


class Description(NamedTuple):
    values: Floats  # what each node predicts
    mixed: Flags  # whether its outputs differ
    # Given some of the nodes, as a level and as positions, returns the scorer of their cuts.
    scorer: Callable[[Level, Ints], Scorer]


class Criterion(ABC):
    """The outputs of many trees' rows, with how often each row counts if not once."""

    tie: float  # scores this close are equal

    def __init__(self, y: Array, weights: Ints | None) -> None:
        self.y = y
        self.weights = weights

    @abstractmethod
    def describe(self, level: Level) -> Description: ...

    def _side_weights(self, level: Level, totals: Array) -> Callable[[Ints], tuple[Floats, Floats]]:
        if self.weights is not None:
            return _sides(self.weights, totals, level)
        left = level.rows_up_to.astype(float)
        right = totals.take(level.node) - left
        return lambda _: (left, right)


class SquaredError(Criterion):
    tie = 1e-13

    def describe(self, level: Level) -> Description:
        y = self.y.take(level.rows)
        # Measured from a node's first output, equal outputs have a variance of exactly 0.
        first = y.take(level.starts)
        y -= first.take(level.node)
        weighted, weight = y, level.sizes
        if self.weights is not None:
            weights = self.weights.take(level.rows)
            weighted, weight = y * weights, level.totals(weights)
        shift = level.totals(weighted) / weight
        variance = level.totals(weighted * y) / weight - shift**2
        moments = weight, first, shift, variance
        return Description(
            first + shift,
            variance > np.finfo(float).eps,
            lambda part, nodes: self._scorer(part, *(of.take(nodes) for of in moments)),
        )

    def _scorer(self, level: Level, weight: Array, first: Array, shift: Array, variance: Array) -> Scorer:
        # Whole numbers add exactly. Once they cancel within each node, one running sum serves all the
        # nodes, and no tree's rounding reaches the next.
        residuals = self.y.take(level.rows) - first.take(level.node) - shift.take(level.node)
        residuals *= (2.0**60 / (weight * np.sqrt(variance))).take(level.node)
        if self.weights is not None:
            residuals *= self.weights.take(level.rows)
        whole = residuals.astype(np.int64)
        whole[level.starts] -= level.totals(whole)
        by_row = np.empty(len(self.y), np.int64)
        by_row[level.rows] = whole
        unit = ((weight / 2.0**60) ** 2).take(level.node)
        side_weights = self._side_weights(level, weight)

        def share_of_variance_explained(orders: Ints) -> Floats:
            left, right = side_weights(orders)
            scores: Floats = by_row.take(orders).cumsum(axis=-1).astype(float)
            scores *= scores
            scores *= unit / (left * right)
            return scores

        return share_of_variance_explained


class Gini(Criterion):
    tie = 0.0

    def __init__(self, y: Array, weights: Ints | None, classes: int) -> None:
        super().__init__(y, weights)
        self.classes = classes
        self._by_class = (y == np.arange(classes - 1)[:, None]) * (1 if weights is None else weights)

    def describe(self, level: Level) -> Description:
        weights = None if self.weights is None else self.weights.take(level.rows)
        places = self.y.take(level.rows) * len(level.sizes) + level.node
        counts = np.bincount(places, weights, self.classes * len(level.sizes)).reshape(self.classes, -1)
        weight = counts.sum(axis=0)
        return Description(
            (counts / weight).T,
            counts.max(axis=0) < weight,
            lambda part, nodes: self._scorer(part, weight.take(nodes), counts.take(nodes, axis=1)),
        )

    def _scorer(self, level: Level, weight: Array, counts: Array) -> Scorer:
        side_weights = self._side_weights(level, weight)
        class_weights = [_sides(*pair, level) for pair in zip(self._by_class, counts[:-1], strict=True)]

        def negative_impurity(orders: Ints) -> Floats:
            sides = side_weights(orders)
            squares = np.zeros((2, *orders.shape))
            last_class = [np.broadcast_to(side, orders.shape).copy() for side in sides]
            for weigh in class_weights:
                for total, last, counts in zip(squares, last_class, weigh(orders), strict=True):
                    last -= counts
                    counts *= counts
                    total += counts
            # Equally good cuts are common. These steps round as scikit-learn's do, so the same one wins.
            for total, last, side in zip(squares, last_class, sides, strict=True):
                last *= last
                total += last
                total /= side * side
                total -= 1
                total *= side
            scores: Floats = squares[0] + squares[1]
            return scores

        return negative_impurity


def _sides(by_row: Ints, totals: Array, level: Level) -> Callable[[Ints], tuple[Floats, Floats]]:
    """Return a function that sums whole numbers to the left and to the right of each cut in a node."""
    through = totals.cumsum(dtype=float)
    before, through = (through - totals).take(level.node), through.take(level.node)

    def sides(orders: Ints) -> tuple[Floats, Floats]:
        running = by_row.take(orders).cumsum(axis=-1).astype(float)
        right = through - running
        running -= before
        return running, right

    return sides
