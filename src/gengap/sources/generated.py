"""Data that a function draws: the built-in spirals, or a user's own generator."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Literal, TypeVar

import numpy as np
from pydantic import Field

from gengap.arrays import Array, Floats
from gengap.errors import BadInput, describe
from gengap.randomness import global_generator_restored
from gengap.sources.base import BLOCK_SIZE, Points, Source, TrainingSets, equal_weights
from gengap.study.cells import Setting, settings_of
from gengap.study.data import GeneratorData
from gengap.study.fields import Mistake, Section
from gengap.study.imports import import_named
from gengap.study.loading import validate
from gengap.study.schema import Study

Options = TypeVar("Options", bound=Section)
_ROWS_TO_FIND_CLASSES = 10_000


def generator_options(study: Study, model: type[Options]) -> Callable[[Setting], Options]:
    """Return the function that gives a built-in generator's validated parameters in a setting."""
    assert isinstance(study.data, GeneratorData)
    params, swept = study.data.params, study.data.sweep
    known: dict[str, Options] = {}

    def options(setting: Setting) -> Options:
        if (key := repr(setting)) not in known:
            try:
                known[key] = validate(model, params | {name: setting[name] for name in swept}, "")
            except BadInput as error:
                _, name, problem = str(error).split(": ", 2)
                raise Mistake(f"data.{'sweep' if name in setting else 'params'}.{name}", problem) from None
        return known[key]

    return options


class SpiralOptions(Section):
    sd: float = Field(default=0.1, ge=0, allow_inf_nan=False)
    """Of the noise across the curve."""
    spacing: Literal["random", "even"] = "random"
    """Of the training points along the curves. `even` also puts half of them in each class."""


class SpiralSource(Source):
    """Two interlocking spirals of two turns, one for each class."""

    def __init__(self, study: Study, family: str = "") -> None:
        super().__init__(study, family)
        self.inputs = ["x1", "x2"]
        self.labels = np.arange(2)
        self._options = generator_options(study, SpiralOptions)

    def draw(self, settings: Sequence[Setting], n: int, blocks: range) -> TrainingSets:
        X, y = self._spirals(settings[0], "train", blocks, BLOCK_SIZE, n)
        return TrainingSets(X, y[:, None])

    def points(
        self, settings: Sequence[Setting], n: int, blocks: range, *, degree: int | None, observed: bool
    ) -> Points:
        X, y = self._spirals(settings[0], "new", blocks, 1, self.point_count(n, observed=True))
        return Points(X, equal_weights(y.shape[1]), y[:, None, None])

    def _spirals(
        self, setting: Setting, purpose: str, blocks: range, sets: int, n: int
    ) -> tuple[Floats, Array]:
        if purpose == "train" and self._options(setting).spacing == "even":
            position, odd = np.divmod(np.tile(np.arange(n), (len(blocks) * sets, 1)), 2)
            turns, second = 2 * position / ((n + 1 - odd) // 2), odd == 1
        else:
            uniform = self.stream(f"{purpose} x").rows("random", blocks, sets, n, 2)
            turns, second = 2 * uniform[..., 0], uniform[..., 1] < 0.5
        radius, direction = (2 * turns + 1) / 3, np.exp(2j * np.pi * turns)
        tangent = direction * (2 / 3 + 2j * np.pi * radius)
        across = self.stream(f"{purpose} noise").rows("standard_normal", blocks, sets, n)
        point = radius * direction + self._options(setting).sd * across * 1j * tangent / np.abs(tangent)
        point[second] *= -1
        return np.stack([point.real, point.imag], axis=-1), second.astype(np.int8)


class FunctionSource(Source):
    """A user's `generator(n, rng, **params)`. It returns (X, y) or, for regression, (X, y, E[y | x])."""

    def __init__(self, study: Study, family: str = "") -> None:
        super().__init__(study, family)
        assert isinstance(study.data, GeneratorData)
        self._data = study.data
        self._function = cache(lambda: import_named(self._data.generator, study.folder, "data.generator"))
        first_setting = settings_of(self._data.sweep)[0]
        X, y, _ = self._call(first_setting, min(study.n_train or [10]), np.random.default_rng(0))
        self.inputs = ["x"] if X.shape[1] == 1 else [f"x{column + 1}" for column in range(X.shape[1])]
        if self._data.task == "classification" or (self._data.task is None and y.dtype.kind not in "fiu"):
            rng = np.random.default_rng(0)
            found = [
                self._call(setting, _ROWS_TO_FIND_CLASSES, rng)[1]
                for setting in settings_of(self._data.sweep)
            ]
            self.labels = np.unique(np.concatenate(found))

    def draw(self, settings: Sequence[Setting], n: int, blocks: range) -> TrainingSets:
        X, y, truth = self._sets(settings[0], n, self.stream("train").seeds(blocks, 4 * BLOCK_SIZE))
        return TrainingSets(X, y[:, None], None if truth is None else truth[:, None])

    def points(
        self, settings: Sequence[Setting], n: int, blocks: range, *, degree: int | None, observed: bool
    ) -> Points:
        count = self.point_count(n, observed=True)
        X, y, truth = self._sets(settings[0], count, self.stream("new").seeds(blocks, 4))
        if truth is None or observed:
            return Points(X, equal_weights(count), y[:, None, None])
        noise = np.mean((y - truth) ** 2, axis=1, keepdims=True)
        return Points(X, equal_weights(count), truth[:, None, None], noise)

    def _sets(self, setting: Setting, n: int, seeds: Array) -> tuple[Floats, Array, Floats | None]:
        drawn = [self._call(setting, n, np.random.default_rng(words)) for words in seeds.reshape(-1, 4)]
        if any(X.shape[1] != len(self.inputs) for X, _, _ in drawn):
            raise self._mistake("It returned varying numbers of inputs. Give each number its own study.")
        X, y, truth = (np.stack(part) for part in zip(*drawn, strict=True))
        if self.labels is not None:
            if not np.isin(y, self.labels).all():
                raise self._mistake(
                    f"A class did not show in {_ROWS_TO_FIND_CLASSES:,} rows. Merge rare classes."
                )
            return X, np.searchsorted(self.labels, y), None
        if y.dtype.kind not in "fiub" or not np.isfinite(y).all():
            raise self._mistake("Its y is not all finite numbers. For classes, set data.task.")
        return X, y.astype(float), truth if truth.size else None

    def _call(self, setting: Setting, n: int, rng: np.random.Generator) -> tuple[Floats, Array, Floats]:
        function: Any = self._function()
        params = self._data.params | {name: setting[name] for name in self._data.sweep}
        try:
            # A generator may ignore `rng`, as scikit-learn's make_moons does by default.
            with global_generator_restored():
                np.random.seed(rng.spawn(1)[0].integers(2**32))  # noqa: NPY002
                X, y, *truth = function(n=n, rng=rng, **params)
            X, y, mean = np.asarray(X, dtype=float), np.ravel(y), np.ravel(np.asarray(truth, dtype=float))
        except Exception as error:
            raise self._mistake(f"{describe(error)}. It must take n and rng, and return (X, y).") from error
        if X.ndim not in (1, 2) or len(X) != n or len(y) != n or len(mean) not in (0, n):
            raise self._mistake(f"For n = {n} it returned shapes {X.shape} and {y.shape}. Return n rows.")
        return X.reshape(n, -1), y, mean

    def _mistake(self, problem: str) -> Mistake:
        return Mistake("data.generator", f"{self._data.generator}: {problem}")
