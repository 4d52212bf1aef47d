"""gengap's own result tables as CSV that is exact, repeatable and safe to open in a spreadsheet."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

# Text that already starts with apostrophes gets one more, so that removing one always undoes the guard.
_FORMULA = re.compile(r"'*(\s*[=+\-@＝＋－＠]|[\t\r])")
_NEGATIVE_NUMBER = re.compile(r"-((\d+\.?\d*|\.\d+)([eE][+-]?\d+)?|inf)")
_NEEDS_QUOTES = re.compile(r'[,;"\t\r\n]')


def to_csv(frame: pd.DataFrame, float_format: str | None = None) -> bytes:
    """Return the frame without its index. Floats are exact, unless a format such as "%.6g" is given."""
    columns = [_fields(column, float_format) for _, column in frame.items()]
    rows = pc.binary_join_element_wise(*columns, ",", null_handling="replace").to_pylist() if columns else []
    header = ",".join(_field(name, None) for name in frame.columns)
    return "\n".join([header, *rows, ""]).encode()


def from_csv(path: Path) -> pd.DataFrame:
    """Read what `to_csv` wrote. Only the empty field is missing."""
    with Path(path).open("rb") as file:
        if not file.peek().strip():
            return pd.DataFrame()
        frame = pd.read_csv(
            file,
            keep_default_na=False,
            na_values=[""],
            skip_blank_lines=False,
            low_memory=False,
        )
    for name in frame.select_dtypes(exclude=["number", "bool"]):
        frame[name] = frame[name].map(unguarded, na_action="ignore")
    return frame.rename(columns=unguarded)


def _fields(column: pd.Series, float_format: str | None) -> pa.Array:
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biu":
        return pa.array(column.to_numpy()).cast(pa.string())
    if column.dtype == np.float64 and float_format is None:
        digits = pa.array(column.to_numpy(), from_pandas=True).cast(pa.string())
        # Arrow writes 2.0 as 2, which would come back as an integer.
        is_whole = pc.ascii_is_decimal(pc.ascii_ltrim(digits, "-"))
        return pc.if_else(is_whole, pc.binary_join_element_wise(digits, ".0", ""), digits)
    cells = zip(column.tolist(), column.isna().tolist(), strict=True)
    return pa.array(["" if missing else _field(cell, float_format) for cell, missing in cells], pa.string())


def _field(cell: object, float_format: str | None) -> str:
    if isinstance(cell, bool | np.bool_):
        return "true" if cell else "false"
    if isinstance(cell, float | np.floating):
        return float_format % cell if float_format else repr(float(cell))
    text = str(cell)
    if _FORMULA.match(text) and not _NEGATIVE_NUMBER.fullmatch(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def unguarded(cell: object) -> object:
    """Return a cell that `to_csv` wrote without the apostrophe that keeps it from being a formula."""
    return cell[1:] if isinstance(cell, str) and cell.startswith("'") and _FORMULA.match(cell[1:]) else cell
