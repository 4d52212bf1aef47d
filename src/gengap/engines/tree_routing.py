"""Trees that were grown together, and sending points down them all at once."""

from collections.abc import Iterator, Sequence

import numpy as np

from gengap.arrays import Array, Floats, Ints
from gengap.engines.tree_criteria import Gini, SquaredError
from gengap.engines.tree_growth import Layer, Rules, SortedInputs, Sowing, grow


class BatchGrower:
    """Grows many trees together, on a stack of training sets."""

    def __init__(self, X: Floats, y: Array, classes: int, rules: Rules) -> None:
        self.sets = len(X)
        self._data, self._y = SortedInputs(X), y.ravel().astype(np.int64 if classes else float)
        self._classes, self._rules = classes, rules

    def grow(self, sowing: Sowing) -> "Trees":
        y = np.tile(self._y, len(sowing.keys) // self.sets)
        weights = None if sowing.weights is None else sowing.weights.ravel()
        criterion = Gini(y, weights, self._classes) if self._classes else SquaredError(y, weights)
        return Trees(list(grow(self._data, criterion, self._rules, sowing.keys, sowing.depth)))


class Trees:
    """The nodes of many trees, numbered layer by layer. A leaf leads to itself."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        self.values = np.concatenate([layer.values for layer in layers])
        self._count, self._depth = len(layers[0].values), len(layers) - 1
        starts = np.cumsum([0] + [len(layer.values) for layer in layers[:-1]])
        splitting = np.concatenate(
            [start + layer.splitting for start, layer in zip(starts, layers, strict=True)]
        )
        self._first_child = np.arange(len(self.values))
        self._first_child[splitting] = self._count + 2 * np.arange(len(splitting))
        self._features = np.zeros(len(self.values), np.int64)
        self._features[splitting] = np.concatenate([layer.features for layer in layers])
        self._thresholds = np.full(len(self.values), np.inf)
        self._thresholds[splitting] = np.concatenate([layer.thresholds for layer in layers])

    def descend(self, points: Array, depths: Sequence[int]) -> Iterator[Ints]:
        """Yield the nodes (members, sets, points) that are reached at each of the rising depths.

        `points` has shape (sets, points, inputs), and is in single precision as scikit-learn's would be.
        """
        sets, total, inputs = points.shape
        points = points.astype(float)
        first_input = inputs * np.arange(sets * total).reshape(sets, total)
        nodes, reached = np.arange(self._count).reshape(-1, sets, 1), 0
        for depth in depths:
            for _ in range(reached, min(depth, max(1, self._depth))):
                x = points[..., 0] if inputs == 1 else points.take(first_input + self._features.take(nodes))
                nodes = self._first_child.take(nodes) + (x > self._thresholds.take(nodes))
            reached = depth
            yield nodes
