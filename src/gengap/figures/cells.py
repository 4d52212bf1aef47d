"""The cells that a figure draws: chosen by `where`, dealt to panels and colours, and named in words."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias, TypeVar

import numpy as np
import pandas as pd

from gengap.arrays import Flags, Floats
from gengap.figures.look import DISTINCT, gradient, numeric, shown
from gengap.figures.marks import Axis, floats
from gengap.study.figures import Figure, setting_key
from gengap.summary.metrics import LABELS
from gengap.summary.results import Tables

# A row of the summary, with its paired differences. Settings are held as `setting_key` text, which is
# empty where the cell's learner does not sweep the name.
Cell: TypeAlias = dict[str, Any]
T = TypeVar("T")

MAX_PANELS = 12
MAX_SERIES = 10
_LOSS_WORDS = {
    "squared": "Squared error",
    "absolute": "Absolute error",
    "zero_one": "Error rate",
    "brier": "Brier score",
    "log": "Log loss",
}
_TAILED = ("e_new", "gap", "bias2", "variance", "bias2_plus_noise")


class Results:
    """A study's tables, indexed for drawing. Plain records are far quicker to regroup than data frames."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.settings = ("learner", "n_train", *tables.swept)
        paired = {row["cell"]: row for row in tables.paired.to_dict("records")}
        self.cells: list[Cell] = []
        for row in tables.summary.to_dict("records"):
            pair = paired.get(row["cell"], {})
            keys = {name: "" if pd.isna(row[name]) else setting_key(row[name]) for name in self.settings}
            merged = {**pair, **row, **keys, "difference_reliable": pair.get("reliable", True)}
            self.cells.append({str(name): value for name, value in merged.items()})
        self.values = {name: distinct(self.cells, name) for name in self.settings}
        self.has_classes = self.cells[0]["loss"] in ("zero_one", "brier", "log")

    @cached_property
    def _rows(self) -> dict[str, dict[Any, Any]]:
        frames = {name: getattr(self.tables, name) for name in ("curves", "points", "replicates")}
        return {name: frame.groupby("cell").indices if len(frame) else {} for name, frame in frames.items()}

    def has(self, table: str, cell: Cell) -> bool:
        """Return whether `curves`, `points` or `replicates` holds rows of a cell."""
        return cell["cell"] in self._rows[table]

    def rows(self, table: str, cell: Cell) -> pd.DataFrame:
        """Return a cell's rows of `curves`, `points` or `replicates`."""
        frame: pd.DataFrame = getattr(self.tables, table)
        return frame.take(self._rows[table].get(cell["cell"], []))

    def colour(self, names: Sequence[str], cell: Cell) -> str:
        """Return a cell's colour by the first of the settings that it has; a value keeps it in every figure."""
        name = next((name for name in names if cell[name]), "learner")
        values = self.values[name]
        if (
            name == "learner"
            or len(values) == 2
            or not np.isfinite([numeric(value) for value in values]).any()
        ):
            return DISTINCT[values.index(cell[name]) % len(DISTINCT)]
        return gradient("viridis", len(values), 0.85)[values.index(cell[name])]


@dataclass
class View:
    """The cells that one figure shows, and its words for them."""

    figure: Figure
    results: Results
    notes: list[str] = field(default_factory=list)

    @cached_property
    def cells(self) -> list[Cell]:
        """The cells that pass `where`. A condition on a name that a learner does not sweep lets it pass."""
        wanted = {name: {"", *map(setting_key, values)} for name, values in self.figure.where.items()}
        return [cell for cell in self.results.cells if all(cell[name] in wanted[name] for name in wanted)]

    def free(self, placed: Collection[str] = ()) -> list[str]:
        """Return the settings that vary among the cells and have no place yet."""
        placed = {*placed, *(self.figure.panels or ())}
        varying = (name for name in self.results.settings if len(distinct(self.cells, name)) > 1)
        return [name for name in varying if name not in placed]

    def facets(
        self, cells: list[Cell], placed: Collection[str] = (), limit: int = MAX_PANELS
    ) -> list[tuple[str, list[Cell]]]:
        """Return a title and cells for each panel: split by `panels`, and by all that has no other place."""
        names = [*(self.figure.panels or ()), *self.free(placed)]
        return self._split(cells, names, max(limit, 1), "groups of cells")

    def series(self, cells: list[Cell], hue: Sequence[str]) -> list[tuple[str, list[Cell]]]:
        """Return a label and cells for each colour in a panel."""
        return self._split(cells, hue, MAX_SERIES, "series in a panel")

    def _split(
        self, cells: list[Cell], names: Sequence[str], limit: int, noun: str
    ) -> list[tuple[str, list[Cell]]]:
        groups: dict[tuple[str, ...], list[Cell]] = {}
        for cell in cells:
            groups.setdefault(tuple(cell[name] for name in names), []).append(cell)
        if len(groups) > limit:
            self.notes.append(f"Only {limit} of {len(groups)} {noun} are drawn.")
        return [(self.title(group[0], names), group) for group in thinned(list(groups.values()), limit)]

    def word(self, name: str) -> str:
        """Return the words for a setting, metric, input or learner."""
        if name in self.figure.labels:
            return self.figure.labels[name]
        if name in self.results.tables.inputs or name in self.results.values["learner"]:
            return name
        return LABELS.get(name, name.replace("_", " "))

    def error_words(self) -> str:
        """Return the words for an axis of errors."""
        return _LOSS_WORDS[self.results.cells[0]["loss"]]

    def value(self, name: str, value: str) -> str:
        """Return the words for one value of a setting."""
        return self.word(value) if name == "learner" else shown(value)

    def title(self, cell: Cell, names: Sequence[str]) -> str:
        """Return some of a cell's settings in words, such as `tree, n = 10`."""
        parts = []
        for name in (name for name in dict.fromkeys(names) if cell[name]):
            word = "n" if name == "n_train" else self.word(name)
            parts.append(("" if name == "learner" else f"{word} = ") + self.value(name, cell[name]))
        return ", ".join(parts) or (self.word(cell["learner"]) if names else "")

    def setting_axis(self, name: str, cells: list[Cell], scale: str = "auto") -> Axis:
        """Return an axis for a setting: of categories unless all its values are numbers that it can space."""
        values = distinct(cells, name)
        numbers = floats([numeric(value) for value in values])
        positive = numbers[numbers > 0]
        geometric = len(positive) > 2 and _is_geometric(positive)
        log = scale == "log" or (scale == "auto" and geometric)
        spaced = np.isfinite(numbers).all() and len(values) > 1 and not (log and numbers.min() <= 0)
        if name == "learner" or scale == "category" or not spaced:
            words = tuple(self.value(name, value) for value in values)
            return Axis(self.word(name), setting=name, values=values, categories=words)
        return Axis(self.word(name), "log" if log else "linear", setting=name, values=values)

    def record(self, cells: list[Cell], metrics: Iterable[str]) -> dict[str, Any]:
        """Return the cells' settings and metrics, with intervals, as columns for a figure's data file."""
        names = ["cell", *self.results.settings]
        names += [name for metric in metrics for name in (metric, *interval_names(metric))]
        names += ["reliable", *(["difference_reliable"] if "difference" in names else [])]
        return {name: [c.get(name) for c in cells] for name in names if any(name in c for c in cells)}

    def identity(self, cell: Cell) -> dict[str, str]:
        """Return the settings that tell a cell from the others in the figure."""
        return {name: cell[name] for name in (*(self.figure.panels or ()), *self.free())}


def _is_geometric(positive: Floats) -> bool:
    """Return whether values span a wide range, and are more evenly spread on a log scale."""
    steps, ratios = np.diff(positive), np.diff(np.log(positive))
    return bool(positive[-1] > 12 * positive[0] and ratios.max() / ratios.sum() < steps.max() / steps.sum())


def distinct(cells: Iterable[Cell], name: str) -> tuple[str, ...]:
    """Return a setting's values: rising if all are numbers, and otherwise as the study lists them."""
    values = tuple(dict.fromkeys(cell[name] for cell in cells if cell[name]))
    if name != "learner" and not any(np.isnan(numeric(value)) for value in values):
        return tuple(sorted(values, key=float))
    return values


def column(cells: Iterable[Cell], name: str) -> Floats:
    """Return a metric or a setting as numbers, NaN where a cell has none."""
    return floats([numeric(str(cell.get(name))) for cell in cells])


def interval_names(metric: str) -> tuple[str, str]:
    """Return the columns that bound a metric: quantiles for the median, else its 95% interval."""
    return ("e_new_q05", "e_new_q95") if metric == "e_new_median" else (f"{metric}_low", f"{metric}_high")


def unreliable(cells: Sequence[Cell], metric: str) -> Flags:
    """Return which cells have a value of the metric that must not be trusted."""
    flag = "difference_reliable" if metric == "difference" else "reliable" if metric in _TAILED else None
    flagged = np.array([flag is not None and not cell[flag] for cell in cells], dtype=bool)
    return flagged & ~np.isnan(column(cells, metric))


def thinned(items: Sequence[T], limit: int) -> list[T]:
    """Return at most `limit` items, evenly spaced from the first to the last."""
    return [items[i] for i in np.linspace(0, len(items) - 1, min(limit, len(items))).round().astype(int)]
