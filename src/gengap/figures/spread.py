"""Figures with metrics along the horizontal axis: their distributions, and one against another."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gengap.arrays import Floats
from gengap.figures.cells import Cell, column, distinct, interval_names, thinned, unreliable
from gengap.figures.look import MARKERS, metric_styles, reference_style, wash
from gengap.figures.marks import GREY, Axis, Mark, Panel, Scene, Style, floats
from gengap.figures.scales import Ruler, ruler, rulers
from gengap.figures.series import estimates, evaluate, references
from gengap.figures.shapes import band, joined, rule
from gengap.figures.view import MAX_PANELS, MAX_VALUES, View
from gengap.figures.words import heading, listing, number
from gengap.study.figures import DistributionFigure, ScatterFigure

_BINS = 40
_MAX_LABELS = 60


def distribution(view: View, figure: DistributionFigure) -> Scene:
    """Return histograms of metrics over training sets, each with its mean over all of them."""
    names = [name for group in figure.x for name in group]
    words = heading(listing([view.word(name) for name in names]))
    scene = Scene(f"{words} over training sets. Vertical lines with a dot are the means.")
    scene.columns = len(figure.x) if 1 < len(figure.x) <= 4 else None
    for facet in view.facets(view.cells, limit=MAX_PANELS // len(figure.x)):
        cell = facet.cells[0]
        rows = view.results.rows("replicates", cell)
        rows = rows.reindex(columns=list({*rows, *names, "e_train", "e_new"}))
        rows["gap"] = rows["e_new"] - rows["e_train"]
        for group in figure.x:
            samples = {name: floats(rows[name].dropna()) for name in group}
            lines = {label: evaluate(text, [cell])[0] for label, text in figure.reference.items()}
            label = heading(view.word(group[0])) if len(group) == 1 else view.error_words()
            bulk = [
                np.quantile(v, np.linspace(0.002, 0.99, 60), method="nearest")
                for v in samples.values()
                if len(v)
            ]
            x = ruler(Axis(label, figure.xscale, figure.xlim), bulk, [floats(list(lines.values()))])
            marks = []
            for name, values in samples.items():
                marks += _histogram(view, scene, cell, name, values, x, metric_styles(names)[name])
            for index, (text, value) in enumerate(lines.items()):
                marks.append(scene.keyed(text, rule(value, reference_style(index, "#CC3311"))))
            y = Axis("Training sets (%)", limits=figure.ylim, from_zero=True)
            scene.panels.append(Panel(facet.title, _fixed(x), y, marks))
    return scene


def _fixed(decided: Ruler) -> Axis:
    return replace(decided.axis, scale="log" if decided.log else "linear", limits=(decided.low, decided.high))


def _histogram(
    view: View, scene: Scene, cell: Cell, name: str, values: Floats, x: Ruler, style: Style
) -> list[Mark]:
    if not len(values):
        return []
    edges = floats([x.at(share) for share in np.linspace(0, 1, _BINS + 1)])
    # Error rates move in steps of 1/n, and bins that hold unequal numbers of steps would draw a comb.
    steps = np.diff(np.unique(values.round(12)))
    if not x.log and len(steps) and steps.min() > (edges[1] - edges[0]) / 10:
        width = steps.min() * np.ceil((edges[1] - edges[0]) / steps.min())
        start = values.min() - steps.min() / 2 - width * np.ceil((values.min() - x.low) / width)
        edges = np.arange(start, x.high + width, width) if width < (x.high - x.low) / 4 else edges
    percent = 100 * np.histogram(values, edges)[0] / len(values)
    if percent.sum() < 98:
        scene.notes.append("Some training sets lie beyond the axis.")
    mean = column([cell], name)
    bins = {"from": edges[:-1], "to": edges[1:], "percent": percent, "mean": mean[0]}
    scene.data.append({**view.identity(cell), "metric": name, **bins})
    outline_x, outline_y = np.repeat(edges, 2)[1:-1], np.repeat(percent, 2)
    outline = Mark("strokes", outline_x, outline_y, replace(style, width=1, marker=None))
    return [
        band(outline_x, 0 * outline_y, outline_y, wash(style, 0.25)),
        scene.keyed(heading(view.word(name)), outline),
        Mark("line", floats([np.nan]), floats([percent.max()]), replace(style, size=0), "firm"),
        rule(mean[0], style),
        *estimates(scene, mean, floats([percent.max()]), unreliable([cell], name), replace(style, size=5)),
    ]


def scatter(view: View, figure: ScatterFigure) -> Scene:
    """Return one metric against another. Cells of one colour are joined, and labelled by what differs."""
    x = Axis(heading(view.word(figure.x)), limits=figure.xlim)
    y = Axis(heading(view.word(figure.y)), limits=figure.ylim)
    scene = Scene(f"{y.label} against {view.noun(figure.x)}, a point for each cell.", aspect=1.0)
    labelled = view.free([figure.hue])
    for facet in view.facets(view.cells, [figure.hue, *labelled]):
        marks: list[Mark] = []
        coloured = []
        for index, series in enumerate(view.series(facet.cells, [figure.hue])):
            cells = thinned(series.cells, MAX_VALUES)
            if len(cells) < len(series.cells):
                scene.notes.append(f"Only {MAX_VALUES} cells of a series are drawn.")
            style = Style(view.colour([figure.hue], cells[0]), marker=MARKERS[index % 5], size=5)
            names = [name for name in labelled if len(distinct(cells, name)) > 1]
            by = f" (by {', '.join(map(view.noun, names))})" if names else ""
            scene.name_series(series.title + by, style.colour, style.marker)
            marks += _trail(view, scene, figure, cells, names, scene.legend[series.title + by].style)
            coloured.append((cells, style.colour))
            scene.data.append(view.record(cells, [figure.x, figure.y]))
        if len(facet.cells) > _MAX_LABELS:
            marks = [mark for mark in marks if mark.shape != "text"]
        across = ruler(x, [column(facet.cells, figure.x)])
        marks += references(view, scene, coloured, figure.x, np.linspace(across.low, across.high, 201), x)
        scene.panels.append(Panel(facet.title, x, y, marks))
    if (figure.x, figure.y) == ("e_train", "gap") and scene.panels:
        decided = rulers(scene.panels)
        contours = _equal_new_error(scene, decided[x], decided[y])
        axes = _fixed(decided[x]), _fixed(decided[y])
        scene.panels = [Panel(panel.title, *axes, contours + panel.marks) for panel in scene.panels]
    return scene


def _trail(
    view: View, scene: Scene, figure: ScatterFigure, cells: list[Cell], names: Sequence[str], style: Style
) -> list[Mark]:
    x, y = column(cells, figure.x), column(cells, figure.y)
    x_bounds, y_bounds = ([column(cells, name) for name in interval_names(m)] for m in (figure.x, figure.y))
    bars_x = joined([*np.column_stack([x, x]), *np.column_stack(x_bounds)])
    bars_y = joined([*np.column_stack(y_bounds), *np.column_stack([y, y])])
    marks = [Mark("strokes", bars_x, bars_y, Style(style.colour, 0.6, width=0.8), "loose")]
    if len(names) == 1:
        marks.append(Mark("line", x, y, Style(style.colour, 0.6, width=0.9)))
    marks += estimates(scene, x, y, unreliable(cells, figure.x) | unreliable(cells, figure.y), style)
    texts = tuple(", ".join(view.value(name, cell[name]) for name in names) for cell in cells)
    return [*marks, Mark("text", x, y, Style(style.colour), texts=texts)] if names else marks


def _equal_new_error(scene: Scene, x: Ruler, y: Ruler) -> list[Mark]:
    """Return the diagonals on which training error and gap add up to round numbers, labelled at the top."""
    levels = floats(Ruler(Axis(""), False, x.low + y.low, x.high + y.high).ticks(9)[0])
    # A line that only cuts a corner has no room for its label.
    levels = levels[(levels > x.at(0.1) + y.at(0.1)) & (levels < x.at(0.9) + y.at(0.96))]
    ends = floats([x.low, x.high])
    style = Style(GREY, 0.6, "dot", 0.8)
    lines = Mark("strokes", joined([ends] * len(levels)), joined(level - ends for level in levels), style)
    label_x = np.maximum(x.at(0.02), levels - y.at(0.96))
    labels = Mark("text", label_x, levels - label_x, Style(GREY), texts=tuple(map(number, levels.tolist())))
    return [scene.keyed("Equal new error", lines), labels]
