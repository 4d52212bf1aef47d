"""Dates written as text."""

from itertools import product

import numpy as np
import pandas as pd
import pyarrow as pa

from gengap.errors import BadInput
from gengap.tables.numbers import matches
from gengap.tables.table import Table

_MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_LOOKS_LIKE_A_DATE = (
    rf"^(\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](19|20)\d\d|\d\d?/\d\d?/\d\d|\d\d\.\d\d\.\d\d"
    rf"|\d\d?[- ]{_MONTH}[- ]\d{{2,4}}|{_MONTH} \d\d?, \d{{4}})([T ]\d\d?:.*)?$"
)
_DAYS = ["%d/%m/", "%m/%d/", "%d-%m-", "%m-%d-", "%d.%m.", "%d-%b-", "%d %b ", "%d %B ", "%b %d, ", "%B %d, "]
_TIMES = ["", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p"]
_FORMATS = ["ISO8601", *map("".join, product(_DAYS, ["%Y", "%y"], _TIMES))]


def read_dates(table: Table, cells: pa.Array, column: pd.Series, stated: str | None) -> pd.Series | None:
    """Return the dates in `cells`, the cleaned text of `column`, or None if most cells are something else."""
    sample = cells.drop_null()[:200]
    formats = [stated] if stated and _share_read(table, sample, stated) > 0.5 else []
    if not formats and matches(sample, _LOOKS_LIKE_A_DATE).mean() > 0.5:
        formats = [candidate for candidate in _FORMATS if _share_read(table, sample[:20], candidate) > 0]
    if not formats:
        return None
    best, *others = sorted((_parse(cells, candidate) for candidate in formats), key=pd.Series.count)[::-1]
    if (bad := best.isna().to_numpy() & np.asarray(cells.is_valid())).any():
        problem = (
            "is not a date like the rest of the column. Correct or empty the cell, or set `date_format`."
        )
        raise table.bad_cell(column, int(bad.argmax()), problem)
    for other in others:
        if other.count() == best.count() and (differ := best.notna() & (other != best)).any():
            problem = "could have the day or the month first. Set `date_format`, such as '%d/%m/%Y'."
            raise table.bad_cell(column, int(differ.argmax()), problem)
    return best


def _parse(cells: pa.Array, date_format: str) -> pd.Series:
    dates: pd.Series = pd.to_datetime(cells.to_pandas(), format=date_format, errors="coerce", utc=True)
    return pd.Series(dates.dt.tz_localize(None))


def _share_read(table: Table, cells: pa.Array, date_format: str) -> float:
    try:
        return float(_parse(cells, date_format).notna().mean())
    except ValueError:
        problem = f"date_format: {date_format!r} is not a format. Write one such as '%d/%m/%Y'."
        raise BadInput(f"{table.source}: {problem}") from None
