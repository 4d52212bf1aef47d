"""Where the legend and the panels of a still figure go. All lengths are in points."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

from gengap.figures.lettering import LINE, SIZE, SMALL, fitted, height, width
from gengap.figures.marks import Axis, Key, Scene
from gengap.figures.scales import Ruler

# The width of the text on a page of the PDF.
WIDTH = 6.3 * 72
_MARGIN = 4.0
_MAX_PANEL_HEIGHT = 165.0
_KEY_WIDTH = 35.0
KEY_ROW = LINE + 2.5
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
        reach = (width(tick, SMALL) if self.outward else height(tick) * SMALL / SIZE for tick in self.ticks)
        return max(reach, default=0)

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
    """The legend on top, then the panels, then any colour bar and the settings that are held."""

    height: float
    places: list[Place]
    legend: list[list[tuple[str, Key]]]
    colour_bar_top: float


def lay_out(scene: Scene, rulers: Mapping[Axis, Ruler]) -> Layout:
    """Return places for everything, with room for every label."""
    legend = _legend_rows(scene)
    top = _MARGIN + (len(legend) * KEY_ROW + 4 if legend else 0)

    count = len(scene.panels)
    columns = scene.columns or (count if count <= 3 else 2 if count == 4 else 3)
    rows = [scene.panels[start : start + columns] for start in range(0, count, columns)]
    tall = min(
        max(scene.aspect * (WIDTH / columns - 35), 125),
        _MAX_PANEL_HEIGHT * max(1, 1.6 * scene.aspect**2),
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
    bottom = top + _COLOUR_BAR_HEIGHT * bool(scene.colour_bar) + LINE * bool(scene.held)
    return Layout(bottom, places, legend, top + _MARGIN)


def _legend_rows(scene: Scene) -> list[list[tuple[str, Key]]]:
    """Return the legend in one row if it fits; else with the series in rows of their own."""
    keys = [(fitted(label, WIDTH - 2 * _KEY_WIDTH, 1), key) for label, key in scene.ranked_keys()]
    if len(rows := _filled(keys)) <= 1:
        return rows
    series = sum(key.rank == 0 for _, key in keys)
    return _filled(keys[:series]) + _filled(keys[series:])


def _filled(keys: list[tuple[str, Key]]) -> list[list[tuple[str, Key]]]:
    """Return the fewest rows of equal count that fit the page."""
    for count in range(1, len(keys) + 1):
        each = ceil(len(keys) / count)
        rows = [keys[start : start + each] for start in range(0, len(keys), each)]
        if all(sum(width(label) + _KEY_WIDTH for label, _ in row) <= WIDTH for row in rows):
            return rows
    return []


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
    room = wide / max(len(ticks), 1)
    wrapped = [fitted(tick, room - 3, 3, SMALL) for tick in ticks]
    if all(
        short.replace("-\n", "-").split() == tick.split() for short, tick in zip(wrapped, ticks, strict=True)
    ):
        return Side(label, positions, wrapped, outward=False)
    step = ceil((SMALL + 1) / room)
    lines = 2 if room > 2 * LINE else 1
    return Side(label, positions[::step], [fitted(tick, 80, lines, SMALL) for tick in ticks[::step]])
