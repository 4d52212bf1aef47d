"""Growing many trees together, a level at a time, by scikit-learn's rules."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gengap.arrays import Array, Flags, Floats, Ints
from gengap.engines.hashing import derive
from gengap.engines.subsets import runs
from gengap.engines.tree_criteria import Criterion, Level, Scorer

# scikit-learn does not cut between inputs that are this close.
_RESOLUTION = np.float32(1e-7)
# Inputs are scored a few at a time, to keep about this many cuts in the processor's cache.
_CUTS_AT_ONCE = 2**15


@dataclass(frozen=True)
class Rules:
    """The parameters that shape every level of a tree, as counts."""

    max_features: int
    min_samples_leaf: int
    min_samples_split: int


@dataclass(frozen=True)
class Sowing:
    """The trees to grow. Tree t is grown on training set t modulo the number of sets."""

    keys: Array  # (trees,): all of a tree's randomness
    weights: Ints | None  # (trees, n): how often each row counts, if not once
    depth: int


@dataclass(frozen=True)
class Layer:
    """The nodes at one depth. Those that split have two children each, in order, in the next layer."""

    values: Floats  # (nodes,) or (nodes, classes)
    splitting: Ints  # (splits,): positions in `values`
    features: Ints  # (splits,)
    thresholds: Floats  # (splits,): an input above it goes to the second child


class SortedInputs:
    """Training inputs of shape (sets, n, inputs), sorted once for all the trees that are grown on them."""

    def __init__(self, X: Floats) -> None:
        self.sets, self.n, self.inputs = X.shape
        columns = np.ascontiguousarray(X.transpose(2, 0, 1), np.float32).reshape(-1, self.n)
        order = columns.argsort(axis=1)
        flat_order = (order + self.n * np.arange(len(order))[:, None]).ravel()
        # All three are flat over (inputs, sets, n).
        self.values = columns.take(flat_order)
        self.order = order.astype(np.int32).ravel()
        self.ranks = np.empty_like(self.order)
        self.ranks[flat_order] = np.tile(np.arange(self.n, dtype=np.int32), len(order))


def grow(data: SortedInputs, criterion: Criterion, rules: Rules, keys: Array, depth: int) -> Iterator[Layer]:
    """Yield the layers of one tree for each random key."""
    trees = np.arange(len(keys))
    level = _roots(data, criterion.weights, len(keys))
    for remaining in range(depth, -1, -1):
        values, mixed, scorer = criterion.describe(level)
        mixed &= (level.sizes >= rules.min_samples_split) & (remaining > 0)
        splitting = np.flatnonzero(mixed)
        if not len(splitting):
            yield Layer(values, splitting, splitting, np.empty(0))
            return
        level = level.only(mixed)
        trees, keys = trees.take(splitting), keys.take(splitting)
        search = _Search(data, level, trees, scorer(level, splitting), criterion.tie, rules)
        features = search.best_features(keys)
        level, found, left_sizes, thresholds = search.best_cuts(features)
        yield Layer(values, splitting[found], features[found], thresholds[found])
        if not found.any():
            return
        sizes = np.column_stack([left_sizes, level.sizes - left_sizes])[found]
        level = Level(level.only(found).rows, sizes.ravel())
        trees = trees[found].repeat(2)
        keys = derive(keys[found, None], data.inputs + np.arange(2)).ravel()


def _roots(data: SortedInputs, weights: Ints | None, trees: int) -> Level:
    """Return the rows that count in each tree, in the order of the first input."""
    order = data.order[: data.sets * data.n].reshape(data.sets, data.n)
    rows = (order + data.n * np.arange(trees).reshape(-1, data.sets, 1)).ravel()
    if weights is None:
        return Level(rows, np.full(trees, data.n))
    return Level(rows[weights.take(rows) > 0], np.count_nonzero(weights.reshape(trees, -1), axis=1))


class _Search:
    """The search for the best cut of every node of a level."""

    def __init__(
        self, data: SortedInputs, level: Level, trees: Ints, score: Scorer, tie: float, rules: Rules
    ) -> None:
        self.data, self.level, self.score, self.tie, self.rules = data, level, score, tie, rules
        self.tree_start = (trees * data.n).take(level.node)
        self.set_start = (trees % data.sets * data.n).take(level.node)
        self.row_in_set = level.rows - self.tree_start
        rows_after = level.sizes.take(level.node) - level.rows_up_to
        self.too_small = np.minimum(level.rows_up_to, rows_after) < rules.min_samples_leaf
        narrow = len(level.sizes) * data.n < 2**31  # 32 bits sort twice as fast as 64
        self.node_start = (level.node * data.n).astype(np.int32 if narrow else np.int64)

    def best_features(self, keys: Array) -> Ints:
        """Return the input on which to cut each node: of the equally good, the first in a random order."""
        inputs, drawn = self.data.inputs, self.rules.max_features
        if inputs == 1:
            return np.zeros(len(keys), np.int64)
        # The remainder of a node's turn names the input, so that sorting turns shuffles the inputs.
        bits = np.uint64(inputs.bit_length())
        turns = derive(keys[:, None], np.arange(inputs)) >> bits << bits | np.arange(inputs, dtype=np.uint64)
        if drawn < inputs:
            candidates = np.partition(turns, drawn - 1, axis=1)[:, :drawn].T
            features = (candidates & np.uint64(2**bits - 1)).astype(np.int64)
        else:
            candidates, features = turns.T, np.arange(inputs)[:, None]
        groups = runs(drawn, _CUTS_AT_ONCE // len(self.level.rows))
        scores = np.concatenate([self._best_scores(features[some]) for some in groups])
        best = scores.max(axis=0)
        last = np.iinfo(np.uint64).max
        winners = np.where(scores >= best - self.tie, candidates, last).min(axis=0)
        if drawn < inputs and (stuck := best == -np.inf).any():
            # Drawing goes on past `max_features` until an input varies within the node.
            first_varying = np.where(self._varying(stuck), turns[stuck], last).min(axis=1)
            winners[stuck] = np.where(first_varying < last, first_varying, winners[stuck])
        chosen: Ints = (winners & np.uint64(2**bits - 1)).astype(np.int64)
        return chosen

    def best_cuts(self, features: Ints) -> tuple[Level, Flags, Ints, Floats]:
        """Sort each node by its input. Also return whether it can be cut, after how many rows, and where."""
        level = self.level
        [order], [x], [scores] = self._scores(features[None])
        best = np.maximum.reduceat(scores, level.starts)
        tied = np.flatnonzero(scores >= (best - self.tie).take(level.node))
        cuts = tied if len(tied) == len(best) else tied.take(tied.searchsorted(level.starts))
        thresholds = (x.take(cuts).astype(float) + x.take(cuts + 1)) / 2
        return Level(order, level.sizes), best > -np.inf, cuts + 1 - level.starts, thresholds

    def _best_scores(self, features: Ints) -> Floats:
        _, _, scores = self._scores(features)
        return np.maximum.reduceat(scores, self.level.starts, axis=1)

    def _scores(self, features: Ints) -> tuple[Ints, Array, Floats]:
        """Sort the nodes by inputs of shape (choices, nodes or 1); return rows, inputs and scores of cuts."""
        data = self.data
        offsets = features * (data.sets * data.n)
        columns = self.set_start + (
            offsets.take(self.level.node, axis=1) if offsets.shape[1] > 1 else offsets
        )
        ranks = data.ranks.take(columns + self.row_in_set)
        if data.inputs > 1:  # with one input, the rows never leave their order
            ranks = ranks + self.node_start
            ranks.sort(axis=1)
            ranks -= self.node_start
        columns += ranks
        orders, x = data.order.take(columns) + self.tree_start, data.values.take(columns)
        with np.errstate(divide="ignore", invalid="ignore"):  # nothing lies to the right of a node's last row
            scores = self.score(orders)
        barred = np.ones(x.shape, bool)
        np.less_equal(x[:, 1:], x[:, :-1] + _RESOLUTION, out=barred[:, :-1])
        np.putmask(scores, barred | self.too_small, -np.inf)
        return orders, x, scores

    def _varying(self, nodes: Flags) -> Flags:
        """Return which inputs vary within these nodes, with shape (nodes, inputs)."""
        data, inside = self.data, nodes.take(self.level.node)
        part = self.level.only(nodes)
        ranks = data.ranks.reshape(data.inputs, -1).take((self.set_start + self.row_in_set)[inside], axis=1)
        set_start = self.set_start[inside].take(part.starts)
        columns = set_start + data.sets * data.n * np.arange(data.inputs)[:, None]
        low, high = (
            data.values.take(columns + extreme.reduceat(ranks, part.starts, axis=1))
            for extreme in (np.minimum, np.maximum)
        )
        varying: Flags = (high > low + _RESOLUTION).T
        return varying
