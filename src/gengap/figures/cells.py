"""A study's cells as figures read them: by setting, and a column at a time."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from gengap.arrays import Flags, Floats
from gengap.figures.marks import floats
from gengap.figures.words import numeric
from gengap.losses import LOSSES
from gengap.study.figures import setting_key
from gengap.summary.metrics import HEAVY_TAILED, WITH_NEW_ERROR
from gengap.summary.results import Tables

T = TypeVar("T")


class Results:
    """A study's tables, indexed for drawing.

    Settings are held as `setting_key` text, which is empty where a cell's learner does not sweep the name.
    """

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.settings = ("learner", "n_train", *tables.swept)
        self._frame = tables.summary
        if len(tables.paired):
            paired = tables.paired.rename(columns={"reliable": "difference_reliable"})
            self._frame = self._frame.merge(paired, "left", on="cell", suffixes=(None, "_paired"))
        self._keys = {name: _keys(name, self._frame[name]) for name in self.settings}
        self._entries: dict[str, list[Any]] = {name: keys.tolist() for name, keys in self._keys.items()}
        self._numbers: dict[str, Floats] = {}
        self.cells = [Cell(self, row) for row in range(len(self._frame))]
        self.values = {name: distinct(self.cells, name) for name in self.settings}
        self.has_classes = LOSSES[self.cells[0]["loss"]].for_classes

    def __contains__(self, name: str) -> bool:
        return name in self._frame

    def entries(self, name: str) -> list[Any]:
        """Return a column of the summary, or of the paired differences."""
        if name not in self._entries:
            self._entries[name] = self._frame[name].tolist()
        return self._entries[name]

    def numbers(self, name: str) -> Floats:
        """Return a column as numbers, NaN where a cell has none."""
        if name not in self._numbers:
            known = self._frame[name] if name in self else pd.Series(np.nan, self._frame.index)
            self._numbers[name] = floats(pd.to_numeric(known, errors="coerce"))
        return self._numbers[name]

    def select(self, where: Mapping[str, Iterable[object]]) -> list["Cell"]:
        """Return the cells with these values. A learner that does not sweep a name passes its condition."""
        chosen = np.ones(len(self.cells), dtype=bool)
        for name, values in where.items():
            chosen &= self._keys[name].isin(["", *(_key(name, value) for value in values)])
        return [self.cells[row] for row in np.flatnonzero(chosen)]

    @cached_property
    def _rows(self) -> dict[str, dict[Any, Any]]:
        frames = {name: getattr(self.tables, name) for name in ("curves", "points", "replicates")}
        return {name: frame.groupby("cell").indices if len(frame) else {} for name, frame in frames.items()}

    def having(self, table: str, cells: Iterable["Cell"]) -> list["Cell"]:
        """Return the cells of which `curves`, `points` or `replicates` holds rows."""
        return [cell for cell in cells if cell["cell"] in self._rows[table]]

    def rows(self, table: str, cell: "Cell") -> pd.DataFrame:
        """Return a cell's rows of `curves`, `points` or `replicates`."""
        frame: pd.DataFrame = getattr(self.tables, table)
        return frame.take(self._rows[table].get(cell["cell"], []))


# A study's figures are drawn one after another.
results_of = lru_cache(maxsize=1)(Results)


class Cell:
    """A row of the summary, with its paired differences."""

    __slots__ = ("results", "row")

    def __init__(self, results: Results, row: int) -> None:
        self.results, self.row = results, row

    def __getitem__(self, name: str) -> Any:
        return self.results.entries(name)[self.row]


def _key(name: str, value: Any) -> str:
    return str(value) if name == "learner" else "" if value != value else setting_key(value)


def _keys(name: str, values: pd.Series) -> "pd.Categorical[str]":
    key = cache(_key)
    return pd.Categorical([key(name, value) for value in values.tolist()])


def distinct(cells: Iterable[Cell], name: str) -> tuple[str, ...]:
    """Return a setting's values: rising if all are numbers, and otherwise as the study lists them."""
    values = tuple(filter(None, dict.fromkeys(cell[name] for cell in cells)))
    if name != "learner" and not np.isnan([numeric(value) for value in values]).any():
        return tuple(sorted(values, key=float))
    return values


def grouped(cells: Iterable[Cell], names: Sequence[str]) -> dict[tuple[str, ...], list[Cell]]:
    """Return the cells by their values of some settings."""
    groups: dict[tuple[str, ...], list[Cell]] = {}
    for cell in cells:
        groups.setdefault(tuple(cell[name] for name in names), []).append(cell)
    return groups


def column(cells: Sequence[Cell], name: str) -> Floats:
    """Return a metric or a setting as numbers, NaN where a cell has none."""
    return cells[0].results.numbers(name)[[cell.row for cell in cells]] if cells else floats([])


def known(cells: Sequence[Cell], *metrics: str) -> list[Cell]:
    """Return the cells that have a value of any of the metrics."""
    have = np.any([~np.isnan(column(cells, metric)) for metric in metrics], axis=0)
    return [cells[index] for index in np.flatnonzero(have).tolist()]


def interval_names(metric: str) -> tuple[str, str]:
    """Return the columns that bound a metric: quantiles for the median, else its 95% interval."""
    return ("e_new_q05", "e_new_q95") if metric == "e_new_median" else (f"{metric}_low", f"{metric}_high")


def unreliable(cells: Sequence[Cell], metric: str) -> Flags:
    """Return which cells have a value of the metric that must not be trusted."""
    doubted = column(cells, "failed") > 0
    if metric in WITH_NEW_ERROR:
        doubted |= column(cells, "reliable") == 0
    elif metric == "difference":
        doubted |= column(cells, "difference_reliable") == 0
    elif metric in HEAVY_TAILED:
        doubted |= np.isnan(column(cells, f"{metric}_se")) & (column(cells, "replicates") > 1)
    return doubted & ~np.isnan(column(cells, metric))


def thinned(items: Sequence[T], limit: int) -> list[T]:
    """Return at most `limit` items, evenly spaced from the first to the last."""
    return [items[i] for i in np.linspace(0, len(items) - 1, min(limit, len(items))).round().astype(int)]
