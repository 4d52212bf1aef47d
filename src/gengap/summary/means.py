"""Means over blocks, with their standard errors and intervals."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import stdtrit

from gengap.arrays import Array, Flags, Floats

BATCHES = 50


@dataclass(frozen=True)
class Mean:
    """An estimate for each of some cells."""

    value: Floats
    se: Floats
    df: Floats
    # (cells, batches): estimates from separate runs of blocks, whose spread gives the standard error of any
    # function of several means. They centre on `value`, and are NaN where no claim may rest on it.
    batches: Floats

    def withheld(self, where: Flags) -> "Mean":
        batches = np.where(where[:, None], np.nan, self.batches)
        return replace(self, se=np.where(where, np.nan, self.se), batches=batches)

    def columns(self, name: str) -> dict[str, Floats]:
        reach = stdtrit(self.df, 0.975) * self.se
        return {
            name: self.value,
            f"{name}_se": self.se,
            f"{name}_low": self.value - reach,
            f"{name}_high": self.value + reach,
        }


def mean_over_blocks(values: Floats, fits: Array, overlap: float = 0.0) -> Mean:
    """Return the mean of `values` (cells, blocks), each resting on that many `fits`, or NaN on none.

    `overlap` is the variance that no number of blocks removes, as a multiple of one block's.
    """
    blocks, known = values.shape[1], ~np.isnan(values)
    weights = fits * known
    used = known.sum(axis=1)
    # Measured from a value of the row, a constant has exactly its value and no error.
    origin = np.fmin.reduce(values, axis=1, keepdims=True)
    offsets = np.where(known, values - origin, 0)
    total = weights.sum(axis=1)
    offset = np.vecdot(offsets, weights) / total
    deviations = (offsets - offset[:, None]) * weights * (used / total)[:, None]
    se = np.sqrt(np.vecdot(deviations, deviations) / (used - 1) * (1 / used + overlap))
    value = origin[:, 0] + offset
    edges = np.linspace(0, blocks, min(BATCHES, blocks) + 1).astype(int)
    sums = np.add.reduceat(deviations, edges[:-1], axis=1)
    batches = value[:, None] + sums * (sums.shape[1] / blocks * np.sqrt(1 + blocks * overlap))
    return Mean(value, se, np.where(used > 1, used - 1.0, np.nan), batches)


def mean_over_fits(values: Floats, overlap: float = 0.0) -> Mean:
    """`values` has shape (cells, blocks, sets), with NaN for fits that do not count."""
    return mean_over_blocks(*block_means(values), overlap)


def block_means(values: Floats) -> tuple[Floats, Array]:
    """Return each block's mean, and how many fits it rests on."""
    means = np.einsum("cbs->cb", values) / values.shape[2]
    fits = np.full(means.shape, float(values.shape[2]))
    if (partial := np.isnan(means)).any():
        fits[partial] = (~np.isnan(values[partial])).sum(axis=-1)
        means[partial] = np.nansum(values[partial], axis=-1) / fits[partial]
    return means, fits
