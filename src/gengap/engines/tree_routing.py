"""Sending points down many trees at once."""

from collections.abc import Iterator, Sequence

import numpy as np

from gengap.arrays import Array, Ints
from gengap.engines.tree_growth import Layer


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

    def descend(self, points: Array, depths: Sequence[int]) -> Iterator[tuple[list[int], Ints]]:
        """Yield the positions of each distinct depth, with the nodes (members, sets, points) reached there.

        `points` has shape (sets, points, inputs), and is in single precision as scikit-learn's would be.
        """
        sets, total, inputs = points.shape
        points = points.astype(float)
        first_input = inputs * np.arange(sets * total).reshape(sets, total)
        nodes, reached = np.arange(self._count).reshape(-1, sets, 1), 0
        for depth in sorted(set(depths)):
            for _ in range(reached, min(depth, max(1, self._depth))):
                x = points[..., 0] if inputs == 1 else points.take(first_input + self._features.take(nodes))
                nodes = self._first_child.take(nodes) + (x > self._thresholds.take(nodes))
            reached = depth
            yield [position for position, wanted in enumerate(depths) if wanted == depth], nodes
