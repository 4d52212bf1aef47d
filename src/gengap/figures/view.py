"""The cells that one figure draws: chosen by `where`, dealt to panels and colours, and named in words."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from gengap.arrays import Floats
from gengap.figures.cells import Cell, Results, distinct, grouped, interval_names, thinned
from gengap.figures.colours import DISTINCT, gradient, learner_colours, shades
from gengap.figures.marks import Axis, floats
from gengap.figures.words import LOSS_WORDS, heading, in_sentence, name_in_words, numeric, shown
from gengap.study.figures import Figure

MAX_PANELS = 12
MAX_SERIES = 9
MAX_VALUES = 200


@dataclass(frozen=True)
class Group:
    """The cells of one panel, or of one series in it."""

    title: str
    cells: list[Cell]


class View:
    """The cells that one figure shows, and its words for them."""

    def __init__(self, figure: Figure, results: Results) -> None:
        self.figure, self.results = figure, results
        self.notes: list[str] = []
        self.cells = results.select(figure.where)
        for name in (name for name in results.settings if len(results.values[name]) > MAX_VALUES):
            if len(values := distinct(self.cells, name)) > MAX_VALUES:
                self.notes.append(
                    f"Only {MAX_VALUES} of {len(values):,} values of {self.noun(name)} are drawn."
                )
                kept = {"", *thinned(values, MAX_VALUES)}
                self.cells = [cell for cell in self.cells if cell[name] in kept]
        self.values = {name: distinct(self.cells, name) for name in results.settings}

    def free(self, placed: Collection[str] = ()) -> list[str]:
        """Return the settings that vary among the cells and have no place yet."""
        placed = {*placed, *(self.figure.panels or ())}
        return [name for name, values in self.values.items() if len(values) > 1 and name not in placed]

    def held(self) -> list[str]:
        """Return in words the settings that `where` holds at one of their several values."""
        names = [
            name for name in self.figure.where if len(self.values[name]) == 1 < len(self.results.values[name])
        ]
        return [self.title(next(cell for cell in self.cells if cell[name]), [name]) for name in names]

    def facets(self, cells: list[Cell], placed: Collection[str] = (), limit: int = MAX_PANELS) -> list[Group]:
        """Return each panel's cells: split by `panels`, and by all that has no other place."""
        names = [*(self.figure.panels or ()), *self.free(placed)]
        return self._split(cells, names, max(limit, 1), "groups of cells")

    def series(self, cells: list[Cell], hue: Sequence[str]) -> list[Group]:
        """Return the cells of each colour in a panel."""
        return self._split(cells, hue, MAX_SERIES, "series in a panel")

    def _split(self, cells: list[Cell], names: Sequence[str], limit: int, noun: str) -> list[Group]:
        groups = grouped(cells, names)
        if len(groups) > limit:
            self.notes.append(f"Only {limit} of {len(groups):,} {noun} are drawn.")
        ranks = [{value: rank for rank, value in enumerate(["", *self.values[name]])} for name in names]
        keys = sorted(groups, key=lambda key: [rank[value] for rank, value in zip(ranks, key, strict=True)])
        return [Group(self.title(groups[key][0], names), groups[key]) for key in thinned(keys, limit)]

    def colour(self, hue: Sequence[str], cell: Cell) -> str:
        """Return a cell's colour by the settings in `hue`, or else its learner's."""
        own = learner_colours(self.results.values["learner"])[cell["learner"]]
        names = [name for name in hue if name != "learner" and cell[name]]
        if not names:
            return own
        # Beside other learners, one whose settings differ keeps its colour and varies the shade.
        in_shades = len(self.values["learner"]) > 1 and (
            "learner" in hue or not all(other[names[0]] for other in self.cells)
        )
        kin = [other for other in self.cells if not in_shades or other["learner"] == cell["learner"]]
        groups = [group.cells[0] for group in self._split(kin, names, len(kin), "")]
        keys = [[other[name] for name in names] for other in groups]
        index: int = keys.index([cell[name] for name in names])
        if in_shades:
            return shades(own, len(groups))[index] if len(groups) > 1 else own
        if len(groups) > 2 and len(names) == 1 and np.isfinite(numeric(self.values[names[0]][0])):
            return gradient("viridis", len(groups), 0.8)[index]
        return str(DISTINCT[index % len(DISTINCT)])

    def word(self, name: str) -> str:
        """Return the words for a setting or a metric."""
        return self.figure.labels.get(name) or name_in_words(name)

    def noun(self, name: str) -> str:
        """Return `word` for the middle of a sentence."""
        return in_sentence(self.word(name))

    def renamed(self, name: str) -> str:
        """Return the user's own name for an input, learner or value, unless `labels` has another."""
        return self.figure.labels.get(name, name)

    def error_words(self) -> str:
        """Return the words for an axis of errors."""
        return LOSS_WORDS[self.results.cells[0]["loss"]]

    def value(self, name: str, value: str) -> str:
        """Return the words for one value of a setting."""
        return self.renamed(value) if name == "learner" or np.isnan(numeric(value)) else shown(value)

    def title(self, cell: Cell, names: Sequence[str]) -> str:
        """Return some of a cell's settings in words, such as `tree, n = 10`."""
        parts = []
        for name in (name for name in dict.fromkeys(names) if cell[name]):
            word = "n" if name == "n_train" else self.noun(name)
            bare = name == "learner" or cell[name] in self.figure.labels
            words = ("" if bare else f"{word} = ") + self.value(name, cell[name])
            parts.append(self.figure.labels.get(f"{name}={cell[name]}", words))
        return ", ".join(parts) or (self.renamed(cell["learner"]) if names else "")

    def setting_axis(self, name: str, cells: list[Cell], scale: str = "auto") -> Axis:
        """Return an axis for a setting: of categories unless all its values are numbers that it can space."""
        values, label = distinct(cells, name), heading(self.word(name))
        numbers = floats([numeric(value) for value in values])
        positive = numbers[numbers > 0]
        log = scale == "log" or (scale == "auto" and len(positive) > 2 and _is_geometric(positive))
        spaced = np.isfinite(numbers).all() and len(values) > 1 and not (log and numbers.min() <= 0)
        if name == "learner" or scale == "category" or not spaced:
            words = tuple(self.value(name, value) for value in values)
            return Axis(label, setting=name, values=values, categories=words)
        return Axis(label, "log" if log else "linear", setting=name, values=values)

    def record(self, cells: list[Cell], metrics: Iterable[str]) -> dict[str, Any]:
        """Return the cells' settings and metrics, with intervals, as columns for a figure's data file."""
        names = [*self.results.settings]
        names += [name for metric in metrics for name in (metric, *interval_names(metric))]
        names += ["reliable", *(["difference_reliable"] if "difference" in names else [])]
        return {name: [cell[name] for cell in cells] for name in names if name in self.results}

    def identity(self, cell: Cell) -> dict[str, str]:
        """Return the settings that tell a cell from the others in the figure."""
        return {name: cell[name] for name in (*(self.figure.panels or ()), *self.free())}


def _is_geometric(positive: Floats) -> bool:
    """Return whether values span a wide range, and are more evenly spread on a log scale."""
    positive = np.sort(positive)
    steps, ratios = np.diff(positive), np.diff(np.log(positive))
    return bool(positive[-1] > 12 * positive[0] and ratios.max() / ratios.sum() < steps.max() / steps.sum())
