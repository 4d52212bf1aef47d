"""How many replicates a study needs next, to reach the precision that it asks for."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from gengap.study.schema import Study

if TYPE_CHECKING:
    import pandas as pd

_FIRST_ROUND = 500  # enough for the tail check, and for the standard error to be trusted
_DEFAULT_MOST = 100_000
_GREATEST_GROWTH = 10  # so that a heavy tail shows before much is spent on it
_MARGIN = 1.15


def most_replicates(study: Study) -> int:
    return study.max_replicates or _DEFAULT_MOST


def first_round(study: Study) -> int | None:
    return study.replicates if study.precision is None else min(_FIRST_ROUND, most_replicates(study))


def is_short(e_new: Any, se: Any, precision: float) -> Any:
    return se > precision * abs(e_new)


def next_round(study: Study, summary: pd.DataFrame) -> int | None:
    """Return the replicates to go on to, or None to stop. It depends on the table alone, never on shards."""
    done = int(summary["replicates"].iloc[0])
    if study.precision is None or done >= most_replicates(study):
        return None
    short = summary[summary["reliable"] & is_short(summary["e_new"], summary["e_new_se"], study.precision)]
    if short.empty:
        return None
    growth = ((short["e_new_se"] / (study.precision * short["e_new"])) ** 2).max() * _MARGIN
    return min(math.ceil(done * min(growth, _GREATEST_GROWTH)), most_replicates(study))
