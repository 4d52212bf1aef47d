"""Decision trees and random forests, grown once for every depth and every number of trees."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import ceil, log2, sqrt
from numbers import Integral
from typing import ClassVar

import numpy as np
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from gengap.arrays import Array, Estimator, Flags, Floats, Ints
from gengap.engines.averaging import AveragingEngine, asked_points, first_largest
from gengap.engines.base import Batch, Predictions, Task
from gengap.engines.hashing import bootstrap_counts, derive
from gengap.engines.nesting import is_valid
from gengap.engines.parameters import is_plain
from gengap.engines.seeding import salt
from gengap.engines.subsets import runs
from gengap.engines.tree_cutting import RealGrower
from gengap.engines.tree_growth import Rules, Sowing
from gengap.engines.tree_routing import BatchGrower

# Trees are grown and asked in numbers that keep about this much in the processor's cache.
_ROWS_AT_ONCE = 2**14
_POINTS_AT_ONCE = 2**17
_MOST_VALUES = 2**22

# Up to this many inputs in a set, scikit-learn's cost for each call outweighs all else.
_SMALL_SET = 1200
_FEW_CLASSES = 4
_ROWS_SAMPLED = 64

Grower = BatchGrower | RealGrower


class _GrownTrees(AveragingEngine):
    """Grows trees to the sweep's greatest depth. Cut at a smaller one, each is the tree of that depth."""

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
        self._rising_depths = sorted(set(self._depths))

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
        values = points * max(inputs, self.task.classes)
        return max(1, min(_ROWS_AT_ONCE // n, _POINTS_AT_ONCE // points, _MOST_VALUES // values))

    def _growers(self, batch: Batch) -> Iterator[tuple[slice, Grower]]:
        """Yield runs of sets, each with the faster way to grow its trees."""
        together = _grow_faster_together(batch.X, self.task.classes, self._rules)
        changes = np.flatnonzero(np.diff(together)) + 1
        for start, stop in pairwise([0, *changes.tolist(), len(together)]):
            kind, at_once = (BatchGrower, self._trees_at_once(batch)) if together[start] else (RealGrower, 1)
            for run in runs(stop - start, at_once):
                sets = slice(start + run.start, start + run.stop)
                yield sets, kind(batch.X[sets], batch.y[sets], self.task.classes, self._rules)

    def _sowing(self, seeds: Ints, members: range) -> Sowing:
        """Describe these members of each set's ensemble. The sets vary fastest."""
        estimator = self.estimators[0]
        keys = derive(seeds ^ (salt(estimator.random_state) or 0), np.array(members)[:, None]).ravel()
        bootstrap = getattr(estimator, "bootstrap", False)
        weights = bootstrap_counts(derive(keys, 0), self.task.n_train) if bootstrap else None
        return Sowing(derive(keys, 1), weights, self._rising_depths[-1])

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
        settings = np.argsort(self._depths)
        for sets, grower in self._growers(batch):
            trees = grower.grow(self._sowing(batch.seeds[sets], range(1)))
            by_node = self._decided(trees.values)
            reached = trees.descend(asked_points(batch, sets, np.float32), sorted(self._depths))
            for setting, [nodes] in zip(settings, reached, strict=True):
                by_node.take(nodes, axis=0, out=values[setting, sets], mode="clip")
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
        for sets, grower in self._growers(batch):
            totals: dict[int, Floats] = {}
            for depth, member, said in self._ask_members(batch, sets, grower, max(sizes)):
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

    def _ask_members(
        self, batch: Batch, sets: slice, grower: Grower, size: int
    ) -> Iterator[tuple[int, int, Floats]]:
        """Yield a depth, a member's number and what it predicts (sets, points), with members in order."""
        points = asked_points(batch, sets, np.float32)
        for some in runs(size, self._trees_at_once(batch) // grower.sets):
            members = range(size)[some]
            trees = grower.grow(self._sowing(batch.seeds[sets], members))
            for depth, nodes in zip(
                self._rising_depths, trees.descend(points, self._rising_depths), strict=True
            ):
                for member, reached in zip(members, nodes, strict=True):
                    yield depth, member, trees.values.take(reached, axis=0)


def _grow_faster_together(X: Floats, classes: int, rules: Rules) -> Flags:
    """Return on which sets `BatchGrower` beats scikit-learn. Each answer depends on that set alone."""
    sets, n, inputs = X.shape
    # It passes over the rows once for each class, which scikit-learn does not.
    passes = max(1, classes / _FEW_CLASSES)
    if n * inputs * passes**2 <= _SMALL_SET:
        return np.ones(sets, bool)
    # Beyond that it gains only by sorting once, and scikit-learn sorts few inputs, or few values, quickly.
    if passes > 1 or rules.max_features < inputs:
        return np.zeros(sets, bool)
    sample = np.sort(X[:, :_ROWS_SAMPLED], axis=1)
    mostly_distinct: Flags = (sample[:, 1:] > sample[:, :-1]).mean(axis=(1, 2)) > 0.5
    return mostly_distinct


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
