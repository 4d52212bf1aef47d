"""How far two computations of one number may lie apart: by rounding, and by Monte Carlo error."""

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from gengap.archive.frames import numbers
from gengap.arrays import Flags, Floats

ROUNDING = 1e-9
FALSE_ALARMS = 0.001  # for a whole study, however many numbers it has
_ZERO = 1e-20  # the square of a rounding error, which is what an exact fit leaves
_MOST_ERROR_RATIO = 3  # so that a widened error in the archive excuses nothing


def within_rounding(old: Floats, new: Floats, scale: Floats, share: float) -> Flags:
    """`scale` is each row's typical error: a gap of 1e-17 beside it is zero, whatever its digits."""
    with np.errstate(invalid="ignore"):
        close: Flags = np.abs(old - new) <= share * np.fmax(np.abs(new), scale) + _ZERO
    return close & np.isfinite(new)


def errors_of_differences(old: pd.DataFrame, new: pd.DataFrame, batches: pd.DataFrame) -> dict[str, Floats]:
    """Return the standard error of old − new for each column that can be judged, row by row.

    It is infinite for a mean that a few wild fits decide, and 0 for a number that has no sampling error.
    """
    wild = ((old["reliable"] != "true") | (new["reliable"] != "true")).to_numpy()
    errors = {}
    for column in new.columns.intersection(old.columns):
        if f"{column}_se" in new and f"{column}_se" in old:
            theirs, ours = numbers(old[f"{column}_se"]), numbers(new[f"{column}_se"])
            error = np.hypot(np.fmin(theirs, _MOST_ERROR_RATIO * ours), ours)
            has_median = f"{column}_median" in new and column not in ("e_new", "difference")
            errors[column] = np.where(np.isnan(error), np.where(wild | has_median, np.inf, 0), error)
        elif column.endswith("_median") and column in batches:
            values = pd.Series(numbers(batches[column]), index=batches["cell"])
            error = np.sqrt(2) * values.groupby(level=0).sem().reindex(new.index).to_numpy()
            # A median of few distinct values can jump although its batches agree.
            errors[column] = np.where(error > 0, error, np.inf)
        elif column == "failed":
            errors[column] = np.sqrt(numbers(old[column]) + numbers(new[column]))
    return errors


def most_standard_errors(comparisons: int, batches: int, *, same_seed: bool) -> float:
    """Runs that share their training sets differ less than independent ones, so few batches excuse little."""
    freedom = 100 if same_seed else max(2 * (batches - 1), 1)
    return float(stdtrit(freedom, 1 - FALSE_ALARMS / (2 * max(comparisons, 1))))
