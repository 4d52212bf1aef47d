"""Where the legend and the panels of a still figure go. All lengths are in points."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

from gengap.figures.lettering import LINE, SMALL, fitted, height, width
from gengap.figures.marks import Axis, Scene
from gengap.figures.scales import Ruler

# The width of the text on a page of the PDF.
WIDTH = 6.3 * 72
_MARGIN = 4.0
_MAX_PANEL_HEIGHT = 215.0
_KEY_WIDTH = 36.0
_COLOUR_BAR_HEIGHT = 30.0


@dataclass(frozen=True)
class Side:
    """The lettering along one side of a panel."""

    label: str
    positions: list[float]
    ticks: list[str]
    # Whether tick labels run away from the axis, as on a vertical one, or along it.
    outward: bool = True

    @property
    def depth(self) -> float:
        """How far the tick labels reach from the axis."""
        return max((width(tick, SMALL) for tick in self.ticks), default=0) if self.outward else SMALL

    @property
    def room(self) -> float:
        """How far the next panel must keep from the axis."""
        return self.depth + height(self.label) + 14


@dataclass(frozen=True)
class Place:
    """A panel's left and top edges, measured from the figure's, with its size and lettering."""

    left: float
    top: float
    width: float
    height: float
    title: str
    x: Side
    y: Side


@dataclass(frozen=True)
class Layout:
    """The legend on top, then the panels, then any colour bar."""

    height: float
    places: list[Place]
    legend_labels: list[str]
    legend_columns: int


def lay_out(scene: Scene, rulers: Mapping[Axis, Ruler]) -> Layout:
    """Return places for everything, with room for every label."""
    labels = [fitted(label, WIDTH - 2 * _KEY_WIDTH, 1) for label in scene.legend]
    legend_columns = _legend_columns(labels)
    top = _MARGIN + (ceil(len(labels) / legend_columns) * (LINE + 2.5) + 4 if labels else 0)

    count = len(scene.panels)
    columns = scene.columns or (count if count <= 3 else 2 if count == 4 else 3)
    rows = [scene.panels[start : start + columns] for start in range(0, count, columns)]
    tall = min(
        max(scene.aspect * (WIDTH / columns - 35), 105),
        _MAX_PANEL_HEIGHT * max(1, 1.3 * scene.aspect),
        430 / len(rows),
    )
    # A panel leaves the lettering of its vertical axis to a neighbour on the left that has the same.
    y_sides = [
        [_y_side(rulers[panel.y], tall, i == 0 or panel.y != row[i - 1].y) for i, panel in enumerate(row)]
        for row in rows
    ]
    gutters = [max(row[i].room for row in y_sides if i < len(row)) for i in range(columns)]
    wide = (WIDTH - sum(gutters) - 4 * _MARGIN) / columns
    if scene.aspect == 1 and scene.panels[0].grid:
        wide = tall = min(wide, tall)
    indent = (WIDTH - sum(gutters) - 4 * _MARGIN - columns * wide) / 2

    places = []
    for row, sides in zip(rows, y_sides, strict=True):
        titles = [fitted(panel.title, wide + 6) for panel in row]
        x_sides = [_x_side(rulers[panel.x], wide) for panel in row]
        top += max(map(height, titles)) + _MARGIN
        for i, lettering in enumerate(zip(titles, x_sides, sides, strict=True)):
            places.append(Place(indent + sum(gutters[: i + 1]) + i * wide, top, wide, tall, *lettering))
        top += tall + max(side.room for side in x_sides)
    return Layout(top + (_COLOUR_BAR_HEIGHT if scene.colour_bar else 0), places, labels, legend_columns)


def _legend_columns(labels: list[str]) -> int:
    """Return the fewest columns that give the fewest rows."""
    for rows in range(1, len(labels)):
        columns = ceil(len(labels) / rows)
        # matplotlib fills the columns in turn, the longer ones first.
        short, extra = divmod(len(labels), columns)
        starts = [i * short + min(i, extra) for i in range(columns + 1)]
        widths = [max(map(width, labels[starts[i] : starts[i + 1]])) for i in range(columns)]
        if sum(widths) + columns * _KEY_WIDTH <= WIDTH:
            return columns
    return 1


def _y_side(ruler: Ruler, tall: float, lettered: bool) -> Side:
    positions, ticks = ruler.ticks(6 if tall > 130 else 5)
    step = ceil(len(ticks) * SMALL / tall) or 1
    ticks = [fitted(tick, 70, 1, SMALL) if lettered else "" for tick in ticks[::step]]
    return Side(fitted(ruler.axis.label, tall + 10) if lettered else "", positions[::step], ticks)


def _x_side(ruler: Ruler, wide: float) -> Side:
    label = fitted(ruler.axis.label, wide + 6)
    for most in range(min(int(wide / 22), 10), 1, -1):
        positions, ticks = ruler.ticks(most)
        longest = max((width(tick, SMALL) for tick in ticks), default=0)
        if (longest + 3) * len(ticks) <= wide * (1 if ruler.axis.categories else 0.85):
            return Side(label, positions, [fitted(tick, wide, 1, SMALL) for tick in ticks], outward=False)
    step = ceil(len(ticks) * (SMALL + 1) / wide) or 1
    return Side(label, positions[::step], [fitted(tick, 80, 1, SMALL) for tick in ticks[::step]])
