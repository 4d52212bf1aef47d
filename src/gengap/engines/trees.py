"""Decision trees and random forests, grown once for every depth and every number of trees."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from math import ceil, log2, sqrt
from numbers import Integral
from typing import ClassVar

import numpy as np
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from gengap.arrays import Array, Estimator, Floats, Ints
from gengap.engines.averaging import AveragingEngine, asked_points, first_largest
from gengap.engines.base import Batch, Predictions, Task
from gengap.engines.hashing import bootstrap_counts, derive
from gengap.engines.nesting import is_valid
from gengap.engines.parameters import is_plain
from gengap.engines.seeding import salt
from gengap.engines.subsets import runs
from gengap.engines.tree_criteria import Gini, SquaredError
from gengap.engines.tree_growth import Rules, SortedInputs, grow
from gengap.engines.tree_routing import Trees

# Trees are grown and asked in numbers that keep about this much in the processor's cache.
_ROWS_AT_ONCE = 2**14
_POINTS_AT_ONCE = 2**17
_MOST_INPUT_VALUES = 2**22


class _GrownTrees(AveragingEngine):
    """Grows trees to the greatest depth of the sweep. Cut at a smaller one, each is the tree of that depth."""

    kinds: ClassVar[tuple[type, type]]  # for values, and for classes
    honoured: ClassVar[set[str]] = {
        "max_depth",
        "max_features",
        "min_samples_leaf",
        "min_samples_split",
        "random_state",
    }

    def __init__(self, estimators: Sequence[Estimator], task: Task) -> None:
        super().__init__(estimators, task)
        self._rules = _rules(estimators[0], task)
        self._depths = [min(estimator.max_depth or task.n_train, task.n_train) for estimator in estimators]

    @classmethod
    def sharing_key(cls, estimator: Estimator, task: Task) -> Hashable | None:
        if not is_plain(estimator, cls.kinds[task.classes > 0], cls.honoured) or not is_valid(estimator):
            return None
        if getattr(estimator, "n_jobs", None) == 0:
            return None
        return _rules(estimator, task), salt(estimator.random_state), getattr(estimator, "bootstrap", False)

    def _trees_at_once(self, batch: Batch) -> int:
        _, n, inputs = batch.X.shape
        points = n + batch.queries.shape[1]
        return int(
            max(
                1, min(_ROWS_AT_ONCE // n, _POINTS_AT_ONCE // points, _MOST_INPUT_VALUES // (points * inputs))
            )
        )

    def _grow(self, data: SortedInputs, y: Array, seeds: Ints, members: range) -> Trees:
        """Grow these members of each set's ensemble. The sets vary fastest."""
        estimator, classes = self.estimators[0], self.task.classes
        keys = derive(seeds ^ (salt(estimator.random_state) or 0), np.array(members)[:, None]).ravel()
        bootstrap = getattr(estimator, "bootstrap", False)
        weights = bootstrap_counts(derive(keys, 0), data.n).ravel() if bootstrap else None
        y = np.tile(y.ravel().astype(np.int64 if classes else float), len(members))
        criterion = Gini(y, weights, classes) if classes else SquaredError(y, weights)
        return Trees(list(grow(data, criterion, self._rules, derive(keys, 1), max(self._depths))))

    def _decided(self, values: Floats) -> Array:
        """Turn probabilities on the last axis into class codes, if those are wanted."""
        return (
            first_largest(np.moveaxis(values, -1, 0))
            if self.task.classes and not self._gives_probabilities
            else values
        )


class DecisionTrees(_GrownTrees):
    """One tree for every `max_depth`."""

    name = "tree"
    kinds = DecisionTreeRegressor, DecisionTreeClassifier

    def _fill(self, batch: Batch, values: Array) -> Predictions:
        for sets in runs(len(batch.X), self._trees_at_once(batch)):
            trees = self._grow(SortedInputs(batch.X[sets]), batch.y[sets], batch.seeds[sets], range(1))
            by_node = self._decided(trees.values)
            for settings, [nodes] in trees.descend(asked_points(batch, sets, np.float32), self._depths):
                by_node.take(nodes, axis=0, out=values[settings[0], sets], mode="clip")
                values[settings[1:], sets] = values[settings[0], sets]
        return self._predictions(values)


class RandomForests(_GrownTrees):
    """One forest for every `max_depth` and `n_estimators`: a smaller forest is the start of a larger one."""

    name = "forest"
    kinds = RandomForestRegressor, RandomForestClassifier
    honoured: ClassVar[set[str]] = _GrownTrees.honoured | {"n_estimators", "bootstrap", "n_jobs"}

    def _fill(self, batch: Batch, values: Array) -> Predictions:
        sizes, n = [estimator.n_estimators for estimator in self.estimators], self.task.n_train
        settings_at: dict[tuple[int, int], list[int]] = defaultdict(list)
        for setting, depth_and_size in enumerate(zip(self._depths, sizes, strict=True)):
            settings_at[depth_and_size].append(setting)
        shape = (len(batch.X), max(sizes), batch.queries.shape[1])
        members = {depth: np.empty(shape) for depth in set(self._depths) if "members" in self.task.extras}
        for sets in runs(len(batch.X), self._trees_at_once(batch)):
            totals: dict[int, Floats] = {}
            for depth, member, said in self._ask_members(batch, sets, max(sizes)):
                totals[depth] = np.add(totals[depth], said, out=totals[depth]) if member else said.copy()
                if settings := settings_at.get((depth, member + 1)):
                    values[settings, sets] = self._decided(totals[depth] / (member + 1))
                if members:
                    members[depth][sets, member] = (
                        said[:, n:].argmax(axis=-1) if self.task.classes else said[:, n:]
                    )
        predictions = self._predictions(values)
        if not members:
            return predictions
        return replace(
            predictions, members=[members[d][:, :size] for d, size in zip(self._depths, sizes, strict=True)]
        )

    def _ask_members(self, batch: Batch, sets: slice, size: int) -> Iterator[tuple[int, int, Floats]]:
        """Yield a depth, a member's number, and its values or probabilities (sets, points), members in order."""
        data, points = SortedInputs(batch.X[sets]), asked_points(batch, sets, np.float32)
        for some in runs(size, self._trees_at_once(batch) // data.sets):
            members = range(size)[some]
            trees = self._grow(data, batch.y[sets], batch.seeds[sets], members)
            for settings, nodes in trees.descend(points, self._depths):
                for member, reached in zip(members, nodes, strict=True):
                    yield self._depths[settings[0]], member, trees.values.take(reached, axis=0)


def _rules(estimator: Estimator, task: Task) -> Rules:
    """Return the estimator's parameters with shares and names turned into counts, as scikit-learn does."""
    leaf, split = (
        int(size) if isinstance(size, Integral) else ceil(size * task.n_train)
        for size in (estimator.min_samples_leaf, estimator.min_samples_split)
    )
    named = {None: task.inputs, "sqrt": sqrt(task.inputs), "log2": log2(task.inputs)}
    features = named.get(estimator.max_features, estimator.max_features)
    if estimator.max_features not in named and not isinstance(features, Integral):
        features *= task.inputs
    return Rules(min(task.inputs, max(1, int(features))), leaf, max(split, 2 * leaf))
