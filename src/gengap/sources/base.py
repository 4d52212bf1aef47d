"""What every source of data provides."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from gengap.arrays import Array, Estimator, Floats, Ints
from gengap.sources.streams import Stream
from gengap.study import limits
from gengap.study.cells import Setting
from gengap.study.fields import Mistake
from gengap.study.schema import DEFAULT_REPLICATES, Study

if TYPE_CHECKING:
    import pandas as pd

BLOCK_SIZE = 10


@dataclass(frozen=True)
class TrainingSets:
    """`outputs` has an entry for each data setting that was asked for; they share their inputs."""

    X: Floats  # (sets, n, inputs)
    y: Array  # (sets, outputs, n): values or class codes
    # Where they are known, these broadcast to the shape of y, which is f + noise.
    f: Floats | None = None
    noise_mean: Floats | float = 0.0
    noise_variance: Floats | float | None = None


@dataclass(frozen=True)
class Points:
    """Where fits are judged. An axis of length 1 stands for any length."""

    X: Floats  # (blocks, points, inputs)
    weights: Floats  # (blocks, 1, 1, points), summing to 1 over the points
    # (blocks, sets, outputs, points). With `noise`, E[y given x]; without, observed values or class codes.
    target: Array
    noise: Floats | None = None  # (blocks, outputs): the error that knowing E[y given x] would leave
    # (blocks, sets, outputs): squared distance from the truth to `target`, where that is its projection.
    remainder: Floats | float = 0.0


@dataclass(frozen=True)
class Grid:
    """Evenly spaced inputs on which to draw fits."""

    X: Floats  # (points, inputs)
    truth: Floats | None = None  # (outputs, points)


class Source(ABC):
    """Draws the training sets of a study, and supplies the points on which their fits are judged."""

    inputs: list[str]
    labels: Array | None = None  # of the classes, sorted; None for regression
    single_fit = False  # one given training set, with nothing to average over
    draws_curves = False  # without being asked
    independent_blocks = True

    def __init__(self, study: Study, family: str = "") -> None:
        """Sources of different `family` draw independently of each other."""
        self.study = study
        self._family = family
        self._streams: dict[str, Stream] = {}

    def stream(self, purpose: str) -> Stream:
        if purpose not in self._streams:
            self._streams[purpose] = Stream(self.study.seed or 0, self._family + purpose)
        return self._streams[purpose]

    @abstractmethod
    def draw(self, settings: Sequence[Setting], n: int, blocks: range) -> TrainingSets: ...

    @abstractmethod
    def points(
        self, settings: Sequence[Setting], n: int, blocks: range, *, degree: int | None, observed: bool
    ) -> Points:
        """`degree` is that of the fits, if they are polynomials. `observed` asks for noisy outputs."""

    def grid(self, settings: Sequence[Setting], n: int) -> Grid:
        X = self.points(settings, n, range(1), degree=None, observed=True).X[0]
        return Grid(regular_grid(X.min(axis=0), X.max(axis=0)))

    def inputs_key(self, setting: Setting) -> Hashable:
        """Return a key that is equal for data settings which have the same inputs."""
        return repr(setting)

    def sizes(self) -> list[int]:
        """Return the training sizes, having checked that they can be drawn."""
        assert self.study.n_train is not None
        for key, rows in ("n_train", max(self.study.n_train)), ("n_test", self.study.n_test or 0):
            if rows * len(self.inputs) > limits.SIMULATED_VALUES:
                limit = f"{limits.SIMULATED_VALUES:,}"
                raise Mistake(key, f"{rows}: A simulated set may hold {limit} values. Use fewer rows.")
        return self.study.n_train

    def check(self, settings: Sequence[Setting]) -> None:
        """Raise a Mistake if any setting cannot be drawn."""
        for setting in settings:
            self.draw([setting], min(self.sizes()), range(1))

    def block_size(self, n: int) -> int:
        return BLOCK_SIZE

    def blocks_for(self, replicates: int | None) -> int:
        return -(-(replicates or DEFAULT_REPLICATES) // BLOCK_SIZE)

    def replicates_in(self, blocks: int) -> int:
        return blocks * BLOCK_SIZE

    def decomposes(self, setting: Setting) -> bool:
        """Return whether the fits of a block aim at one target, so that they have a variance."""
        return True

    def overlap(self, n: int) -> tuple[float, float]:
        """Return the variance that more blocks do not shrink, over that of one block: (training, new)."""
        return 0.0, 0.0

    def seeds(self, n: int, blocks: range) -> Ints:
        return self.stream("fit").seeds(blocks, self.block_size(n))

    def prepare(self, estimator: Estimator) -> tuple[Estimator, pd.DataFrame | None]:
        """Return the estimator as it is fitted to this data, and any frame of which X holds row numbers."""
        return estimator, None

    def numbers(self, X: Floats) -> Floats:
        """Return the inputs as numbers, for estimators that take no frame."""
        return X

    def account(self) -> dict[str, Any] | None:
        """Return what the report says of how the data were read."""
        return None

    def point_count(self, n: int, *, observed: bool = False) -> int:
        """More rows make a fit both finer and steadier, so it takes more points to judge."""
        if self.study.n_test is not None:
            return self.study.n_test
        fewest = 2000 if observed else 64 if len(self.inputs) == 1 else 256
        return min(max(4 * n, fewest), 4096, limits.SIMULATED_VALUES // len(self.inputs))


def equal_weights(points: int) -> Floats:
    return np.full((1, 1, 1, points), 1 / points)


def regular_grid(low: Floats, high: Floats) -> Floats:
    """Return shape (points, inputs), for one input or two."""
    axes = [np.linspace(a, b, 201 if len(low) == 1 else 120) for a, b in zip(low, high, strict=True)]
    return np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, len(low))
