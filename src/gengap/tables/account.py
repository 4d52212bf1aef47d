"""What was done with a table, for the report. `dataclasses.asdict` makes it ready for JSON."""

from dataclasses import dataclass
from typing import Literal

import pandas as pd

Task = Literal["regression", "classification"]
Role = Literal["target", "input", "group", "left out"]

_LISTED_ROWS = 100


@dataclass(frozen=True)
class DroppedRows:
    reason: str
    count: int
    rows: tuple[int, ...]  # the first hundred: lines of a text file, or rows counted from 1

    @classmethod
    def of(cls, reason: str, rows: pd.Index) -> "DroppedRows":
        return cls(reason, len(rows), tuple(rows[:_LISTED_ROWS].tolist()))


@dataclass(frozen=True)
class ColumnUse:
    name: str
    role: Role
    kind: str | None  # "number", "boolean", "date" or "text"; None if the user left it out, unread
    missing: int | None  # among the rows used
    reason: str  # why it was left out, or else empty


@dataclass(frozen=True)
class ClassCount:
    label: str
    rows: int
    rare: bool


@dataclass(frozen=True)
class Account:
    source: str  # the file's name
    read_as: str  # such as "text separated by semicolons, with decimal commas"
    row_word: str  # what the numbers of dropped rows count: "line" or "row"
    rows_read: int
    rows_used: int
    rows_over_max: int  # usable, but left out to keep to `max_rows`
    dropped: tuple[DroppedRows, ...]
    columns: tuple[ColumnUse, ...]
    copies: int  # rows that copy an earlier one, and stay together with it
    groups: int  # sets of rows that stay together; a row on its own counts as one
    target: str
    task: Task
    task_reason: str
    classes: tuple[ClassCount, ...]
