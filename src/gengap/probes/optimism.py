"""Why training error is optimistic: the terms that lie between it and the distance to f."""

from dataclasses import replace

import numpy as np

from gengap.arrays import Floats
from gengap.fitting import Fits, Fitter
from gengap.probes.base import Metrics, Probe, ProbeWith, needs_loss, needs_simulation
from gengap.probes.refits import absent, failures, or_infinite, per_fit, row_mean
from gengap.sources.base import TrainingSets
from gengap.study import limits, probes
from gengap.study.data import FormulaData

_TERMS = ("f_error", "noise_square", "cross")
_TEST_VALUES = limits.SIMULATED_VALUES // 100  # for each fit
_TEST_VALUES_AT_ONCE = 2**20


class Luck(Probe):
    name = "luck"
    metrics = ("share_optimistic", "gap_square")

    def _measure(self, fits: Fits) -> Metrics:
        gap = fits.e_new - fits.e_train
        return {"share_optimistic": (gap > 0).astype(float), "gap_square": gap**2}


class Optimism(Probe):
    name = "optimism"
    metrics = (*(f"{term}_train" for term in _TERMS), "e_in", "optimism", "df_covariance")

    def _measure(self, fits: Fits) -> Metrics:
        sets, fitted = fits.sets, fits.predictions.train[:, :, None]
        assert sets.f is not None
        miss, noise = (values - sets.f - sets.noise_mean for values in (fitted, sets.y))
        variance = noise**2 if sets.noise_variance is None else sets.noise_variance
        e_in = per_fit(fits, row_mean(miss**2 + variance))
        df = absent(fits)
        if sets.noise_variance is not None:
            scaled = noise / np.where(variance == 0, np.nan, variance)
            df = per_fit(fits, row_mean(scaled * _about_average(fits, miss))) * miss.shape[-1]
        terms = {f"{term}_train": per_fit(fits, values) for term, values in _terms(fitted, sets).items()}
        return terms | {"e_in": e_in, "optimism": e_in - fits.e_train, "df_covariance": df}

    def _objection(self, fitter: Fitter, n: int) -> str | None:
        if fitter.classes or fitter.source.draw(fitter.data, n, range(1)).f is None:
            return "It needs simulated amounts whose true f is known. Remove it, or use cross_validation."
        return needs_loss(fitter, "squared")


class HeldOut(ProbeWith[probes.HeldOut]):
    name = "held_out"
    metrics = ("e_test", "test_miss", *(f"{term}_test" for term in _TERMS))

    def _measure(self, fits: Fits) -> Metrics:
        count = self.swept(fits.fitter, "test_points") or fits.batch.y.shape[1]
        values = fits.batch.block_size * count * (len(fits.failed) + fits.batch.X.shape[2])
        step = max(_TEST_VALUES_AT_ONCE // values, 1)
        parts = [self._on_test(fits, slice(at, at + step), count) for at in range(0, len(fits.blocks), step)]
        found = {name: per_fit(fits, np.concatenate([part[name] for part in parts], 1)) for name in parts[0]}
        found["test_miss"] = np.abs(found["e_test"] - fits.e_new)
        return dict.fromkeys(self.metrics, absent(fits)) | found

    def _on_test(self, fits: Fits, blocks: slice, count: int) -> Metrics:
        """Return arrays that begin with (settings, sets), for some of the blocks."""
        fitter, batch = fits.fitter, fits.batch
        test = self.other_source(fitter).draw(fitter.data, count, fits.blocks[blocks])
        sets = slice(blocks.start * batch.block_size, blocks.stop * batch.block_size)
        predictions = fitter.predict(
            replace(batch, X=batch.X[sets], y=batch.y[sets], seeds=batch.seeds[sets], queries=test.X)
        )
        fitted = predictions.new[:, :, None]
        found = {"e_test": row_mean(fitter.loss.at(fitted, test.y))}
        if test.f is not None and fitter.source.study.loss == "squared":
            found |= {f"{term}_test": values for term, values in _terms(fitted, test).items()}
        return {name: or_infinite(values[..., 0], failures(predictions)) for name, values in found.items()}

    def _objection(self, fitter: Fitter, n: int) -> str | None:
        data, counts = fitter.source.study.data, self.options.test_points or [n]
        laws = data.input_distributions.values() if isinstance(data, FormulaData) else ()
        if counts != [n] and any(law.name == "grid" for law in laws):
            return "A grid design is tested at its own inputs. Remove test_points, or draw x at random."
        if max(counts) * len(fitter.source.inputs) > _TEST_VALUES:
            return f"{max(counts)}: Each fit's test set may hold {_TEST_VALUES:,} values. Lower test_points."
        return needs_simulation(fitter)


def _terms(fitted: Floats, sets: TrainingSets) -> Metrics:
    assert sets.f is not None
    miss, noise = fitted - sets.f, (sets.y - sets.f)[None]
    return dict(zip(_TERMS, map(row_mean, (miss**2, noise**2, noise * miss)), strict=True))


def _about_average(fits: Fits, miss: Floats) -> Floats:
    """Where a block's sets share their inputs, subtract the other fits' average: bias only adds scatter."""
    X = fits.batch.X.reshape(len(fits.blocks), fits.batch.block_size, -1)
    usable = ~fits.failed[..., None] & (X[:, :1] == X).all(axis=(1, 2))[:, None, None, None]
    by_block = np.ascontiguousarray(miss).reshape(*fits.failed.shape, -1)
    own = np.where(usable, by_block, 0)
    others = (own.sum(axis=2, keepdims=True) - own) / (usable.sum(axis=2, keepdims=True) - usable).clip(1)
    return np.asarray(by_block - others).reshape(miss.shape)
