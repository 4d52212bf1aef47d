"""Fitting a learner's settings to blocks of training sets, and the two errors of every fit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gengap.arrays import Array, Estimator, Flags, Floats, Ints
from gengap.engines.base import Batch, Engine, Extra, Predictions, Task
from gengap.engines.choice import share_fits
from gengap.engines.degree import polynomial_degree
from gengap.engines.nesting import without_empty_pipeline
from gengap.losses import LOSSES
from gengap.sources.base import Points, Source, TrainingSets
from gengap.study.cells import Setting

_VALUES_IN_CACHE = 2**16
_PROBABILITIES: frozenset[Extra] = frozenset({"probabilities"})
# An error this far below the outputs' own square is rounding, whose tail would otherwise look heavy.
_ROUNDING = 1e-22


class Fitter:
    """Some settings of one learner, on data settings that share their inputs."""

    def __init__(
        self,
        source: Source,
        data: Sequence[Setting],
        estimators: Sequence[Estimator],
        extras: frozenset[Extra] = frozenset(),
    ) -> None:
        self.source, self.data = source, data
        self.classes = 0 if source.labels is None else len(source.labels)
        self.loss = LOSSES[str(source.study.loss)](self.classes)
        prepared = [source.prepare(estimator) for estimator in estimators]
        self.estimators = [without_empty_pipeline(estimator) for estimator, _ in prepared]
        self._frame = next((frame for _, frame in prepared if frame is not None), None)
        self._extras = extras | _PROBABILITIES if self.loss.takes_probabilities else extras
        self._engines: dict[int, list[tuple[Engine, list[int]]]] = {}

    def groups(self, n: int) -> list[tuple[type[Engine], list[int]]]:
        """Return the settings that share a fit at this size, with their engine."""
        return share_fits(self.estimators, self._task(n), fast=self.source.study.engine == "auto")

    def points(self, n: int, blocks: range, *, observed: bool = False) -> Points:
        observed = observed or not self.loss.decomposes
        return self.source.points(self.data, n, blocks, degree=self._degree, observed=observed)

    def batch(self, X: Floats, y: Array, queries: Floats, seeds: Ints) -> Batch:
        """X and queries are as the source gives them; y is (sets, outputs, n)."""
        if self._frame is None:
            X, queries = self.source.numbers(X), self.source.numbers(queries)
        return Batch(X, y[:, 0] if y.shape[1] == 1 else y, queries, seeds, self.source.labels, self._frame)

    def predict(self, batch: Batch) -> Predictions:
        if (n := batch.X.shape[1]) not in self._engines:
            self._engines[n] = [
                (engine([self.estimators[position] for position in positions], self._task(n)), positions)
                for engine, positions in self.groups(n)
            ]
        parts = [(engine.predict(batch), positions) for engine, positions in self._engines[n]]
        return parts[0][0] if len(parts) == 1 else _joined(parts)

    def fit(self, sets: TrainingSets, points: Points, blocks: range, grid: Floats | None = None) -> "Fits":
        """With `grid`, of shape (points, inputs), the same fits are also asked about that."""
        seeds = self.source.seeds(sets.X.shape[1], blocks)
        batch = self.batch(sets.X, sets.y, points.X, seeds)
        if grid is None:
            return Fits(self, blocks, sets, points, batch, self.predict(batch))
        queries = np.concatenate([points.X, np.broadcast_to(grid, (len(blocks), *grid.shape))], axis=1)
        whole = self.predict(replace(batch, queries=queries))
        judged, on_grid = np.split(whole.new, [points.X.shape[1]], axis=batch.y.ndim)
        members = whole.members and [m if m is None else m[..., : points.X.shape[1]] for m in whole.members]
        predictions = replace(whole, new=judged, members=members)
        if whole.failures:
            on_grid = on_grid.astype(float)
            on_grid[tuple(zip(*whole.failures, strict=True))] = np.nan
            # A grid holds inputs that the data never take, and a fit must not fail for the sake of a picture.
            if (plain := self.predict(batch)).failures.keys() != whole.failures.keys():
                predictions = plain
        return Fits(self, blocks, sets, points, batch, predictions, on_grid)

    @cached_property
    def _degree(self) -> int | None:
        if len(self.source.inputs) > 1:
            return None
        degrees = [polynomial_degree(estimator) for estimator in self.estimators]
        return None if None in degrees else max(degree or 0 for degree in degrees)

    def _task(self, n: int) -> Task:
        return Task(n, len(self.source.inputs), self.classes, self._extras, self._frame is not None)


@dataclass(frozen=True)
class Fits:
    """The fits to some blocks. Its arrays begin with the axes (settings, blocks, sets, outputs)."""

    fitter: Fitter
    blocks: range
    sets: TrainingSets
    points: Points
    batch: Batch
    predictions: Predictions
    on_grid: Array | None = None

    def in_blocks(self, predictions: Array) -> Array:
        """Reshape an engine's array to (settings, blocks, sets, outputs, points[, classes])."""
        points_axis = self.batch.y.ndim
        leading = len(predictions), len(self.blocks), self.batch.block_size, self.sets.y.shape[1]
        return predictions.reshape(*leading, *predictions.shape[points_axis:])

    @cached_property
    def e_train(self) -> Floats:
        """NaN where the fit failed, as is `e_new`."""
        return np.where(self.failed, np.nan, self._errors[0])

    @cached_property
    def e_new(self) -> Floats:
        return np.where(self.failed, np.nan, self._errors[1])

    @cached_property
    def failed(self) -> Flags:
        failed: Flags = ~np.isfinite(self._errors[0] + self._errors[1])
        for setting, index in self.predictions.failures:
            failed[setting, *divmod(index, self.batch.block_size)] = True
        return failed

    def new_error(self, new: Array, points: Points) -> Floats:
        """Return the expected loss of predictions, shaped by `in_blocks`, at `points`."""
        loss, target = self.fitter.loss, points.target
        if points.noise is None:
            return weighted(lambda part: loss.at(part, target), new, points.weights)
        if loss.for_classes:
            zero, one = np.array(0), np.array(1)
            return weighted(
                lambda part: (1 - target) * loss.at(part, zero) + target * loss.at(part, one),
                new,
                points.weights,
            )
        excess = weighted(lambda part: loss.at(part, target), new, points.weights)
        excess[excess < _ROUNDING * np.vecdot(target, target)] = 0
        return excess + (points.remainder + points.noise[:, None])

    @cached_property
    def _errors(self) -> tuple[Floats, Floats]:
        y = self.sets.y.reshape(len(self.blocks), -1, *self.sets.y.shape[1:])
        equal = np.ones(y.shape[-1])
        total = weighted(
            lambda part: self.fitter.loss.at(part, y), self.in_blocks(self.predictions.train), equal
        )
        return total / len(equal), self.new_error(self.in_blocks(self.predictions.new), self.points)


def weighted(per_point: Callable[[Array], Floats], predictions: Array, weights: Floats) -> Floats:
    """Sum `per_point(predictions)` over the points, a few settings at a time so that they stay in cache."""
    step = max(_VALUES_IN_CACHE // predictions[0].size, 1)
    with np.errstate(all="ignore"):
        starts = range(0, len(predictions), step)
        return np.concatenate([np.vecdot(per_point(predictions[at : at + step]), weights) for at in starts])


def _joined(parts: list[tuple[Predictions, list[int]]]) -> Predictions:
    order = np.argsort([position for _, positions in parts for position in positions])

    def listed(name: str) -> list[Floats | None]:
        entries = [
            entry for part, positions in parts for entry in getattr(part, name) or [None] * len(positions)
        ]
        return [entries[index] for index in order]

    return Predictions(
        train=np.concatenate([part.train for part, _ in parts])[order],
        new=np.concatenate([part.new for part, _ in parts])[order],
        failures={
            (positions[setting], index): reason
            for part, positions in parts
            for (setting, index), reason in part.failures.items()
        },
        coefficients=listed("coefficients"),
        members=listed("members"),
    )
