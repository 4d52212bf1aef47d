"""What share of the new error a change of model or of size removes, from paired differences."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from gengap.arrays import Floats, Ints
from gengap.summary.results import Tables

# A gain is worth having from the first, and ruled out below the second. Between them either answer is fair.
WORTHWHILE = 0.05
SMALL = 0.10
_TAIL = 0.025


@dataclass(frozen=True)
class Gain:
    """A share of the error, with a 95% interval that allows for the choice among `tried` cells."""

    row: int  # of the summary: the cell that gains most
    over: int
    value: float
    low: float
    high: float
    tried: int

    @property
    def helps(self) -> bool:
        return self.low > 0 and self.value >= WORTHWHILE

    @property
    def is_small(self) -> bool:
        return self.high < SMALL and not self.helps


class Comparisons:
    """Compares cells of a summary, which are named by their rows."""

    def __init__(self, tables: Tables) -> None:
        self.summary = summary = tables.summary
        self._settings = summary[["learner", *tables.swept]].map(str).agg(tuple, axis=1)
        self.errors: Floats = summary["e_new"].to_numpy(float)
        self._batches: Floats = tables.batches["e_new"].to_numpy(float).reshape(len(summary), -1)

    def cell(self, row: int) -> "pd.Series[Any]":
        return self.summary.iloc[row]

    def usable(self, n: int) -> Ints:
        """Return the cells of this size in which no fit failed."""
        sized = self.summary["n_train"].to_numpy() == n
        return np.flatnonzero(sized & np.isfinite(self._batches).all(axis=1))

    def same_model(self, row: int, n: int) -> int | None:
        return next((int(at) for at in self.usable(n) if self._settings[at] == self._settings[row]), None)

    def best_gain(self, rows: Ints, over: int, picked_from: int = 1) -> Gain | None:
        """Return the largest gain that any of these cells has over another, if there is one to compare."""
        if not len(rows) or not self.errors[over] > 0:
            return None
        gains, se = self._gains(rows, over)
        tried = len(rows) * picked_from
        # The best of many is flattered, so the lower end holds for all at once (Bonferroni). The upper end
        # needs no such allowance: it fails only if that of the one truly best cell does.
        low, high = gains - self._reach(tried) * se, gains + self._reach(1) * se
        best = int(gains.argmax())
        ends = float(low.max()), min(float(high.max()), 1.0)
        return Gain(int(rows[best]), over, float(gains[best]), *ends, tried)

    def contenders(self, rows: Ints) -> Ints:
        """Return the cells that are not clearly worse than the best, that one first."""
        ranked = rows[np.argsort(self.errors[rows], kind="stable")]
        differences = self._batches[ranked] - self._batches[ranked[0]]
        behind = self.errors[ranked] - self.errors[ranked[0]]
        return ranked.compress(behind <= self._reach(len(rows)) * _standard_error(differences))

    def _gains(self, rows: Ints, over: int) -> tuple[Floats, Floats]:
        ratios = self.errors[rows] / self.errors[over]
        # The delta method for a ratio, on batches that share their test rows.
        residuals = (self._batches[rows] - ratios[:, None] * self._batches[over]) / self.errors[over]
        return 1 - ratios, _standard_error(residuals)

    def _reach(self, comparisons: int) -> float:
        return float(stdtrit(self._batches.shape[1] - 1, 1 - _TAIL / comparisons))


def _standard_error(batches: Floats) -> Floats:
    return np.asarray(batches.std(axis=1, ddof=1) / np.sqrt(batches.shape[1]))
