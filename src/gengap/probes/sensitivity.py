"""How a fit answers to changes in its training outputs."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gengap.arrays import Floats
from gengap.fitting import Fits, Fitter
from gengap.probes.base import Metrics, ProbeWith, needs_regression
from gengap.probes.refits import absent, failures, is_linear, or_infinite, outputs_moved, per_fit, row_mean
from gengap.probes.selection import choice_names, choose
from gengap.study import probes

_NUDGES_AT_ONCE = 8


class Stein(ProbeWith[probes.Stein]):
    name = "stein"
    metrics = ("df_stein", "stein_term", "stein_miss", "sure", *choice_names("sure"))
    needs_whole_sweep = True

    def _measure(self, fits: Fits) -> Metrics:
        sets, n = fits.sets, fits.batch.y.shape[1]
        total = sum(self._slopes(fits, directions) for directions in self._directions(fits))
        slopes = np.asarray(total)[:, :, None] / (self.options.directions or 1)
        found = dict.fromkeys(self.metrics, absent(fits))
        found["df_stein"] = or_infinite(per_fit(fits, n * row_mean(slopes)), fits.failed)
        if sets.f is None or sets.noise_variance is None:
            return found
        term = or_infinite(per_fit(fits, row_mean(slopes * sets.noise_variance)), fits.failed)
        miss, noise = (y - sets.f - sets.noise_mean for y in (fits.predictions.train[:, :, None], sets.y))
        found |= {"stein_term": term, "stein_miss": np.abs(per_fit(fits, row_mean(noise * miss)) - term)}
        if fits.fitter.source.study.loss != "squared":
            return found
        sure = fits.e_train + 2 * term
        return found | {"sure": sure} | choose(fits, "sure", sure)

    def _directions(self, fits: Fits) -> Iterator[Floats]:
        """Yield arrays (sets or 1, directions, n)."""
        n, count = fits.batch.y.shape[1], self.options.directions
        for start in range(0, count or n, _NUDGES_AT_ONCE):
            size = min(_NUDGES_AT_ONCE, (count or n) - start)
            if count is None:
                yield np.eye(size, n, start)[None]
            else:
                stream = fits.fitter.source.stream(f"{self.name} {start}")
                yield np.where(
                    stream.rows("random", fits.blocks, fits.batch.block_size, size, n) < 0.5, -1, 1
                )

    def _slopes(self, fits: Fits, directions: Floats) -> Floats:
        """Return what these directions add to ∂f̂(xᵢ)/∂yᵢ, with shape (settings, sets, n)."""
        scale = np.ascontiguousarray(fits.batch.y).std(axis=1)[:, None, None]
        step = self.options.step * np.where(scale > 0, scale, 1)

        def towards(sign: int) -> Floats:
            moved = outputs_moved(fits, sign * step * directions)
            return np.asarray((moved - fits.predictions.train[:, :, None]) * directions / (sign * step))

        slopes = towards(1)
        if not is_linear(fits.fitter, directions.shape[-1]):
            # A jump of the fit lies on one side only, and there it looks like a huge slope.
            down = towards(-1)
            steeper = np.abs(row_mean(slopes)) > np.abs(row_mean(down))
            slopes = np.where(steeper[..., None] | np.isnan(down), down, slopes)
        return np.asarray(np.ascontiguousarray(slopes).sum(axis=2))

    def _objection(self, fitter: Fitter, n: int) -> str | None:
        return needs_regression(fitter)


class Sensitivity(ProbeWith[probes.Sensitivity]):
    name = "sensitivity"
    metrics = ("moved_at_point", "moved_overall")

    def _measure(self, fits: Fits) -> Metrics:
        batch, before, shift = fits.batch, fits.predictions, self.options.shift
        sets, n = batch.y.shape
        draws = fits.fitter.source.stream(self.name).draw("random", fits.blocks, batch.block_size)
        point = np.arange(sets), (draws.ravel() * n).astype(int)
        y = batch.y.astype(float)
        y[point] += shift
        after = fits.fitter.predict(replace(batch, y=y))
        at_point = per_fit(fits, after.train[:, *point] - before.train[:, *point])
        squares = np.square(fits.in_blocks(after.new - before.new), order="C")
        moved = at_point, np.sqrt(np.vecdot(squares, fits.points.weights))
        failed = per_fit(fits, failures(after))
        return {name: or_infinite(by / shift, failed) for name, by in zip(self.metrics, moved, strict=True)}

    def _objection(self, fitter: Fitter, n: int) -> str | None:
        return needs_regression(fitter)
