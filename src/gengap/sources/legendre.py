"""Random targets: Legendre polynomials with standard normal coefficients, on uniform inputs in [-1, 1]."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from typing import Literal

import numpy as np
from pydantic import Field

from gengap.arrays import Floats
from gengap.sources.base import BLOCK_SIZE, Grid, Points, Source, TrainingSets, equal_weights, regular_grid
from gengap.sources.generated import generator_options
from gengap.sources.quadrature import HIGHEST_DEGREE, gauss_rule, stratified
from gengap.sources.streams import Stream
from gengap.study.cells import Setting
from gengap.study.fields import Section
from gengap.study.schema import Study


class LegendreOptions(Section):
    order: int = Field(default=10, ge=0, le=1000)
    noise_variance: float = Field(default=0, ge=0, allow_inf_nan=False)
    mean_square: float = Field(default=1, gt=0, allow_inf_nan=False)
    """Of the targets on average, not of each one."""
    target_per: Literal["replicate", "block", "study"] = "replicate"
    """How often a target is drawn. Bias and variance need the fits of a block to share one."""


class LegendreSource(Source):
    """A target of higher order extends those of lower order, so all settings share their draws."""

    def __init__(self, study: Study, family: str = "") -> None:
        super().__init__(study, family)
        self.inputs = ["x"]
        self._options = generator_options(study, LegendreOptions)
        # Whatever the family, so that a probe's further draws come from the targets that were fitted.
        self._target_stream = Stream(study.seed or 0, "target")

    def inputs_key(self, setting: Setting) -> Hashable:
        return self._options(setting).target_per

    def decomposes(self, setting: Setting) -> bool:
        return self._options(setting).target_per != "replicate"

    def draw(self, settings: Sequence[Setting], n: int, blocks: range) -> TrainingSets:
        options = [self._options(setting) for setting in settings]
        x = 2 * self.stream("train x").rows("random", blocks, BLOCK_SIZE, n) - 1
        f = _targets(options, self._coefficients(options, blocks), x.reshape(-1, BLOCK_SIZE, n))
        f = f.reshape(len(x), -1, n)
        variance = np.array([option.noise_variance for option in options])[:, None]
        y = (
            np.sqrt(variance)
            * self.stream("train noise").rows("standard_normal", blocks, BLOCK_SIZE, n)[:, None]
        )
        y += f
        return TrainingSets(x[..., None], y, f, 0.0, variance)

    def points(
        self, settings: Sequence[Setting], n: int, blocks: range, *, degree: int | None, observed: bool
    ) -> Points:
        options = [self._options(setting) for setting in settings]
        coefficients = self._coefficients(options, blocks)
        noise = np.array([[option.noise_variance for option in options]])
        if degree is not None and degree <= HIGHEST_DEGREE and not observed:
            # The terms are orthogonal: those past the degree add their own mean squares to every fit's error.
            rule = gauss_rule("uniform", degree)
            target = _targets(options, coefficients[..., : degree + 1], rule.nodes[None, None])
            squares = coefficients**2 / (2 * np.arange(coefficients.shape[-1]) + 1)
            squares[..., : degree + 1] = 0
            remainder = (
                squares.cumsum(axis=-1)[..., [option.order for option in options]] * _scales(options) ** 2
            )
            X = np.tile(rule.nodes[:, None], (len(blocks), 1, 1))
            return Points(X, rule.weights[None, None, None], target, noise, remainder)
        count = self.point_count(n, observed=observed)
        x = 2 * stratified(self.stream("new x"), blocks, count) - 1
        target = _targets(options, coefficients, x[:, None])
        if not observed:
            return Points(x[..., None], equal_weights(count), target, noise)
        draws = self.stream("new noise").draw("standard_normal", blocks, 1, 1, count)
        return Points(x[..., None], equal_weights(count), target + np.sqrt(noise.T) * draws)

    def grid(self, settings: Sequence[Setting], n: int) -> Grid:
        options = [self._options(setting) for setting in settings]
        X = regular_grid(np.array([-1.0]), np.array([1.0]))
        if options[0].target_per != "study":
            return Grid(X)
        truth = _targets(options, self._coefficients(options, range(1)), X.T[None])[0, 0]
        return Grid(X, np.broadcast_to(truth, (len(options), len(X))))

    def _coefficients(self, options: Sequence[LegendreOptions], blocks: range) -> Floats:
        """Return shape (blocks or 1, sets or 1, highest order + 1)."""
        terms = max(option.order for option in options) + 1
        sets = BLOCK_SIZE if options[0].target_per == "replicate" else 1
        blocks = range(1) if options[0].target_per == "study" else blocks
        return self._target_stream.rows("standard_normal", blocks, sets, terms).reshape(-1, sets, terms)


def _scales(options: Sequence[LegendreOptions]) -> Floats:
    mean_squares = np.cumsum(1 / (2 * np.arange(max(option.order for option in options) + 1) + 1))
    return np.sqrt([option.mean_square / mean_squares[option.order] for option in options])


def _targets(options: Sequence[LegendreOptions], coefficients: Floats, x: Floats) -> Floats:
    """Return shape (blocks, sets, outputs, points), with one output if all settings have one target."""
    if len({(option.order, option.mean_square) for option in options}) == 1:
        options = options[:1]
    targets = np.empty((*np.broadcast_shapes(coefficients.shape[:2], x.shape[:2]), len(options), x.shape[-1]))
    total, done, scales = np.zeros(targets[:, :, 0].shape), 0, _scales(options)
    terms = _terms(coefficients, x)
    for output in np.argsort([option.order for option in options]):
        for term in islice(terms, options[output].order + 1 - done):
            total += term
        done = options[output].order + 1
        np.multiply(total, scales[output], out=targets[:, :, output])
    return targets


def _terms(coefficients: Floats, x: Floats) -> Iterator[Floats]:
    """Yield each coefficient times its Legendre polynomial. All at once, they would not fit the cache."""
    # Scaled to the leading coefficient 2^k, the polynomials take one product less for each step.
    before, current, twice_x, scale = np.zeros_like(x), np.ones_like(x), 2 * x, 1.0
    for k in range(coefficients.shape[-1]):
        yield coefficients[..., k, None] * scale * current
        before *= -4 * k**2 / (4 * k**2 - 1)
        before += twice_x * current
        before, current, scale = current, before, scale * (2 * k + 1) / (2 * k + 2)
