"""Figures with a setting along the horizontal axis: metrics as lines, and the bias-variance stack."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from gengap.arrays import Floats
from gengap.figures.cells import MAX_PANELS, Cell, View, column, distinct, interval_names, unreliable
from gengap.figures.look import METRIC_STYLES, listing, metric_styles, wash
from gengap.figures.marks import (
    EDGES,
    GREY,
    Axis,
    Mark,
    Panel,
    Scene,
    Style,
    band,
    boxes,
    edges_around,
    floats,
    joined,
    runs,
)
from gengap.figures.series import estimates, evaluate, references
from gengap.study.figures import MetricsFigure, StackFigure

_ERRORS = {"e_train", "e_new", "e_new_median"}
_SHADES = ("#DDCC77", "#88CCEE", "#CC6677")


@dataclass(frozen=True)
class _Facet:
    """One panel's cells, in order along its axis. Each has a `position`, NaN if it lacks the setting."""

    title: str
    axis: Axis
    cells: list[Cell]


def _facets(
    view: View, figure: MetricsFigure | StackFigure, hue: Sequence[str], limit: int
) -> Iterator[_Facet]:
    swept = [cell for cell in view.cells if any(cell[name] for name in figure.x)]
    # A learner without the setting is a level line, which needs another learner's axis to lie on.
    for title, cells in view.facets(view.cells if "learner" in hue else swept, [*figure.x, *hue], limit):
        if name := next((name for name in figure.x if distinct(cells, name)), None):
            axis = replace(view.setting_axis(name, cells, figure.xscale), limits=figure.xlim)
            placed = [c | {"position": axis.position(c[name]) if c[name] else np.nan} for c in cells]
            yield _Facet(title, axis, sorted(placed, key=lambda cell: np.nan_to_num(cell["position"])))


def _with_x_placed(view: View, figure: MetricsFigure | StackFigure) -> View:
    """Give learners a panel each if their axes differ, and with it any further name in `x` that they sweep."""
    taken = {next((name for name in figure.x if cell[name]), None) for cell in view.cells} - {None}
    if len(taken) < 2:
        return view
    panels = tuple(dict.fromkeys(["learner", *(figure.panels or ())]))
    return replace(view, figure=figure.model_copy(update={"panels": panels}))


def _hue(view: View, figure: MetricsFigure) -> list[str]:
    """Return the settings that colour the lines: unless given, those that only some learners sweep."""
    if figure.hue:
        return [figure.hue] if len(distinct(view.cells, figure.hue)) > 1 else []
    free = view.free(figure.x)
    own = [name for name in free if not all(cell[name] for cell in view.cells)]
    return own or (["learner"] if "learner" in free else free[-1:])


def metrics(view: View, figure: MetricsFigure) -> Scene:
    """Return metrics against a setting: a panel for each group of metrics and each facet."""
    view = _with_x_placed(view, figure)
    hue = _hue(view, figure)
    names = [name for group in figure.y for name in group]
    scene = Scene(f"{listing([view.word(name) for name in names])} against {_x_words(view, figure)}.")
    facets = list(_facets(view, figure, hue, MAX_PANELS // len(figure.y)))
    if len(figure.y) > 1 and 1 < len(facets) <= 4:
        scene.columns = len(facets)
    for group in figure.y:
        y = Axis(_y_words(view, figure, group), figure.yscale, figure.ylim)
        for facet in facets:
            series = view.series(facet.cells, hue)
            marks = _lines(view, scene, facet, series, hue, {m: metric_styles(names)[m] for m in group})
            coloured = [(cells, view.results.colour(hue, cells[0])) for _, cells in series]
            marks += _guides(view, scene, facet, coloured, with_curves=group is figure.y[0])
            scene.panels.append(Panel(facet.title, facet.axis, y, marks))
    scene.data = [view.record(facet.cells, names) for facet in facets]
    if any(np.isfinite(column(view.cells, f"{name}_low")).any() for name in names):
        scene.description += " Intervals of means are 95%."
    if "e_new_median" in names:
        scene.notes.append("Around the median lies the range of the middle 90% of training sets.")
    return scene


def _x_words(view: View, figure: MetricsFigure | StackFigure) -> str:
    return " or ".join(view.word(name) for name in figure.x)


def _y_words(view: View, figure: MetricsFigure, group: Sequence[str]) -> str:
    if len(group) == 1:
        return (len(figure.y) == 1 and figure.ylabel) or view.word(group[0])
    if figure.ylabel or set(group) <= _ERRORS:
        return figure.ylabel or view.error_words()
    return listing([view.word(name) for name in group]) if len(group) == 2 else "Value"


def _lines(
    view: View,
    scene: Scene,
    facet: _Facet,
    series: Sequence[tuple[str, list[Cell]]],
    hue: Sequence[str],
    styles: dict[str, Style],
) -> list[Mark]:
    """Return a line for each series and metric. Colour tells series or learners apart, or else metrics."""
    learners_differ = len(view.results.values["learner"]) > 1 and facet.axis.setting != "learner"
    by_series = bool(hue) or (learners_differ and (len(styles) == 1 or styles.keys() <= _ERRORS))
    marks: list[Mark] = []
    for index, (label, cells) in enumerate(series):
        colour = view.results.colour(hue, cells[0])
        if hue:
            scene.legend.setdefault(label, ("line", Style(colour, width=3)))
        for order, (metric, style) in enumerate(styles.items()):
            if len(styles) > 1:
                key = replace(style, colour=GREY) if by_series else style
                scene.legend.setdefault(view.word(metric), ("line", key))
            elif metric != "e_train":
                style = replace(style, dash="solid", marker="circle")
            slot = (index * len(styles) + order + 0.5) / (len(series) * len(styles)) - 0.5
            drawn = replace(style, colour=colour) if by_series else style
            marks += _line(
                scene, facet.axis, cells, metric, drawn, 0.3 * slot if facet.axis.categories else 0
            )
    return marks


def _line(scene: Scene, axis: Axis, cells: list[Cell], metric: str, style: Style, shift: float) -> list[Mark]:
    x, y = column(cells, "position") + shift, column(cells, metric)
    low, high = (column(cells, name) for name in interval_names(metric))
    doubtful = unreliable(cells, metric)
    if np.isnan(x).all():
        across, twice = floats(EDGES), [0, 0]
        middle = floats([axis.position(axis.values[len(axis.values) // 2])])
        level = [band(across, low[twice], high[twice], wash(style)), Mark("line", across, y[twice], style)]
        return level + estimates(scene, middle, y[:1], doubtful[:1], style)
    bounds = joined(np.column_stack([low, high]))
    bars = Mark("strokes", joined(np.column_stack([x, x])), bounds, Style(style.colour, width=1), "loose")
    if not axis.categories and (len(cells) > 12 or metric == "e_new_median"):
        bars = replace(band(x, low, high, wash(style)), pull="loose")
    dots = estimates(scene, x, y, doubtful, replace(style, size=float(np.clip(60 / len(cells), 2, 4))))
    return [bars, *dots] if axis.setting == "learner" else [bars, Mark("line", x, y, style), *dots]


def _guides(
    view: View, scene: Scene, facet: _Facet, series: list[tuple[list[Cell], str]], with_curves: bool = True
) -> list[Mark]:
    """Return a panel's shaded ranges and reference curves."""
    axis, name = facet.axis, str(facet.axis.setting)
    centres = floats([axis.position(value) for value in axis.values])
    edges = edges_around(centres, axis.scale == "log")
    marks = []
    for index, (label, text) in enumerate(getattr(view.figure, "shade", {}).items()):
        holds = np.nan_to_num(evaluate(text, facet.cells, column(facet.cells, name), name)) != 0
        spans = list(runs(np.isin(centres, column(facet.cells, "position")[holds])))
        left, right = edges[[span.start for span in spans]], edges[[span.stop for span in spans]]
        marks.append(scene.keyed(label, boxes(left, right, *EDGES, Style(_SHADES[index % 3], 0.25))))
    spaced = np.geomspace if axis.scale == "log" else np.linspace
    fine = None if axis.categories else floats(spaced(centres[0], centres[-1], 201))
    return marks + (references(view, scene, series, name, fine) if with_curves else [])


def stack(view: View, figure: StackFigure) -> Scene:
    """Return the parts of new error, stacked, with the whole drawn on top."""
    view = _with_x_placed(view, figure)
    scene = Scene(f"The parts of new error, stacked, against {_x_words(view, figure)}.")
    y = Axis(view.error_words(), limits=figure.ylim, from_zero=True)
    for facet in _facets(view, figure, [], MAX_PANELS):
        x = column(facet.cells, "position")
        split = np.isfinite(column(facet.cells, "bias2")).any()
        parts = ("noise", "bias2", "variance") if split else ("bias2_plus_noise", "variance")
        marks = _guides(view, scene, facet, [(facet.cells, GREY)])
        floor: Floats = np.zeros(len(x))
        for part in parts:
            top, style = floor + column(facet.cells, part), wash(METRIC_STYLES[part], 0.75)
            bars = facet.axis.categories
            area = boxes(x - 0.35, x + 0.35, floor, top, style) if bars else band(x, floor, top, style)
            if len(area.x):
                marks.append(scene.keyed(view.word(part), area))
            floor = top
        scene.legend[view.word(figure.top)] = ("line", METRIC_STYLES["e_new"])
        whole = _line(scene, facet.axis, facet.cells, figure.top, METRIC_STYLES["e_new"], 0)
        marks += [mark for mark in whole if not (facet.axis.categories and mark.shape == "line")]
        scene.panels.append(Panel(facet.title, facet.axis, y, marks))
        scene.data.append(view.record(facet.cells, [*parts, figure.top]))
    return scene
