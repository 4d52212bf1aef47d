"""Quantiles of per-replicate values, and whether their tail lets a mean be estimated."""

import numpy as np

from gengap.arrays import Floats
from gengap.summary.means import BATCHES, Mean

FEWEST_FOR_TAIL = 200
UNRELIABLE_TAIL = 0.7
SHORT_INTERVALS_TAIL = 0.5


class Ordered:
    """Each cell's values in rising order, from shape (cells, blocks, sets) with NaN for failed fits."""

    def __init__(self, values: Floats) -> None:
        self._values = values
        self._sorted = np.sort(values.reshape(len(values), -1), axis=1)

    def quantile(self, share: float) -> Floats:
        return _quantile(self._sorted, share)

    def median(self, overlap: float = 0.0) -> Mean:
        """Return the median, whose batches are the medians of equal runs of blocks."""
        cells, blocks, _ = self._values.shape
        batches = min(BATCHES, blocks)
        used = blocks - blocks % batches
        parts = _quantile(np.sort(self._values[:, :used].reshape(cells, batches, -1)), 0.5)
        deviations = (parts - parts.mean(axis=1, keepdims=True)) * np.sqrt(used * (1 / blocks + overlap))
        se = np.sqrt(np.vecdot(deviations, deviations) / (batches * (batches - 1)))
        value = self.quantile(0.5)
        return Mean(value, se, np.full(cells, batches - 1.0), value[:, None] + deviations)

    def tail_index(self) -> Floats:
        """Return k̂ of a generalised Pareto fitted to the largest values. The mean is infinite from k = 1."""
        counts = _counts(self._sorted)
        index = np.full(len(counts), np.nan)
        for count in np.unique(counts[counts >= FEWEST_FOR_TAIL]).tolist():
            size = int(min(count / 5, 3 * np.sqrt(count)))
            largest = self._sorted[counts == count, count - size - 1 : count]
            index[counts == count] = pareto_shape(
                largest[:, 1:] - largest[:, :1], scale=np.abs(largest[:, 0])
            )
        return index


def pareto_shape(excesses: Floats, scale: Floats) -> Floats:
    """Return Zhang and Stephens' (2009) estimate for each sorted row, with the weak prior of PSIS."""
    size = excesses.shape[1]
    quartile = excesses[:, int(size / 4 + 0.5) - 1]
    candidates = 30 + int(np.sqrt(size))
    steps = 1 - np.sqrt(candidates / (np.arange(candidates) + 0.5))
    thetas = 1 / excesses[:, -1] + steps[:, None] / (3 * quartile)
    shapes = np.stack([np.log1p(-theta[:, None] * excesses).mean(axis=1) for theta in thetas])
    likelihoods = size * (np.log(-thetas / shapes) - shapes - 1)
    weights = np.exp(likelihoods - likelihoods.max(axis=0))
    theta = (thetas * weights).sum(axis=0) / weights.sum(axis=0)
    shape = np.log1p(-theta[:, None] * excesses).mean(axis=1)
    # Values that tie, up to rounding, have no tail to fit.
    return np.where(quartile > 1e-12 * scale, (size * shape + 5) / (size + 10), np.nan)


def _counts(ordered: Floats) -> np.ndarray:
    counts = np.full(ordered.shape[:-1], ordered.shape[-1])
    partial = np.isnan(ordered[..., -1])
    counts[partial] = (~np.isnan(ordered[partial])).sum(axis=-1)
    return counts


def _quantile(ordered: Floats, share: float) -> Floats:
    position = (_counts(ordered)[..., None] - 1).clip(0) * share
    below, above = (np.take_along_axis(ordered, end(position).astype(int), -1) for end in (np.floor, np.ceil))
    return np.asarray((below + (above - below) * (position % 1))[..., 0])
