"""What a figure shows, in terms that both matplotlib and plotly can draw."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from gengap.arrays import Floats

Dash: TypeAlias = Literal["solid", "dash", "dot", "dashdot", "longdash"]
Marker: TypeAlias = Literal[
    "circle",
    "square",
    "diamond",
    "cross",
    "x",
    "triangle-up",
    "triangle-down",
    "triangle-left",
    "triangle-right",
]
Shape: TypeAlias = Literal["fill", "strokes", "line", "dots", "text"]

INK = "#222222"
GREY = "#777777"
EDGES = (-np.inf, np.inf)
NOTHING = "No values to draw"


@dataclass(frozen=True)
class Style:
    """How a mark looks. Lengths are in points. A mark of size 0 only has its say in the axes."""

    colour: str = INK
    opacity: float = 1.0
    dash: Dash = "solid"
    width: float = 1.5
    marker: Marker | None = None
    size: float = 4.0
    hollow: bool = False


@dataclass(frozen=True)
class Mark:
    """Points in data coordinates. NaN separates pieces, and an infinite coordinate is the panel's edge.

    A `line` is one series and `strokes` are many pieces drawn as one. `pull` is the mark's say in the range
    of the axes: `firm` values set it, and `loose` ones may stretch it a little.
    """

    shape: Shape
    x: Floats
    y: Floats
    style: Style
    pull: Literal["firm", "loose", "none"] = "none"
    texts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Axis:
    """An axis as asked for. Equal axes get one range, across a figure's panels and its explorer's frames."""

    label: str
    scale: Literal["auto", "linear", "log"] = "linear"
    limits: tuple[float, float] | None = None
    from_zero: bool = False
    # An axis of a setting names it and lists its values. If it has words for them, they stand at 0, 1, 2, …
    setting: str | None = None
    values: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()

    def position(self, value: str) -> float:
        """Return where a value of the axis's setting lies."""
        return self.values.index(value) if self.categories else float(value)

    @property
    def positions(self) -> Floats:
        """Where each of `values` lies."""
        return floats([self.position(value) for value in self.values])


@dataclass(frozen=True)
class ColourScale:
    """Colours spread evenly between two limits."""

    colours: tuple[str, ...]
    limits: tuple[float, float]
    log: bool = False


@dataclass(frozen=True)
class Grid:
    """Values of shape (rows, columns) between edges. A `picture` is evenly spaced and has no cursor."""

    x_edges: Floats
    y_edges: Floats
    values: Floats
    scale: ColourScale
    picture: bool = False


@dataclass(frozen=True)
class Panel:
    """One pair of axes and what lies on it."""

    title: str
    x: Axis
    y: Axis
    marks: list[Mark]
    grid: Grid | None = None


@dataclass(frozen=True)
class Key:
    """An entry in the legend. Series come first, then the kinds of mark, then warnings."""

    shape: Shape
    style: Style
    rank: Literal[0, 1, 2]


@dataclass
class Scene:
    """A whole figure, with its legend, the words for its caption and the data behind it."""

    description: str
    panels: list[Panel] = field(default_factory=list)
    columns: int | None = None
    aspect: float = 0.75
    legend: dict[str, Key] = field(default_factory=dict)
    colour_bar: ColourScale | None = None
    # The settings that are the same throughout the figure, though not throughout the study.
    held: str = ""
    notes: list[str] = field(default_factory=list)
    # Each entry maps column names to equally long arrays or to single values.
    data: list[dict[str, Any]] = field(default_factory=list)

    def name_series(self, label: str, colour: str, marker: Marker | None = None) -> None:
        """Say in the legend whose a colour is."""
        style = Style(colour, width=3, marker=marker, size=5)
        self.legend.setdefault(label, Key("dots" if marker else "line", style, 0))

    def key(self, label: str, shape: Shape, style: Style) -> None:
        """Say in the legend what a kind of mark means."""
        self.legend.setdefault(label, Key(shape, style, 1))

    def keyed(self, label: str, mark: Mark) -> Mark:
        """Enter a mark in the legend, and return it."""
        self.key(label, mark.shape, mark.style)
        return mark

    def warn(self, label: str, style: Style) -> None:
        """Say in the legend what a dot warns of."""
        self.legend.setdefault(label, Key("dots", style, 2))

    def ranked_keys(self) -> list[tuple[str, Key]]:
        """Return the legend in its order."""
        return sorted(self.legend.items(), key=lambda entry: entry[1].rank)


def floats(values: ArrayLike) -> Floats:
    """Return numbers as an array of floats."""
    return np.asarray(values, dtype=float)
