"""Data from the formulas of a study file."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from gengap.arrays import Floats
from gengap.errors import BadInput
from gengap.sources.base import BLOCK_SIZE, Grid, Points, Source, TrainingSets, equal_weights, regular_grid
from gengap.sources.quadrature import HIGHEST_DEGREE, gauss_rule, stratified
from gengap.sources.streams import Stream
from gengap.study.cells import Setting
from gengap.study.data import FormulaData
from gengap.study.distributions import Distribution
from gengap.study.fields import Mistake
from gengap.study.formula import Formula
from gengap.study.schema import Study

Values = dict[str, Any]


class FormulaSource(Source):
    """Every setting transforms the same standard draws, so comparisons between settings are paired."""

    def __init__(self, study: Study, family: str = "") -> None:
        super().__init__(study, family)
        assert isinstance(study.data, FormulaData)
        self._data = study.data
        self._laws = study.data.input_distributions
        self._signal_key, self._signal_text = (
            ("f", self._data.f) if self._data.p is None else ("p", self._data.p)
        )
        self._signal = Formula(str(self._signal_text))
        self._noise = Distribution(self._data.noise or "normal(0, 0)")
        self._exact_points: dict[Hashable, Points | None] = {}
        self.inputs = self._data.inputs
        self.labels = None if self._data.p is None else np.arange(2)
        self.draws_curves = len(self.inputs) == 1

    def inputs_key(self, setting: Setting) -> Hashable:
        return tuple(setting[name] for law in self._laws.values() for name in sorted(law.names))

    def check(self, settings: Sequence[Setting]) -> None:
        for setting in settings:
            self.points([setting], min(self.sizes()), range(1), degree=None, observed=False)
        if settings:
            self.draw(settings[:1], min(max(self.sizes()), 1000), range(1))

    def draw(self, settings: Sequence[Setting], n: int, blocks: range) -> TrainingSets:
        X = self._inputs(settings[0], "train", blocks, BLOCK_SIZE, n)
        return self._outputs(settings, X, self.stream("train noise"), blocks)

    def points(
        self, settings: Sequence[Setting], n: int, blocks: range, *, degree: int | None, observed: bool
    ) -> Points:
        if not observed and len(self.inputs) == 1:
            key = (repr(settings), n, degree)
            if key not in self._exact_points:
                self._exact_points = {key: self._exact(settings, n, degree)}
            if exact := self._exact_points[key]:
                return replace(exact, X=np.repeat(exact.X, len(blocks), axis=0))
        count = self.point_count(n, observed=observed)
        if len(self.inputs) == 1:
            X, weights = self._spread(settings[0], n, stratified(self.stream("new x"), blocks, count))
        else:
            X, weights = self._inputs(settings[0], "new", blocks, 1, count), equal_weights(count)
        if observed:
            y = self._outputs(settings, X, self.stream("new noise"), blocks).y
            return Points(X, weights, y[:, None])
        return self._known_at(settings, X, weights)

    def grid(self, settings: Sequence[Setting], n: int) -> Grid:
        ends = []
        for key, law in self._laws.items():
            a, b = self._arguments(key, law, settings[0])
            bounded = law.name in ("uniform", "integers", "grid")
            ends += [(a, b) if bounded else law.family.quantile(np.array([0.005, 0.995]), a, b)]
        low, high = np.array(ends * (self._data.dim or 1)).T
        X = regular_grid(low, high)
        values = self._values(settings, X[None])
        with np.errstate(all="ignore"):
            truth = self._signal(**values) + self._noise.mean(values)
        return Grid(X, np.broadcast_to(truth, (1, len(settings), len(X)))[0])

    def _inputs(self, setting: Setting, purpose: str, blocks: range, sets: int, n: int) -> Floats:
        """Return shape (blocks × sets, n, inputs)."""
        columns = []
        for key, law in self._laws.items():
            a, b = self._arguments(key, law, setting)
            if law.name == "grid":
                return np.tile(np.linspace(a, b, n)[:, None], (len(blocks) * sets, 1, 1))
            stream = self.stream(f"{purpose} {key}")
            columns.append(_sample(law, a, b, stream.rows(law.draws, blocks, sets, n, self._data.dim or 1)))
        return columns[0] if len(columns) == 1 else np.concatenate(columns, axis=-1)

    def _outputs(self, settings: Sequence[Setting], X: Floats, stream: Stream, blocks: range) -> TrainingSets:
        values, (sets, n, _) = self._values(settings, X), X.shape
        signal, shape = self._signal_at(values), (sets, len(settings), n)
        if self.labels is None and self._data.noise is None:
            return TrainingSets(X, np.broadcast_to(signal, shape), signal, 0.0, 0.0)
        kind = self._noise.draws if self.labels is None else "random"
        draws = stream.rows(kind, blocks, sets // len(blocks), n)[:, None]
        if self.labels is not None:
            return TrainingSets(X, np.broadcast_to(draws < signal, shape).astype(np.int8))
        a, b = self._arguments("noise", self._noise, values)
        y = np.broadcast_to(signal + _sample(self._noise, a, b, draws), shape)
        return TrainingSets(X, y, signal, *self._noise.family.moments(a, b))

    def _known_at(self, settings: Sequence[Setting], X: Floats, weights: Floats) -> Points:
        values, shape = self._values(settings, X), (len(X), len(settings), X.shape[1])
        signal = self._signal_at(values)
        mean, variance = self._noise.family.moments(*self._arguments("noise", self._noise, values))
        if self._noise.names & set(self.inputs):
            noise = np.vecdot(np.broadcast_to(variance, shape), weights[:, 0])
        else:
            noise = np.broadcast_to(variance, (1, len(settings), 1))[..., 0]
        return Points(X, weights, np.broadcast_to(signal + mean, shape)[:, None], noise)

    def _exact(self, settings: Sequence[Setting], n: int, degree: int | None) -> Points | None:
        """Return points for one input that leave no error of integration, if there are such."""
        ((key, law),) = self._laws.items()
        a, b = self._arguments(key, law, settings[0])
        if law.name == "grid" or (law.name == "integers" and b - a < 4096):
            x = np.linspace(a, b, n) if law.name == "grid" else np.arange(float(a), float(b) + 1)
            return self._known_at(settings, x[None, :, None], equal_weights(len(x)))
        if degree is None or degree > HIGHEST_DEGREE or law.name not in ("uniform", "normal"):
            return None
        centre, scale = ((a + b) / 2, (b - a) / 2) if law.name == "uniform" else (a, b)
        rule = gauss_rule(law.name, degree)
        fine_X = (centre + scale * rule.fine_nodes)[None, :, None]
        # A formula may be undefined far out in a normal's tails, where no draw goes: sample it then.
        with suppress(Mistake):
            projected = []
            for setting in settings:
                fine = self._known_at([setting], fine_X, rule.fine_weights[None, None, None])
                assert fine.noise is not None
                if not rule.resolves(fine.target.ravel()):
                    return None
                projected.append((*rule.project(fine.target.ravel()), np.ravel(fine.noise)[0]))
            target, remainder, noise = map(np.array, zip(*projected, strict=True))
            X = (centre + scale * rule.nodes)[None, :, None]
            return Points(X, rule.weights[None, None, None], target[None, None], noise[None], remainder)
        return None

    def _spread(self, setting: Setting, n: int, u: Floats) -> tuple[Floats, Floats]:
        """Return points for one input and their weights, from uniform draws of shape (blocks, points)."""
        ((key, law),) = self._laws.items()
        a, b = self._arguments(key, law, setting)
        if law.name == "grid":
            return np.linspace(a, b, n)[(u * n).astype(int), None], equal_weights(u.shape[1])
        if law.name != "student_t":
            return law.family.quantile(u, a, b)[..., None], equal_weights(u.shape[1])
        # Much of the error lies far out, where even steps of probability seldom land. So the steps
        # shrink towards both tails, and the weights with them.
        outside, weights = np.sin(np.pi / 2 * np.minimum(u, 1 - u)) ** 2, np.sin(np.pi * u)
        x = np.sign(0.5 - u) * law.family.quantile(outside, a, b)
        return x[..., None], (weights / weights.sum(axis=1, keepdims=True))[:, None, None]

    def _values(self, settings: Sequence[Setting], X: Floats) -> Values:
        """Return every name, shaped to broadcast to (sets, outputs, n)."""
        constants = {name: np.array([setting[name] for setting in settings])[:, None] for name in settings[0]}
        return constants | {name: X[:, None, :, column] for column, name in enumerate(self.inputs)}

    def _signal_at(self, values: Values) -> Floats:
        signal = self._signal(**values)
        valid = np.abs(signal) < 1e150 if self.labels is None else (signal >= 0) & (signal <= 1)
        if not valid.all():
            used = {
                name: np.broadcast_to(values[name], valid.shape)[~valid][0] for name in self._signal.names
            }
            place = ", ".join(f"{name} = {value:.4g}" for name, value in sorted(used.items())) or "any input"
            need = "finite" if self.labels is None else "between 0 and 1"
            problem = (
                f"{self._signal_text}: This is {signal[~valid][0]:.4g} at {place}. Make it {need} there."
            )
            raise Mistake(f"data.{self._signal_key}", problem)
        return signal

    def _arguments(self, key: str, law: Distribution, values: Values) -> tuple[Floats, Floats]:
        try:
            return law.arguments(values)
        except BadInput as error:
            raise Mistake(f"data.{key}", f"{law.text}: {error}") from None


def _sample(law: Distribution, a: Floats, b: Floats, draws: Floats) -> Floats:
    return a + b * draws if law.name == "normal" else np.asarray(law.family.quantile(draws, a, b))
