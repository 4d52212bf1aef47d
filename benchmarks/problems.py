"""The benchmarks' data: each as a study states it, and as a loop would draw it for itself."""

from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
from numpy.polynomial.legendre import legval

from gengap.arrays import Array, Floats
from gengap.study.cells import Setting
from gengap.study.formula import Formula


@dataclass(frozen=True)
class Sample:
    """A training set and its evaluation points."""

    X: Floats
    y: Array
    X_new: Floats
    y_new: Array  # for regression, without noise
    noise_variance: float = 0.0  # what noise would add to the error at `y_new`


class Problem(Protocol):
    @property
    def inputs(self) -> int: ...

    @property
    def section(self) -> dict[str, Any]:
        """The `data` section of a study."""

    def draw(self, rng: np.random.Generator, n: int, points: int, setting: Setting) -> Sample: ...


@dataclass(frozen=True)
class Regression:
    """Uniform inputs, a formula and normal noise."""

    f: str
    inputs: int = 1
    sd: float = 0.3
    span: tuple[float, float] = (-1, 1)

    @property
    def section(self) -> dict[str, Any]:
        data = {"f": self.f, "x": f"uniform{self.span}", "noise": f"normal(0, {self.sd})"}
        return data if self.inputs == 1 else data | {"dim": self.inputs}

    def draw(self, rng: np.random.Generator, n: int, points: int, setting: Setting) -> Sample:
        X = rng.uniform(*self.span, (n + points, self.inputs))
        columns = {"x" if self.inputs == 1 else f"x{i + 1}": column for i, column in enumerate(X.T)}
        return _noisy(rng, X, Formula(self.f)(**columns), n, self.sd**2)


@dataclass(frozen=True)
class Spirals:
    """Two interlocking spirals, one for each class."""

    inputs = 2

    @property
    def section(self) -> dict[str, Any]:
        return {"generator": "spirals"}

    def draw(self, rng: np.random.Generator, n: int, points: int, setting: Setting) -> Sample:
        turns, y = rng.uniform(0, 2, n + points), rng.integers(2, size=n + points)
        radius = (2 * turns + 1) / 3
        normal = 1j * (2 / 3 + 2j * np.pi * radius)
        offset = rng.normal(0, 0.1, n + points) * normal / np.abs(normal)
        place = (1 - 2 * y) * (radius + offset) * np.exp(2j * np.pi * turns)
        X = np.column_stack([place.real, place.imag])
        return Sample(X[:n], y[:n], X[n:], y[n:])


@dataclass(frozen=True)
class RandomTargets:
    """A fresh Legendre polynomial for each training set. `order` and `noise_variance` are fixed or swept."""

    params: Setting
    sweep: dict[str, list[Any]] = field(default_factory=dict)
    inputs = 1

    @property
    def section(self) -> dict[str, Any]:
        return {"generator": "legendre", "params": self.params, "sweep": self.sweep}

    def draw(self, rng: np.random.Generator, n: int, points: int, setting: Setting) -> Sample:
        options = self.params | setting
        mean_squares = 1 / (2 * np.arange(options["order"] + 1) + 1)
        coefficients = rng.normal(size=len(mean_squares)) / np.sqrt(mean_squares.sum())
        X = rng.uniform(-1, 1, (n + points, 1))
        return _noisy(rng, X, legval(X[:, 0], coefficients), n, options["noise_variance"])


def _noisy(rng: np.random.Generator, X: Floats, truth: Floats, n: int, variance: float) -> Sample:
    return Sample(X[:n], truth[:n] + rng.normal(0, variance**0.5, n), X[n:], truth[n:], variance)
