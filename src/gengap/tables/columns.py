"""Giving each column its type: numbers, true/false, dates or text."""

import re
from typing import Literal
from unicodedata import normalize

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from gengap.tables.dates import read_dates
from gengap.tables.numbers import NumberStyle, matches, number_like
from gengap.tables.table import ReadOptions, Table

Kind = Literal["number", "boolean", "date", "text"]

MISSING = ["", "na", "n/a", "n.a.", "nan", "null", "?", "#n/a", "#na", "<na>", "nat", "\\n"]
# Among text these can be real answers, such as the side effect "None" or the test result "-".
MISSING_AMONG_NUMBERS = [
    *MISSING,
    *["none", "nil", "missing", "unknown", ".", "..", "...", "-", "--", "---", "–", "—", "-nan"],
    *["#div/0!", "#value!", "#num!", "#null!", "#ref!", "#name?"],
]
_WITH_UNIT = r"^[-+]?\d[\d.,]* ?(\D{1,8})$"
_FEW_LEVELS = 15


def kind_of(column: pd.Series) -> Kind:
    """Return the kind of a typed column."""
    kinds: dict[str, Kind] = {"i": "number", "u": "number", "f": "number", "b": "boolean", "M": "date"}
    return kinds.get(column.dtype.kind, "text")


def text_of(column: pd.Series) -> pa.Array:
    """Return any column as text without stray spaces, empty where it is missing."""
    if not isinstance(column.dtype, pd.StringDtype | pd.ArrowDtype) or kind_of(column) != "text":
        column = column.astype(object).map(str, na_action="ignore").astype(object)
    cells = pa.array(column, from_pandas=True).cast(pa.large_string())
    cells = cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells
    return pc.utf8_trim_whitespace(cells).fill_null("")


class ColumnReader:
    """Types the columns of one table, which share a decimal mark."""

    def __init__(self, table: Table, options: ReadOptions) -> None:
        spread = table.cells.iloc[:: max(1, table.cells.size // 50_000)]
        columns = (column.infer_objects() for _, column in spread.items())
        # In a text file, the columns that are already floats were written with points.
        kinds = {"text", "number"} if table.format == "text" else {"text"}
        texts = [_number_text(column) for column in columns if kind_of(column) in kinds]
        sample = pa.chunked_array(texts, pa.large_string()).combine_chunks()
        self.table = table
        self.numbers = NumberStyle.of(table, sample, options.get("decimal"))
        self.date_format = options.get("date_format")

    def typed(self, column: pd.Series, *, expect_numbers: bool = False) -> pd.Series:
        """Return the column as numbers, booleans, dates or text, stopping at a cell that does not fit."""
        if isinstance(column.dtype, pd.CategoricalDtype) and not expect_numbers:
            return self.as_text(column).astype("category")
        column = column.infer_objects()
        if column.dtype.kind == "m":
            return pd.Series(column.dt.total_seconds(), dtype=float)
        if kind_of(column) == "text":
            column = self._from_text(column, expect_numbers)
        if kind_of(column) == "date":
            return pd.to_datetime(column, utc=True).dt.tz_localize(None).astype("datetime64[us]")
        return column if kind_of(column) == "text" else self._finite(column)

    def as_text(self, column: pd.Series) -> pd.Series:
        """Return the column as Python strings, with NaN where it is missing."""
        levels = _without(text_of(column), MISSING).dictionary_encode()
        # Cells of one level share one string, which keeps a long column small.
        spellings = [normalize("NFC", " ".join(name.split())) for name in levels.dictionary.to_pylist()]
        names = np.array([*spellings, np.nan], object)
        return pd.Series(names[np.asarray(levels.indices.fill_null(-1))], column.index, object, column.name)

    def _from_text(self, column: pd.Series, expect_numbers: bool) -> pd.Series:
        cells = _without(_number_text(column), MISSING_AMONG_NUMBERS)
        if cells.null_count == len(cells):
            return self.as_text(column)
        numbers = self.numbers.read_plain(cells)
        if numbers is None and _meant_as_numbers(cells.drop_null(), expect_numbers):
            numbers = self.numbers.read(cells, column)
        if numbers is not None:
            return pd.Series(numbers.to_numpy(zero_copy_only=False), column.index, name=column.name)
        lower = pc.utf8_lower(cells)
        if set(lower.unique()[:4].drop_null().to_pylist()) <= {"true", "false"}:
            return pd.Series(pc.equal(lower, "true").to_pylist(), column.index, "boolean", column.name)
        dates = read_dates(self.table, cells, column, self.date_format)
        return (
            self.as_text(column) if dates is None else pd.Series(dates.array, column.index, name=column.name)
        )

    def _finite(self, column: pd.Series) -> pd.Series:
        if column.dtype.kind != "f" and not column.hasnans:
            return pd.Series(column.to_numpy(), column.index, name=column.name).infer_objects()
        if column.dtype.kind == "b":
            return column.astype("boolean")
        values = column.to_numpy(float, na_value=np.nan)
        if (infinite := np.isinf(values)).any():
            problem = "is infinite, which no model can learn from. Correct or empty the cell."
            raise self.table.bad_cell(column, int(infinite.argmax()), problem)
        return pd.Series(values, column.index, name=column.name, copy=False)


def _number_text(column: pd.Series) -> pa.Array:
    """Return the column as text, with a float such as 1.234 as 1.2340, which no one reads as thousands."""

    def padded(cell: object) -> object:
        return f"{cell}0" if isinstance(cell, float) and re.search(r"\.\d{3}$", str(cell)) else cell

    if column.dtype in (object, float):
        column = pd.Series([padded(cell) for cell in column], dtype=object)
    return text_of(column)


def _without(cells: pa.Array, marks: list[str]) -> pa.Array:
    return pc.if_else(pc.is_in(pc.ascii_lower(cells), pa.array(marks, cells.type)), None, cells)


def _meant_as_numbers(cells: pa.Array, expected: bool) -> bool:
    """Tell numbers with some bad cells from text, such as ticket codes, that often happens to be digits."""
    is_number = number_like(cells)
    others = cells.filter(~is_number)
    if is_number.mean() > 0.5 and (expected or len(others) <= max(3, 0.05 * len(cells))):
        return True
    # Measurements with a recurring remark, such as "<0.01", or with a unit, such as "12 kg".
    if is_number.mean() <= 0.5 and not matches(others[:100], _WITH_UNIT).all():
        return False
    remarks = pc.replace_substring_regex(others, _WITH_UNIT, r"\1")
    return len(remarks.unique()) <= 3 and len(cells.unique()) > _FEW_LEVELS
