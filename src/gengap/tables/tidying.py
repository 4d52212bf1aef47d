"""Setting aside the rows and columns of a table that hold no observations."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from gengap.arrays import Flags
from gengap.errors import BadInput
from gengap.tables.account import DroppedRows
from gengap.tables.columns import MISSING_AMONG_NUMBERS, kind_of, text_of
from gengap.tables.numbers import is_number, number_like
from gengap.tables.table import Table, fold, one_line

_SUMMARY = re.compile(r"((grand |sub)?totals?|sum|summe|gesamt|mean|average)\b[ :]*(\(.*\))?")
_FOOT_ROWS = 5
_ROWS_BELOW_UNITS = 20


def tidy(table: Table) -> tuple[Table, list[DroppedRows]]:
    """Return the table with a name for every column, and without empty rows, notes, units and totals."""
    cells = _named(table)
    dropped = []
    # A DataFrame or Parquet file has no layout: each of its rows is an observation.
    for reason, find in [] if table.header_line is None else _NO_OBSERVATIONS:
        if len(cells) and (found := find(cells)).any():
            dropped += [DroppedRows.of(reason, cells.index[found])] if reason else []
            cells = cells[~found]
    if cells.empty:
        raise BadInput(f"{table.source}: has no rows of values. Put them below a line of column names.")
    return replace(table, cells=cells), dropped


def _named(table: Table) -> pd.DataFrame:
    positions: dict[str, int] = {}
    for position, (label, column) in enumerate(table.cells.items()):
        if not str(label).strip() and _blank(column).all():
            continue
        name = str(label) if str(label).strip() else f"Unnamed: {position}"
        if name in positions:
            raise BadInput(
                f"{table.source}: columns {positions[name] + 1} and {position + 1} are both named "
                f"{one_line(name)}. Rename or remove one."
            )
        positions[name] = position
    columns = {name: table.cells.iloc[:, position] for name, position in positions.items()}
    return pd.DataFrame(columns, copy=False)


def _blank(column: pd.Series) -> Flags:
    return np.asarray(pc.equal(text_of(column), "") if kind_of(column) == "text" else column.isna())


def _empty(cells: pd.DataFrame) -> Flags:
    empty = np.ones(len(cells), dtype=bool)
    for _, column in cells.items():
        if empty.any():
            empty &= _blank(column)
    return empty


def _notes(cells: pd.DataFrame) -> Flags:
    """Find rows with nothing but words in their first cell."""
    alone = _empty(cells.iloc[:, 1:]) & (cells.shape[1] > 1)
    if alone.any():
        # A word that also starts a full row is a value, in a row with gaps.
        first = text_of(cells.iloc[:, 0])
        words = first.filter(alone)
        alone[alone] = ~(number_like(words) | np.asarray(pc.is_in(words, first.filter(~alone))))
    return alone


def _headers(cells: pd.DataFrame) -> Flags:
    same = np.ones(len(cells), dtype=bool)
    for name, column in cells.items():
        if kind_of(column) != "text":
            return np.zeros_like(same)
        if same.any() and not str(name).startswith("Unnamed: "):
            same[same] = np.asarray(pc.equal(pc.utf8_lower(text_of(column[same])), str(name).lower()))
    return same


def _units(cells: pd.DataFrame) -> Flags:
    """Find a first row that has no number, and words such as "kg" above several columns of numbers."""
    found = np.zeros(len(cells), dtype=bool)
    heads = [text_of(column.iloc[: 1 + _ROWS_BELOW_UNITS]) for _, column in cells.items()]
    if len(cells) > 1 and not any(is_number(head[0].as_py()) for head in heads):
        worded = (head for head in heads if head[0].as_py().lower() not in MISSING_AMONG_NUMBERS)
        found[0] = sum(number_like(head[1:]).mean() > 0.8 for head in worded) > 1
    return found


def _totals(cells: pd.DataFrame) -> Flags:
    """Find the last rows if they are labelled as totals or means, or a last row that sums the others."""
    found = np.zeros(len(cells), dtype=bool)
    for position in range(len(cells) - 1, max(1, len(cells) - 1 - _FOOT_ROWS), -1):
        if not _has_summary_label(cells, position):
            break
        found[position] = True
    found[-1] |= _sums_the_others(cells)
    return found


def _has_summary_label(cells: pd.DataFrame, position: int) -> bool:
    filled = [
        (at, cell) for at, cell in enumerate(cells.iloc[position]) if pd.notna([cell]).all() and fold(cell)
    ]
    if not filled or not _SUMMARY.fullmatch(fold(filled[0][1])):
        return False
    # A label that other rows share, such as the rating "average", is a value.
    at, label = filled[0]
    return bool(np.asarray(pc.equal(text_of(cells.iloc[:, at]), str(label).strip())).sum() == 1)


def _sums_the_others(cells: pd.DataFrame) -> bool:
    sums = 0
    for _, column in cells.items():
        last = _rough_numbers(column.iloc[-1:])
        if last.empty:
            continue
        others = _rough_numbers(column.iloc[:-1])
        if not np.isclose(others.sum(), last.item(), rtol=1e-4, atol=0):
            return False
        # Sparse and centred columns can match by chance.
        sums += int((others != 0).sum() >= 5 and abs(last.item()) > 2 * others.abs().max())
    return sums > 0


def _rough_numbers(column: pd.Series) -> pd.Series:
    """Return the cells that are plain numbers. The column cannot be typed while its total is still in it."""
    if kind_of(column) != "number":
        column = pc.replace_substring(text_of(column), ",", ".").to_pandas()
    return pd.to_numeric(column, errors="coerce").dropna().astype(float)


_NO_OBSERVATIONS = [
    ("", _empty),
    ("only a note or label", _notes),
    ("the header again", _headers),
    ("units", _units),
    ("a summary of other rows", _totals),
]
