"""Figures with a setting along the horizontal axis: metrics as lines, and the bias-variance stack."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from gengap.arrays import Floats
from gengap.figures.cells import Cell, column, distinct, interval_names, known, unreliable
from gengap.figures.look import METRIC_STYLES, SHADES, metric_styles, wash
from gengap.figures.marks import EDGES, GREY, Axis, Mark, Panel, Scene, Shape, Style, floats
from gengap.figures.series import estimates, evaluate, references
from gengap.figures.shapes import band, boxes, edges_around, joined, runs
from gengap.figures.view import MAX_PANELS, Group, View
from gengap.figures.words import heading, listing
from gengap.study.figures import MetricsFigure, StackFigure

_ERRORS = {"e_train", "e_new", "e_new_median"}
_COUNTS = {"df_covariance", "df_stein"}
_MOST_WITH_BARS = 12
_MOST_WITH_DOTS = 40
_MEDIAN_NOTE = "Around the median lies the range of the middle 90% of training sets."


@dataclass(frozen=True)
class _Facet:
    """One panel's cells, in order along its axis."""

    title: str
    axis: Axis
    cells: list[Cell]


def _part_learners(view: View, figure: MetricsFigure | StackFigure) -> None:
    """Learners whose axes differ get a panel each."""
    taken = {next((name for name in figure.x if cell[name]), None) for cell in view.cells} - {None}
    if len(taken) > 1:
        panels = tuple(dict.fromkeys(["learner", *(figure.panels or ())]))
        view.figure = figure.model_copy(update={"panels": panels})


def _facets(
    view: View, figure: MetricsFigure | StackFigure, hue: Sequence[str], limit: int
) -> Iterator[_Facet]:
    swept = [cell for cell in view.cells if any(cell[name] for name in figure.x)]
    for group in view.facets(swept, [*figure.x, *hue], limit):
        name = next(name for name in figure.x if distinct(group.cells, name))
        axis = replace(view.setting_axis(name, group.cells, figure.xscale), limits=figure.xlim)
        order = np.argsort(_positions(axis, group.cells), kind="stable")
        yield _Facet(group.title, axis, [group.cells[index] for index in order])


def _positions(axis: Axis, cells: Sequence[Cell]) -> Floats:
    values = (cell[str(axis.setting)] for cell in cells)
    return floats([axis.position(value) if value else np.nan for value in values])


def _hue(view: View, figure: MetricsFigure) -> list[str]:
    """Return the settings that colour the lines: unless given, those that only some learners sweep."""
    if figure.hue:
        return [figure.hue] if len(view.values[figure.hue]) > 1 else []
    free = view.free(figure.x)
    own = [name for name in free if not all(cell[name] for cell in view.cells)]
    learner = ["learner"] if "learner" in free else []
    return learner + own or free[-1:]


def metrics(view: View, figure: MetricsFigure) -> Scene:
    """Return metrics against a setting: a panel for each group of metrics and each facet."""
    _part_learners(view, figure)
    hue = _hue(view, figure)
    names = [name for group in figure.y for name in group]
    scene = Scene(
        f"{heading(listing([view.word(name) for name in names]))} against {_x_words(view, figure)}."
    )
    facets = list(_facets(view, figure, hue, MAX_PANELS // len(figure.y)))
    if len(figure.y) > 1 and 1 < len(facets) <= 4:
        scene.columns = len(facets)
    unswept = [cell for cell in view.cells if not any(cell[name] for name in figure.x)]
    # Metrics with one label share a style, and so an entry in the legend.
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(view.word(name), name)
    for group in figure.y:
        from_zero = set(group) <= (_ERRORS | _COUNTS if figure.x == ("learner",) else _COUNTS)
        y = Axis(_y_words(view, figure, group), figure.yscale, figure.ylim, from_zero)
        styles = {metric: metric_styles([*first.values()])[first[view.word(metric)]] for metric in group}
        for facet in facets:
            series = view.series(facet.cells, hue)
            levels = view.series(_beside(view, facet, unswept, hue), ["learner", *hue])
            marks = _lines(view, scene, facet.axis, series + levels, hue, styles)
            coloured = [(each.cells, view.colour(hue, each.cells[0])) for each in series]
            marks += _guides(view, scene, facet, coloured, with_curves=group is figure.y[0])
            scene.panels.append(Panel(facet.title, facet.axis, y, marks))
    scene.data = [view.record(cells, names) for cells in [*(f.cells for f in facets), unswept] if cells]
    if known(view.cells, *(f"{name}_low" for name in names)):
        scene.description += " Intervals of means are 95%."
    return scene


def _beside(view: View, facet: _Facet, unswept: list[Cell], hue: Sequence[str]) -> list[Cell]:
    """Return the cells without a place on the axis that share a panel's data, to be drawn as level lines."""
    shared = [name for name in view.results.settings[1:] if name not in hue]
    first = facet.cells[0]
    return [c for c in unswept if all(c[name] == first[name] for name in shared if c[name] and first[name])]


def _x_words(view: View, figure: MetricsFigure | StackFigure) -> str:
    return " or ".join(view.noun(name) for name in figure.x)


def _y_words(view: View, figure: MetricsFigure, group: Sequence[str]) -> str:
    if len(group) == 1:
        return (len(figure.y) == 1 and figure.ylabel) or heading(view.word(group[0]))
    if figure.ylabel or set(group) <= {*METRIC_STYLES}:
        return figure.ylabel or view.error_words()
    return heading(listing([view.word(name) for name in group])) if len(group) == 2 else "Value"


def _lines(
    view: View, scene: Scene, axis: Axis, series: list[Group], hue: Sequence[str], styles: dict[str, Style]
) -> list[Mark]:
    """Return a line for each series and metric. Colour tells series or learners apart, or else metrics."""
    learners_differ = len(view.results.values["learner"]) > 1 and axis.setting != "learner"
    named = bool(hue) or len(series) > 1
    by_series = named or (learners_differ and (len(styles) == 1 or styles.keys() <= _ERRORS))
    marks: list[Mark] = []
    for index, each in enumerate(series):
        colour = view.colour(hue, each.cells[0])
        if named and each.title:
            scene.name_series(each.title, colour)
        for order, (metric, style) in enumerate(styles.items()):
            if len(styles) > 1:
                shape: Shape = "dots" if axis.setting == "learner" else "line"
                scene.key(
                    heading(view.word(metric)), shape, replace(style, colour=GREY) if by_series else style
                )
            elif metric != "e_train":
                style = replace(style, dash="solid", marker="circle")
            slot = (index * len(styles) + order + 0.5) / (len(series) * len(styles)) - 0.5
            shift = 0.3 * slot if axis.setting == "learner" else 0
            drawn = replace(style, colour=colour) if by_series else style
            marks += _line(scene, axis, each.cells, metric, drawn, shift, with_range=len(series) == 1)
    return marks


def _line(
    scene: Scene,
    axis: Axis,
    cells: list[Cell],
    metric: str,
    style: Style,
    shift: float = 0,
    with_range: bool = True,
) -> list[Mark]:
    x, y = _positions(axis, cells) + shift, column(cells, metric)
    low, high = (column(cells, name) for name in interval_names(metric))
    if metric == "e_new_median" and with_range:
        scene.notes.append(_MEDIAN_NOTE)
    elif metric == "e_new_median":
        low = high = y * np.nan
    doubtful = unreliable(cells, metric)
    if np.isnan(x).all():
        across, twice = floats(EDGES), [0, 0]
        middle = floats([axis.position(axis.values[len(axis.values) // 2])])
        level = [band(across, low[twice], high[twice], wash(style)), Mark("line", across, y[twice], style)]
        return level + estimates(scene, middle, y[:1], doubtful[:1], style)
    bounds = joined(np.column_stack([low, high]))
    bars = Mark("strokes", joined(np.column_stack([x, x])), bounds, Style(style.colour, width=1), "loose")
    if not axis.categories and (len(cells) > _MOST_WITH_BARS or metric == "e_new_median"):
        bars = replace(band(x, low, high, wash(style)), pull="loose")
    if axis.setting == "learner":
        return [bars, *estimates(scene, x, y, doubtful, replace(style, size=5.5))]
    size = float(np.clip(60 / len(cells), 2, 4)) if len(cells) <= _MOST_WITH_DOTS else 0
    return [bars, Mark("line", x, y, style), *estimates(scene, x, y, doubtful, replace(style, size=size))]


def _guides(
    view: View, scene: Scene, facet: _Facet, series: list[tuple[list[Cell], str]], with_curves: bool = True
) -> list[Mark]:
    """Return a panel's shaded ranges and reference curves."""
    axis, name = facet.axis, str(facet.axis.setting)
    centres = axis.positions
    edges = edges_around(centres, axis.scale == "log")
    marks = []
    for index, (label, text) in enumerate(getattr(view.figure, "shade", {}).items()):
        holds = np.nan_to_num(evaluate(text, facet.cells, column(facet.cells, name), name)) != 0
        spans = list(runs(np.isin(centres, _positions(axis, facet.cells)[holds])))
        left, right = edges[[span.start for span in spans]], edges[[span.stop for span in spans]]
        marks.append(scene.keyed(label, boxes(left, right, *EDGES, Style(SHADES[index % 3], 0.25))))
    spaced = np.geomspace if axis.scale == "log" else np.linspace
    fine = None if axis.categories else floats(spaced(centres[0], centres[-1], 201))
    return marks + (references(view, scene, series, name, fine, axis) if with_curves else [])


def stack(view: View, figure: StackFigure) -> Scene:
    """Return the parts of new error, stacked, with the whole drawn on top."""
    scene = Scene(f"The parts of new error, stacked, against {_x_words(view, figure)}.")
    y = Axis(view.error_words(), limits=figure.ylim, from_zero=True)
    _part_learners(view, figure)
    for facet in _facets(view, figure, [], MAX_PANELS):
        x = _positions(facet.axis, facet.cells)
        # Where variance runs off the scale it swamps the estimate of bias², which therefore goes on top.
        parts = (
            ("noise", "variance", "bias2")
            if known(facet.cells, "bias2")
            else ("bias2_plus_noise", "variance")
        )
        half = 0.35 if len(x) > 2 else 0.2
        marks = []
        floor: Floats = np.zeros(len(x))
        for part in parts:
            top, style = floor + column(facet.cells, part).clip(0), wash(METRIC_STYLES[part], 0.75)
            bars = facet.axis.categories
            area = boxes(x - half, x + half, floor, top, style) if bars else band(x, floor, top, style)
            if (top > floor).any():
                marks.append(scene.keyed(view.word(part), area))
            floor = top
        scene.key(
            heading(view.word(figure.top)),
            "dots" if facet.axis.categories else "line",
            METRIC_STYLES["e_new"],
        )
        whole = _line(scene, facet.axis, facet.cells, figure.top, METRIC_STYLES["e_new"])
        marks += [mark for mark in whole if not (facet.axis.categories and mark.shape == "line")]
        marks += _guides(view, scene, facet, [(facet.cells, GREY)])
        scene.panels.append(Panel(facet.title, facet.axis, y, marks))
        scene.data.append(view.record(facet.cells, [*parts, figure.top]))
    return scene
