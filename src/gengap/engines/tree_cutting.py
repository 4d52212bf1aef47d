"""scikit-learn's own trees, grown once and cut at each depth, for the sets on which its builder is faster."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import asdict

import numpy as np
from sklearn import config_context
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from gengap.arrays import Array, Floats, Ints
from gengap.engines.tree_growth import Rules, Sowing


class RealGrower:
    """Grows trees one at a time, on a stack of one training set."""

    sets = 1

    def __init__(self, X: Floats, y: Array, classes: int, rules: Rules) -> None:
        [self._X], [self._y] = X.astype(np.float32), y
        self._classes, self._rules = classes, rules
        self._random = np.random.RandomState(0)  # seeding it again is far cheaper than making another

    def grow(self, sowing: Sowing) -> "RealTrees":
        kind = DecisionTreeClassifier if self._classes else DecisionTreeRegressor
        fitted = []
        with config_context(skip_parameter_validation=True), warnings.catch_warnings(action="ignore"):
            for member, key in enumerate(sowing.keys.tolist()):
                self._random.seed(key % 2**32)
                tree = kind(max_depth=sowing.depth, random_state=self._random, **asdict(self._rules))
                weights = None if sowing.weights is None else sowing.weights[member].astype(float)
                fitted.append(tree.fit(self._X, self._y, weights, check_input=False))
        return RealTrees(fitted, self._classes)


class RealTrees:
    """The nodes of some fitted trees, numbered tree by tree and depth first."""

    def __init__(
        self, fitted: Sequence[DecisionTreeClassifier | DecisionTreeRegressor], classes: int
    ) -> None:
        self._trees = [estimator.tree_ for estimator in fitted]
        self._starts = np.cumsum([0] + [tree.node_count for tree in self._trees[:-1]])
        values = np.concatenate([tree.value[:, 0] for tree in self._trees])
        self.values: Floats = np.zeros((len(values), classes)) if classes else values[:, 0]
        if classes:  # the training set may lack some
            self.values[:, fitted[0].classes_] = values

    def descend(self, points: Array, depths: Sequence[int]) -> Iterator[Ints]:
        """Do as `Trees.descend` does."""
        leaves = np.array([tree.apply(points[0]) for tree in self._trees])[:, None]
        leaves += self._starts[:, None, None]
        node_depths = np.concatenate([tree.compute_node_depths() for tree in self._trees]) - 1
        for depth in depths:
            # Depth first, a node's ancestor at some depth is the last node before it that is no deeper.
            ancestors = np.maximum.accumulate(np.arange(len(node_depths)) * (node_depths <= depth))
            yield ancestors.take(leaves)
