"""A table as it was found, and the options that say how to read one."""

from dataclasses import dataclass
from typing import TypedDict
from unicodedata import normalize

import pandas as pd

from gengap.errors import BadInput


class ReadOptions(TypedDict, total=False):
    """What a user may state where the file leaves it open. None means not stated."""

    separator: str | None  # one character, "tab" or "whitespace"
    decimal: str | None  # "." or ","
    encoding: str | None
    sheet: str | None
    header_line: int | None  # counted from 1
    date_format: str | None  # as for strptime


@dataclass(frozen=True)
class Table:
    """Cells that may still be text, indexed by the line or row on which the user finds them."""

    cells: pd.DataFrame
    source: str
    format: str  # "text", "xlsx", "Parquet" or "DataFrame"
    separator: str | None = None
    sheet: str | None = None
    header_line: int | None = None

    @property
    def row_word(self) -> str:
        return "line" if self.format == "text" else "row"

    def bad_cell(self, column: pd.Series, position: int, problem: str) -> BadInput:
        """Return the error for one cell; `problem` continues the sentence that its value begins."""
        place = f"{self.row_word} {column.index[position]}, column {one_line(column.name)}"
        return BadInput(f"{self.source}: {place}: '{one_line(column.iloc[position])}' {problem}")


def one_line(value: object) -> str:
    """Return a user's text short and on one line, for a message."""
    text = "".join(letter if letter.isprintable() else " " for letter in str(value)[:61])
    return text if len(text) <= 60 else text[:59] + "…"


def fold(name: object) -> str:
    """Return the form in which names are compared: without case or stray spaces."""
    return normalize("NFC", " ".join(str(name).split())).casefold()
