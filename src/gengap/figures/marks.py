"""What a figure shows, in terms that both matplotlib and plotly can draw."""

from collections.abc import Iterable, Iterator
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
    """How a mark looks. Lengths are in points."""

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
    """An axis as asked for. Equal axes get one range, across the panels of a figure and its explorer's frames."""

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


@dataclass(frozen=True)
class ColourScale:
    """Colours spread evenly between two limits."""

    colours: tuple[str, ...]
    limits: tuple[float, float]


@dataclass(frozen=True)
class Grid:
    """Values of shape (rows, columns) between edges. A `picture` is evenly spaced and too fine to point at."""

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


@dataclass
class Scene:
    """A whole figure, with its legend, the words for its caption and the data behind it."""

    description: str
    panels: list[Panel] = field(default_factory=list)
    columns: int | None = None
    aspect: float = 0.75
    legend: dict[str, tuple[Shape, Style]] = field(default_factory=dict)
    colour_bar: ColourScale | None = None
    notes: list[str] = field(default_factory=list)
    # Each entry maps column names to equally long arrays or to single values.
    data: list[dict[str, Any]] = field(default_factory=list)

    def keyed(self, label: str, mark: Mark) -> Mark:
        """Enter a mark in the legend, and return it."""
        self.legend.setdefault(label, (mark.shape, mark.style))
        return mark


def floats(values: ArrayLike) -> Floats:
    """Return numbers as an array of floats."""
    return np.asarray(values, dtype=float)


def joined(pieces: Iterable[ArrayLike]) -> Floats:
    """Return pieces end to end, each followed by NaN."""
    return np.concatenate([[], *(np.append(floats(piece), np.nan) for piece in pieces)])


def runs(chosen: ArrayLike) -> Iterator[slice]:
    """Yield each stretch of consecutive true values."""
    changes = np.flatnonzero(np.diff(np.concatenate([[0], floats(chosen), [0]])))
    yield from map(slice, changes[::2], changes[1::2])


def band(x: Floats, low: Floats, high: Floats, style: Style) -> Mark:
    """Return the area between two curves, broken where either is unknown."""
    known = list(runs(~np.isnan(low) & ~np.isnan(high)))
    outline_x = joined(np.append(x[run], x[run][::-1]) for run in known)
    return Mark("fill", outline_x, joined(np.append(low[run], high[run][::-1]) for run in known), style)


def boxes(left: ArrayLike, right: ArrayLike, low: ArrayLike, high: ArrayLike, style: Style) -> Mark:
    """Return rectangles."""
    sides = np.column_stack(np.broadcast_arrays(left, right, low, high)).astype(float)
    sides = sides[~np.isnan(sides).any(axis=1)]
    return Mark("fill", joined(sides[:, [0, 1, 1, 0]]), joined(sides[:, [2, 2, 3, 3]]), style)


def rule(x: float, style: Style) -> Mark:
    """Return a vertical line across the panel."""
    return Mark("strokes", floats([x, x]), floats(EDGES), style)


def edges_around(centres: Floats, log: bool = False) -> Floats:
    """Return the edges of cells that meet halfway between rising centres."""
    if log:
        return np.exp(edges_around(np.log(centres)))
    if len(centres) == 1:
        return floats(centres + np.array([-0.5, 0.5]))
    middles = (centres[1:] + centres[:-1]) / 2
    return floats([2 * centres[0] - middles[0], *middles, 2 * centres[-1] - middles[-1]])
