"""From a user's table to inputs, a target and the rows that belong together."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Unpack, get_args

import numpy as np
import pandas as pd

from gengap.arrays import Array, Floats, Ints
from gengap.errors import BadInput, suggest
from gengap.tables.account import Account, ClassCount, DroppedRows, Task
from gengap.tables.columns import ColumnReader, kind_of
from gengap.tables.grouping import find_copies, join_groups
from gengap.tables.reading import open_table
from gengap.tables.table import ReadOptions, Table, one_line
from gengap.tables.target import read_target
from gengap.tables.wishes import Wishes

MIN_ROWS = 10
# With fewer rows than this, a class is absent from many training sets and test folds.
RARE_CLASS_ROWS = 10

_OVER_MAX_ROWS = "left out at random, to keep to max_rows"
_SEPARATOR_WORDS = {",": "commas", ";": "semicolons", "\t": "tabs", " ": "spaces"}


@dataclass(frozen=True, eq=False)
class Dataset:
    frame: pd.DataFrame  # the rows used, in all columns but the target and those that the user left out
    as_given: pd.DataFrame  # the same, with the user's own types where the table came with any
    inputs: tuple[str, ...]  # the columns of `frame` that a bare estimator gets
    matrix: Floats | None  # (rows, inputs), if all are numeric; NaN where one is missing
    has_gaps: bool  # whether any input that is not text is missing
    y: Array  # floats, or positions in `labels`
    labels: tuple[Any, ...] | None
    groups: Ints  # 0, 1, …; equal for rows that stay on one side of every split
    account: Account


def load_dataset(
    table: Path | pd.DataFrame,
    *,
    target: object,
    features: Iterable[object] | None = None,
    drop: Iterable[object] = (),
    group: object = None,
    task: Task | None = None,
    categorical: Iterable[object] = (),
    is_sample: bool = False,
    max_rows: int | None = None,
    **options: Unpack[ReadOptions],
) -> Dataset:
    """Read a table for learning `target`.

    Columns in `categorical` are text even if they hold numbers. A sample is never split, so it may be tiny.
    """
    found, set_aside = open_table(table, options)
    if task is not None and task not in get_args(Task):
        raise BadInput(f"{found.source}: task: {task!r} is unknown. {suggest(task, get_args(Task))}")
    wishes = Wishes.of(found, target, features, drop, group, categorical)
    reader = ColumnReader(found, options)
    columns = {name: wishes.read(reader, name, task) for name in wishes.needed}
    frame, unused = _rows_to_use(pd.DataFrame(columns, copy=False), wishes, max_rows)
    if len(frame) < (min_rows := 1 if is_sample else MIN_ROWS):
        raise BadInput(
            f"{found.source}: only {len(frame)} of {len(found.cells)} rows have a value for "
            f"{one_line(wishes.target)} and can be used. At least {min_rows} are needed."
        )
    outcome = read_target(found, frame[wishes.target], task, is_sample=is_sample)
    uses = tuple(wishes.use_of(name, frame) for name in found.cells.columns)
    roles = {use.name: use.role for use in uses}
    inputs = [name for name in wishes.kept if roles[name] == "input"]
    if not inputs:
        reasons = ", ".join(f"{one_line(use.name)} is {use.reason}" for use in uses[:10] if use.reason)
        reasons = reasons or "there is no other column"
        raise BadInput(f"{found.source}: no inputs are left: {reasons}. Name some under `features`.")
    copies = find_copies(frame[inputs], outcome.y)
    groups = copies if wishes.group is None else join_groups(copies, frame[wishes.group])
    if wishes.group is not None and not groups.any():
        problem = f"{one_line(wishes.group)} puts all rows in one group, so none can be held out"
        raise BadInput(f"{found.source}: group: {problem}. Choose another column.")
    account = Account(
        source=Path(found.source).name,
        read_as=_read_as(reader),
        row_word=found.row_word,
        rows_read=len(found.cells) + sum(rows.count for rows in set_aside),
        rows_used=len(frame),
        rows_over_max=sum(rows.count for rows in unused if rows.reason == _OVER_MAX_ROWS),
        dropped=(*set_aside, *unused),
        columns=uses,
        copies=len(frame) - int(copies.max()) - 1,
        groups=int(groups.max()) + 1,
        target=wishes.target,
        task="regression" if outcome.labels is None else "classification",
        task_reason=outcome.reason,
        classes=_class_counts(outcome.y, outcome.labels),
    )
    rows, frame = frame.index, _for_estimators(frame, wishes.kept)
    as_given = frame if found.header_line is not None else _untouched(found, rows, frame, wishes)
    has_gaps = any(use.missing for use in uses if use.role == "input" and use.kind != "text")
    matrix = _matrix(frame, inputs)
    return Dataset(
        frame, as_given, tuple(inputs), matrix, has_gaps, outcome.y, outcome.labels, groups, account
    )


def _rows_to_use(
    frame: pd.DataFrame, wishes: Wishes, max_rows: int | None
) -> tuple[pd.DataFrame, list[DroppedRows]]:
    dropped = []
    for name in [wishes.target, wishes.group]:
        if name is not None and (missing := frame[name].isna()).any():
            dropped.append(DroppedRows.of(f"no value for {name}", frame.index[missing]))
            frame = frame[~missing]
    if max_rows is not None and len(frame) > max_rows:
        # The same rows whatever the study's seed, so that the sizes which they allow stay the same.
        chosen = np.random.default_rng(0).permutation(len(frame)) < max_rows
        dropped.append(DroppedRows.of(_OVER_MAX_ROWS, frame.index[~chosen]))
        frame = frame[chosen]
    return frame, dropped


def _for_estimators(frame: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """Return these columns, numbered from 0, and without pandas' own missing value, which numpy lacks."""
    columns = {name: frame[name] for name in names}
    for name, column in columns.items():
        if column.dtype == "boolean":
            columns[name] = column.astype(float if column.hasnans else bool)
    kept = pd.DataFrame(columns, copy=False)
    kept.index = pd.RangeIndex(len(kept))
    return kept


def _untouched(table: Table, rows: pd.Index, typed: pd.DataFrame, wishes: Wishes) -> pd.DataFrame:
    """Return the rows of a DataFrame or a Parquet file, retyped only where the user asked for that."""
    cells = table.cells[wishes.kept] if len(rows) == len(table.cells) else table.cells.loc[rows, wishes.kept]
    return cells.reset_index(drop=True).assign(
        **{name: typed[name] for name in wishes.categorical if name in typed}
    )


def _matrix(frame: pd.DataFrame, inputs: list[str]) -> Floats | None:
    if any(kind_of(frame[name]) not in {"number", "boolean"} for name in inputs):
        return None
    return np.stack([frame[name].to_numpy() for name in inputs], axis=1, dtype=np.float64)


def _class_counts(y: Array, labels: tuple[Any, ...] | None) -> tuple[ClassCount, ...]:
    if labels is None:
        return ()
    counts = zip(labels, np.bincount(y).tolist(), strict=True)
    return tuple(ClassCount(str(label), rows, rows < RARE_CLASS_ROWS) for label, rows in counts)


def _read_as(reader: ColumnReader) -> str:
    table = reader.table
    words = table.format if table.sheet is None else f"sheet {table.sheet} of an xlsx workbook"
    if table.separator is not None:
        words += f" separated by {_SEPARATOR_WORDS.get(table.separator, table.separator)}"
    if reader.numbers.decimal == ",":
        words += ", with decimal commas"
    if (table.header_line or 1) > 1:
        words += f", from the column names in {table.row_word} {table.header_line} on"
    return words
