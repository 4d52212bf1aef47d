"""Deciding whether a target holds values or classes, and coding it."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gengap.arrays import Array
from gengap.errors import BadInput
from gengap.tables.account import Task
from gengap.tables.columns import kind_of
from gengap.tables.screening import mostly_distinct
from gengap.tables.table import Table, fold, one_line

MAX_CLASSES = 1000


class Target(NamedTuple):
    y: Array
    labels: tuple[Any, ...] | None
    reason: str  # why this is regression or classification


def read_target(table: Table, column: pd.Series, task: Task | None, *, is_sample: bool) -> Target:
    """Code a typed, complete column as floats, or as positions among its sorted labels."""
    kind, distinct = kind_of(column), column.nunique()
    start = f"{table.source}: target: {one_line(column.name)}"
    if distinct == 1 and not is_sample:
        value = one_line(column.iloc[0])
        raise BadInput(f"{start} is '{value}' in every row, so there is nothing to learn. Choose another.")
    if kind == "date":
        raise BadInput(f"{start} holds dates. Turn them into numbers, such as days since a start.")
    if kind == "text" and task == "regression":
        is_number = pd.to_numeric(column.astype(object), errors="coerce").notna()
        problem = "is not a number, which regression needs. Correct it, or set `task` to classification."
        raise table.bad_cell(column, int(is_number.argmin()), problem)
    reason = "set by `task`" if task else _evidence(kind, distinct)
    if task == "regression" or (task is None and kind == "number" and distinct != 2):
        return Target(column.to_numpy(np.float64, copy=True), None, reason)
    if distinct > MAX_CLASSES or (mostly_distinct(column) and not is_sample):
        raise BadInput(
            f"{start} has {distinct:,} different values, such as '{one_line(column.iloc[0])}', in "
            f"{len(column):,} rows: too many for classes. For regression, write plain numbers "
            "and leave `task` out."
        )
    codes, labels = pd.factorize(column.astype(object), sort=True)
    if kind == "text" and task is None:
        _refuse_second_spellings(table, column, labels.tolist())
    return Target(codes.astype(np.int64), tuple(map(_plain, labels.tolist())), reason)


def _evidence(kind: str, distinct: int) -> str:
    if kind == "number":
        return "the target takes exactly two values" if distinct == 2 else "the target holds numbers"
    return "the target is true or false" if kind == "boolean" else "the target holds text"


def _refuse_second_spellings(table: Table, column: pd.Series, labels: list[str]) -> None:
    first_spellings: dict[str, str] = {}
    for label in labels:
        other = first_spellings.setdefault(fold(label), label)
        # Short labels, such as the genotypes AA and Aa, differ by case on purpose.
        if other != label and len(label) > 2:
            rarer, usual = sorted([label, other], key=lambda spelling: (column == spelling).sum())
            problem = (
                f"differs from the class '{one_line(usual)}' only in case. Spell them alike, "
                "or set `task` to classification to keep them apart."
            )
            raise table.bad_cell(column, int((column == rarer).argmax()), problem)


def _plain(label: object) -> object:
    """Return the class 1.0 as 1: a gap in the column must not change its name."""
    return int(label) if isinstance(label, float) and label.is_integer() else label
