"""Finding the header among the first rows of a file."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median_high
from typing import NamedTuple

from gengap.errors import BadInput
from gengap.tables.numbers import is_number
from gengap.tables.table import one_line

HEAD_ROWS = 200


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def reach(self) -> int:
        """The number of cells up to the last that holds something."""
        return next((end for end in range(len(self.cells), 0, -1) if self.cells[end - 1].strip()), 0)

    @property
    def numbers(self) -> set[int]:
        """Where the numbers are, among enough cells to judge a row by."""
        return {position for position, cell in enumerate(self.cells[:100]) if is_number(cell)}


def find_header(head: Sequence[Row], header_line: int | None) -> Row | None:
    """Return the stated row, or else the first that is as wide as the table: titles are narrower."""
    rows = [row for row in head if row.reach]
    if header_line is not None or not rows:
        return next((row for row in rows if row.line == header_line), None)
    width = median_high(row.reach for row in rows[len(rows) // 2 :])
    for row, below in pairwise(rows):
        if row.reach == width - 1 and _numbers_its_rows(row, below):
            return Row(row.line, ["", *row.cells])
        if row.reach >= width and not _is_title(row, below, rows[-1]):
            return row
    return rows[0]


def checked_header(source: str, head: Sequence[Row], header_line: int | None) -> Row:
    """Return the header, refusing a table that starts straight with its values."""
    header = find_header(head, header_line)
    if header is None and header_line is not None:
        raise BadInput(f"{source}: header_line: line {header_line} holds no names. Count lines from 1.")
    if header is None:
        raise BadInput(f"{source}: is empty. A table needs a line of column names, then its rows.")
    below = next((row for row in head if row.line > header.line and row.reach), None)
    if header_line is None and below and _is_like(header, below):
        raise BadInput(
            f"{source}: line {header.line}: '{one_line(' '.join(header.cells))}' looks like values, not "
            f"column names. Add a line of names, or set `header_line` to {header.line} if this is it."
        )
    return header


def _numbers_its_rows(header: Row, first: Row) -> bool:
    # R writes no name, not even an empty one, above its row numbers.
    return len(header.cells) == header.reach > 1 and not header.numbers and first.cells[0].strip() == "1"


def _is_title(row: Row, below: Row, last: Row) -> bool:
    """Return whether a wide row is set apart, by a gap or a comment sign, from names that follow it."""
    set_apart = below.line > row.line + 1 or row.cells[0].startswith("#")
    return set_apart and bool(last.numbers) and not below.numbers and below.cells != row.cells


def _is_like(header: Row, below: Row) -> bool:
    numbered = [header.cells[position].strip() for position in sorted(header.numbers)]
    # pandas names unnamed columns 0, 1, 2, …
    if len(numbered) > 1 and numbered == [str(count) for count in range(len(numbered))]:
        return False
    return bool(numbered) and header.numbers >= below.numbers
