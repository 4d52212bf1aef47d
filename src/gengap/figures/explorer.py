"""A figure at every position of its sliders, for report/layout/explorer.js to switch between.

A slider on a setting that lies along an axis moves a cursor. Any other chooses the cells to draw.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from math import prod

import numpy as np

from gengap.figures import traces
from gengap.figures.cells import Cell, Results, column, grouped, known, thinned, unreliable
from gengap.figures.marks import EDGES, Axis, Mark, Panel, Scene, Style, floats
from gengap.figures.scales import Ruler, confined, rulers
from gengap.figures.scenes import scene_of
from gengap.figures.shapes import rule
from gengap.figures.traces import Json, Pool
from gengap.figures.view import View
from gengap.figures.words import heading, number
from gengap.study.figures import Figure, MetricsFigure, StackFigure

# Longer sliders are thinned, which keeps an explorer to about a megabyte.
_MAX_DRAWN_PANELS = 100
_MAX_FRAMES = 2000
_MAX_READINGS = 6
_CURSOR = Style("#000000", 0.6, width=1)
_HALO = Style("#FFFFFF", 0.8, width=2.6)

Position = Mapping[str, str]


def explorer(figure: Figure, results: Results) -> Json | None:
    """Return the sliders and a frame for each of their positions, the last slider changing fastest."""
    explored = figure.explore or ()
    where = {name: values for name, values in figure.where.items() if name not in explored}
    panels = tuple(name for name in figure.panels or () if name not in explored)
    view = View(figure.model_copy(update={"where": where, "panels": panels or None}), results)
    stops = {name: values for name in explored if len(values := view.values[name]) > 1}
    if not stops:
        return None
    still = View(figure, results)
    start = {name: _start(still.values[name], values) for name, values in stops.items()}
    choosers = [name for name in stops if name not in _on_axes(figure)]
    each = len(scene_of(_held(view.figure, start, choosers), results).panels)
    stops = _shortened(stops, choosers, _MAX_DRAWN_PANELS // each, start)
    stops = _shortened(stops, list(stops), _MAX_FRAMES, start)
    positions = [dict(zip(stops, values, strict=True)) for values in product(*stops.values())]

    scenes: dict[tuple[str, ...], Scene] = {}
    sides: dict[str, Scene] = {}
    for position in positions:
        if (key := tuple(position[name] for name in choosers)) not in scenes:
            main = scene_of(_held(view.figure, position, choosers), results)
            scenes[key] = _with_side(main, view, position, sides)
    decided = rulers(panel for scene in scenes.values() for panel in scene.panels)
    pool = Pool()
    drawings = {key: _drawing(scene, decided, stops, pool) for key, scene in scenes.items()}
    readings = _Readings(view, list(stops))
    frames = []
    for position in positions:
        key = tuple(position[name] for name in choosers)
        cursors = [_cursors(scenes[key], panel, position, decided, pool) for panel in scenes[key].panels]
        frames.append([drawings[key], cursors, readings.at(position)])
    controls = [
        {
            "label": heading(view.word(name)),
            "values": [view.value(name, value) for value in values],
            "start": values.index(start[name]),
        }
        for name, values in stops.items()
    ]
    columns = [heading(view.word(metric)) for metric in readings.metrics]
    # A still that compares several positions says something that no frame does, and its caption may too.
    keeps_still = any(len(still.values[name]) > 1 for name in choosers)
    return {
        "controls": controls,
        "columns": columns,
        "frames": frames,
        "pool": pool.values,
        "keepsStill": keeps_still,
        "held": ", ".join(view.held()),
    }


def _on_axes(figure: Figure) -> Sequence[str]:
    if figure.kind == "heatmap":
        return figure.x, figure.y
    return figure.x if isinstance(figure, MetricsFigure | StackFigure) else ()


def _start(shown: Sequence[str], values: Sequence[str]) -> str:
    """Return the value at which a slider starts: the middle one of those in the still figure."""
    return next((value for value in shown[(len(shown) - 1) // 2 :] if value in values), values[0])


def _held(figure: Figure, position: Position, names: Sequence[str]) -> Figure:
    return figure.model_copy(update={"where": figure.where | {name: (position[name],) for name in names}})


def _shortened(
    stops: dict[str, tuple[str, ...]], names: Sequence[str], limit: int, start: Position
) -> dict[str, tuple[str, ...]]:
    """Thin the longest of the named sliders until they have about `limit` positions, the start among them."""
    lengths = {name: len(stops[name]) for name in names}
    while prod(lengths.values()) > max(limit, 2):
        lengths[max(lengths, key=lengths.__getitem__)] -= 1
    kept = {name: {start[name], *thinned(stops[name], length)} for name, length in lengths.items()}
    return stops | {name: tuple(value for value in stops[name] if value in kept[name]) for name in kept}


def _with_side(scene: Scene, view: View, position: Position, drawn: dict[str, Scene]) -> Scene:
    """Add the `beside` panel, which lies along the first slider. `drawn` keeps those made so far."""
    if not (beside := getattr(view.figure, "beside", None)):
        return scene
    first, *others = position
    shared = {"x": (first,), "where": view.figure.where, "labels": view.figure.labels}
    side = (
        StackFigure(kind="stack", **shared) if beside == "stack" else MetricsFigure(kind="metrics", **shared)
    )
    if (key := repr([position[name] for name in others])) not in drawn:
        drawn[key] = scene_of(_held(side, position, others), view.results)
    return replace(scene, panels=scene.panels + drawn[key].panels, legend=scene.legend | drawn[key].legend)


def _drawing(
    scene: Scene, decided: Mapping[Axis, Ruler], stops: Mapping[str, Sequence[str]], pool: Pool
) -> Json:
    charts = [traces.chart(scene, panel, decided, pool) for panel in scene.panels]
    for chart, panel in zip(charts, scene.panels, strict=True):
        if panel.grid and not panel.grid.picture:
            # For each axis of a heat map: its slider, and the slider's position at each column or row.
            chart["steers"] = [
                [
                    list(stops).index(name),
                    [stops[name].index(v) if v in stops[name] else None for v in axis.values],
                ]
                if (name := str(axis.setting)) in stops
                else None
                for axis in (panel.y, panel.x)
            ]
    return pool.share({"charts": charts, "legend": pool.share(traces.legend(scene))})


def _cursors(
    scene: Scene, panel: Panel, position: Position, decided: Mapping[Axis, Ruler], pool: Pool
) -> list[Json]:
    x, y = decided[panel.x], decided[panel.y]
    marks = []
    if (value := position.get(str(panel.x.setting))) in panel.x.values:
        marks.append(rule(panel.x.position(value), _CURSOR))
    if (value := position.get(str(panel.y.setting))) in panel.y.values:
        marks.append(Mark("strokes", floats(EDGES), floats([panel.y.position(value)] * 2), _CURSOR))
    if panel.grid:
        marks = [*(replace(mark, style=_HALO) for mark in marks), *marks]
    return [traces.trace(mark, x, y, pool) for mark in confined(scene, marks, x, y)]


class _Readings:
    """The numbers of the cells at a position of the sliders, as rows of text."""

    def __init__(self, view: View, names: Sequence[str]) -> None:
        self._view, self._others = view, [*(view.figure.panels or ()), *view.free(names)]
        figure = view.figure
        wanted = [
            "e_train",
            "e_new",
            "bias2" if known(view.cells, "bias2") else "bias2_plus_noise",
            "variance",
        ]
        if figure.kind == "metrics":
            wanted = [metric for group in figure.y for metric in group]
        elif figure.kind == "heatmap":
            wanted = list(figure.value)
        self.metrics = [m for m in dict.fromkeys(wanted) if known(view.cells, m)]
        self._cells = grouped(view.cells, names)

    def at(self, position: Position) -> list[list[str]]:
        """Return a row for each cell, also of learners without a slider's setting: title, then metrics."""
        keys = product(*((value, "") for value in position.values()))
        cells = known([cell for key in keys for cell in self._cells.get(key, ())], *self.metrics)
        return [self._row(cell) for cell in thinned(cells, _MAX_READINGS)]

    def _row(self, cell: Cell) -> list[str]:
        row = [self._view.title(cell, self._others)]
        for metric in self.metrics:
            value = float(column([cell], metric)[0])
            doubt = " (unreliable)" if unreliable([cell], metric)[0] else ""
            row.append("" if np.isnan(value) else number(value) + doubt)
        return row
