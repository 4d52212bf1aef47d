"""The columns that the user names, and what follows for each."""

from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from gengap.errors import BadInput, suggest
from gengap.tables.account import ColumnUse, Role, Task
from gengap.tables.columns import ColumnReader, kind_of
from gengap.tables.screening import why_useless
from gengap.tables.table import Table, fold, one_line


@dataclass(frozen=True)
class Wishes:
    """The user's choices, in the table's own spelling."""

    target: str
    group: str | None
    kept: list[str]
    dropped: list[str]
    categorical: list[str]
    listed: bool  # whether `kept` is the user's own list

    @classmethod
    def of(
        cls,
        table: Table,
        target: object,
        features: Iterable[object] | None,
        drop: Iterable[object],
        group: object,
        categorical: Iterable[object],
    ) -> "Wishes":
        goal = _find_column(table, "target", target)
        grouping = None if group is None else _find_column(table, "group", group)
        dropped = _find_columns(table, "drop", drop)
        listed = [] if features is None else _find_columns(table, "features", features)
        grouped = [] if grouping is None else [grouping]
        for key, names in [("features", listed), ("drop", dropped), ("group", grouped)]:
            if goal in names:
                raise BadInput(
                    f"{table.source}: {key}: {one_line(goal)} is the target. Remove it from `{key}`."
                )
        offered = list(table.cells.columns) if features is None else listed
        kept = [name for name in offered if name != goal and name not in dropped]
        texts = _find_columns(table, "categorical", categorical)
        return cls(goal, grouping, kept, dropped, texts, listed=features is not None)

    @property
    def needed(self) -> list[str]:
        return list(dict.fromkeys([self.target, *self.kept, *([] if self.group is None else [self.group])]))

    def read(self, reader: ColumnReader, name: str, task: Task | None) -> pd.Series:
        column = reader.table.cells[name]
        if name in self.categorical:
            return reader.as_text(column)
        if name == self.target:
            is_categories = isinstance(column.dtype, pd.CategoricalDtype)
            expect_numbers = task == "regression" or (task is None and not is_categories)
            return reader.typed(column, expect_numbers=expect_numbers)
        # Groups are only compared, and as floats long numbers could merge.
        return (
            reader.as_text(column)
            if self._is_only_group(name) and kind_of(column) == "text"
            else reader.typed(column)
        )

    def use_of(self, name: str, frame: pd.DataFrame) -> ColumnUse:
        if name not in frame:
            reason = "listed under `drop`" if name in self.dropped else "not listed under `features`"
            return ColumnUse(name, "left out", None, None, reason)
        column, reason = frame[name], ""
        role: Role = "input"
        if name == self.target:
            role = "target"
        elif self._is_only_group(name):
            role = "group"
        elif not self.listed and (reason := why_useless(column)):
            role = "left out"
        return ColumnUse(name, role, kind_of(column), int(column.isna().sum()), reason)

    def _is_only_group(self, name: str) -> bool:
        return name == self.group and not (self.listed and name in self.kept)


def _find_column(table: Table, key: str, wanted: object) -> str:
    """Return the table's own spelling of a name given under `key`, whatever its case and spaces."""
    names = list(table.cells.columns)
    found = [name for name in names if name == str(wanted)] or [n for n in names if fold(n) == fold(wanted)]
    if len(found) == 1:
        return found[0]
    start = f"{table.source}: {key}: '{one_line(wanted)}'"
    if found:
        raise BadInput(f"{start} could be {' or '.join(map(repr, found))}. Spell it exactly.")
    raise BadInput(f"{start} is not a column. {suggest(wanted, map(one_line, names))}")


def _find_columns(table: Table, key: str, wanted: Iterable[object]) -> list[str]:
    listed = [wanted] if isinstance(wanted, str) else wanted
    return list(dict.fromkeys(_find_column(table, key, name) for name in listed))
