"""Figures over one input: fitted curves, and bias² and variance point by point."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gengap.arrays import Floats
from gengap.figures.cells import Cell, thinned
from gengap.figures.look import METRIC_STYLES, wash
from gengap.figures.marks import GREY, INK, Axis, Mark, Panel, Scene, Style, floats
from gengap.figures.samples import TRAINING_POINTS, input_axis, points_of, record
from gengap.figures.series import references
from gengap.figures.shapes import band, joined
from gengap.figures.view import View
from gengap.figures.words import heading, listing
from gengap.study.figures import FitsFigure, Layer, PointwiseFigure

_MAX_POINTS = 300
_MOST_MOVES = 3
_POINTS: dict[Layer, Style] = {
    "test": Style(GREY, marker="x", size=4),
    "train": Style(INK, marker="circle", size=3.5),
}
_LAYERS: dict[Layer, str] = {
    "fits": "Single fits",
    "fit": "One fit",
    "average": "Average fit",
    "band": "Average ± 1 sd",
    "truth": "Truth",
    "residual": "Truth − average fit",
    "train": TRAINING_POINTS,
    "test": "Test points",
}
_WILD_NOTE = "Where new error is unreliable, so are the average fit and the variance."


def fits(view: View, figure: FitsFigure) -> Scene:
    """Return fitted curves with their average, the truth and the data."""
    hue = [figure.hue] if figure.hue and len(view.values[figure.hue]) > 1 else []
    scene = Scene("", aspect=0.85)
    y = Axis(view.renamed("y"), limits=figure.ylim)
    for facet in view.facets(view.results.having("curves", view.cells), hue):
        marks: list[Mark] = []
        coloured = []
        for series in view.series(facet.cells, hue):
            cell = series.cells[0]
            coloured.append((series.cells, colour := view.colour(hue, cell)))
            if hue:
                scene.name_series(series.title, colour)
            marks += _compared(view, scene, figure, cell) + _layers(view, scene, figure, cell, colour)
        x = floats(view.results.rows("curves", facet.cells[0])[view.results.tables.inputs[0]])
        axis = input_axis(view, 0, x, figure.xlim)
        marks += references(view, scene, coloured, "x", x, axis)
        # Series often share their truth and their points.
        marks = list({(m.style, m.x.tobytes(), m.y.tobytes()): m for m in marks}.values())
        scene.panels.append(Panel(facet.title, axis, y, marks))
    drawn = [words for words in _LAYERS.values() if words in scene.legend]
    scene.description = f"{heading(listing(drawn or ['fits']))} against the input."
    return scene


def _compared(view: View, scene: Scene, figure: FitsFigure, cell: Cell) -> list[Mark]:
    """Return the fit of the cell that differs only by `compare`, and the moves of its training points."""
    if not figure.compare:
        return []
    where = {name: [cell[name]] for name in view.results.settings}
    where |= {name: [value] for name, value in figure.compare.items()}
    others = view.results.having("curves", view.results.select(where))
    if not others:
        return []
    name, curves = view.results.tables.inputs[0], view.results.rows("curves", others[0])
    line = Mark("strokes", floats(curves[name]), floats(curves["fit_0"]), Style(GREY, dash="dash", width=1.1))
    marks = [scene.keyed(f"Fit for {view.title(others[0], list(figure.compare))}", line)]
    scene.data.append(record(view, others[0], "compared", curves, ["fit_0"]))
    before, after = (points_of(view, each, "train", _MAX_POINTS) for each in (others[0], cell))
    if np.array_equal(before[name], after[name]):
        moved = ~np.isclose(before["y"], after["y"])
        if moved.sum() <= _MOST_MOVES:
            x, ends = floats(before[name])[moved], np.column_stack([before["y"], after["y"]])[moved]
            move = Mark("strokes", joined(np.column_stack([x, x])), joined(ends), Style("#CC3311", width=1.6))
            marks.append(scene.keyed("Move of a point", move))
    return marks


def _layers(view: View, scene: Scene, figure: FitsFigure, cell: Cell, colour: str) -> list[Mark]:
    curves = view.results.rows("curves", cell)
    name = view.results.tables.inputs[0]
    singles = [str(column) for column in curves if str(column).startswith("fit_")]
    show = figure.show or (
        ("fits", "average", "truth", "train") if len(singles) > 1 else ("fit", "truth", "train", "test")
    )
    x, truth, average = (floats(curves[column]) for column in (name, "truth", "average"))
    bundle = floats(curves[singles]).T
    spread = np.sqrt(np.maximum(floats(curves["variance"]), 0))
    # Every second point is enough for a faint line, and halves the file.
    coarse = thinned(range(len(x)), 101)
    faint = Style(colour, 0.35, width=0.6)
    layers: dict[Layer, Mark] = {
        "band": replace(band(x, average - spread, average + spread, Style(colour, 0.2)), pull="loose"),
        "residual": band(x, truth, average, Style(METRIC_STYLES["bias2"].colour, 0.35)),
        "fits": Mark("strokes", joined([x[coarse]] * len(bundle)), joined(bundle[:, coarse]), faint),
        "average": Mark("line", x, average, Style(colour, width=2.2)),
        "fit": Mark("line", x, bundle[0], Style(colour, width=1.1 if "average" in show else 1.6)),
        "truth": Mark("line", x, truth, Style(INK, dash="longdash", width=1.2), "firm"),
    }
    scene.data.append(record(view, cell, "curve", curves, _columns(show, singles)))
    for split, style in _POINTS.items():
        if split in show:
            points = points_of(view, cell, split, _MAX_POINTS)
            style = replace(style, size=2, opacity=0.6) if len(points) > 100 else style
            layers[split] = Mark("dots", floats(points[name]), floats(points["y"]), style, "firm")
            scene.data.append(record(view, cell, split, points, ["y"]))
    if not cell["reliable"] and {"average", "band"} & set(show):
        scene.notes.append(_WILD_NOTE)
    drawn = {layer: mark for layer, mark in layers.items() if layer in show and np.isfinite(mark.y).any()}
    one_colour = len(view.values["learner"]) == 1 and len(view.values[figure.hue or "learner"]) == 1
    for layer, mark in drawn.items():
        neutral = mark.style.colour == colour and not one_colour
        scene.key(_LAYERS[layer], mark.shape, replace(mark.style, colour=GREY) if neutral else mark.style)
    seen = bundle[:1] if "fit" in show and "fits" not in show else bundle
    return [*drawn.values(), *_room_for(seen, [mark for mark in drawn.values() if mark.pull == "firm"])]


def _columns(show: Sequence[Layer], singles: Sequence[str]) -> list[str]:
    """Return the columns of the curves table that some layers draw."""
    needs = {
        "fits": singles,
        "fit": singles[:1],
        "band": ["average", "variance"],
        "residual": ["truth", "average"],
    }
    drawn = (needs.get(layer, [layer]) for layer in show if layer not in _POINTS)
    return list(dict.fromkeys(name for names in drawn for name in names))


def _room_for(bundle: Floats, data: Sequence[Mark]) -> list[Mark]:
    """Return an invisible mark that widens the axis for most fits, by at most half the data's range."""
    fitted = bundle[np.isfinite(bundle)]
    if not len(fitted):
        return []
    ends = np.quantile(fitted, [0.005, 0.995])
    values = np.concatenate([[], *(mark.y[np.isfinite(mark.y)] for mark in data)])
    if len(values) and (reach := np.ptp(values) / 2):
        ends = np.clip(ends, values.min() - reach, values.max() + reach)
    return [Mark("line", ends * np.nan, ends, Style(size=0), "loose")]


def pointwise(view: View, figure: PointwiseFigure) -> Scene:
    """Return bias² and variance against the input."""
    scene = Scene("Bias² and variance at each value of the input.")
    y = Axis(view.error_words(), limits=figure.ylim, from_zero=True)
    for facet in view.facets(view.results.having("curves", view.cells)):
        cell = facet.cells[0]
        curves = view.results.rows("curves", cell)
        x = floats(curves[view.results.tables.inputs[0]])
        marks = []
        for part in ("bias2", "variance"):
            style, pull = replace(METRIC_STYLES[part], marker=None, width=1.8), cell["reliable"]
            if curves[part].notna().any():
                mark = Mark("line", x, floats(curves[part]), style, "firm" if pull else "loose")
                marks += [band(x, 0 * x, mark.y, wash(style)), scene.keyed(view.word(part), mark)]
        scene.panels.append(Panel(facet.title, input_axis(view, 0, x, figure.xlim), y, marks))
        scene.data.append(record(view, cell, "curve", curves, ["bias2", "variance"]))
        scene.notes += [] if cell["reliable"] else [_WILD_NOTE]
    return scene
