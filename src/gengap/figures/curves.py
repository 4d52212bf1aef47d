"""Figures over the inputs: fitted curves, bias² and variance point by point, and decision regions."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from gengap.arrays import Floats
from gengap.figures.cells import Cell, View, distinct, thinned
from gengap.figures.look import DISTINCT, MARKERS, METRIC_STYLES, gradient, listing, pale, wash
from gengap.figures.marks import (
    GREY,
    INK,
    Axis,
    ColourScale,
    Grid,
    Mark,
    Panel,
    Scene,
    Style,
    band,
    edges_around,
    floats,
    joined,
)
from gengap.figures.series import references
from gengap.study.figures import FitsFigure, Layer, PointwiseFigure, RegionsFigure

_MAX_POINTS = {"train": 1000, "test": 2000}
_LAYERS: dict[Layer, str] = {
    "fits": "Single fits",
    "fit": "One fit",
    "average": "Average fit",
    "band": "Average ± 1 sd",
    "truth": "Truth",
    "residual": "Truth − average fit",
    "train": "Training points",
    "test": "Test points",
}
_WILD_NOTE = "Where new error is unreliable, so are the average fit and the variance."


def _drawable(view: View) -> list[Cell]:
    return [cell for cell in view.cells if view.results.has("curves", cell)]


def _input_axis(view: View, index: int, values: Floats, limits: tuple[float, float] | None) -> Axis:
    name = view.results.tables.inputs[index]
    return Axis(view.word(name), limits=limits or (float(values.min()), float(values.max())))


def _points(view: View, cell: Cell, split: str, limit: int | None = None) -> pd.DataFrame:
    points = view.results.rows("points", cell)
    points = points[points["split"].to_numpy() == split]
    limit = limit or _MAX_POINTS[split]
    if len(points) > limit:
        view.notes.append(f"{limit:,} of the {'training' if split == 'train' else split} points are used.")
        return points.take(thinned(range(len(points)), limit))
    return points


def _record(
    view: View, cell: Cell, layer: str, rows: pd.DataFrame, names: Sequence[str]
) -> dict[str, object]:
    columns = {name: rows[name].to_numpy() for name in (*view.results.tables.inputs, *names)}
    return {**view.identity(cell), "layer": layer, **columns}


def fits(view: View, figure: FitsFigure) -> Scene:
    """Return fitted curves with their average, the truth and the data."""
    hue = [figure.hue] if figure.hue and len(distinct(view.cells, figure.hue)) > 1 else []
    scene = Scene("")
    for title, cells in view.facets(_drawable(view), hue):
        marks: list[Mark] = []
        series = view.series(cells, hue)
        coloured = [(group, view.results.colour(hue, group[0])) for _, group in series]
        for (label, _), ((cell, *_), colour) in zip(series, coloured, strict=True):
            if hue:
                scene.legend.setdefault(label, ("line", Style(colour, width=3)))
            marks += _layers(view, scene, figure, cell, colour)
        x = floats(view.results.rows("curves", cells[0])[view.results.tables.inputs[0]])
        marks += references(view, scene, coloured, "x", x)
        # Series often share their truth and their points.
        marks = list({(m.style, m.x.tobytes(), m.y.tobytes()): m for m in marks}.values())
        y = Axis(view.word("y"), limits=figure.ylim)
        scene.panels.append(Panel(title, _input_axis(view, 0, x, figure.xlim), y, marks))
    drawn = [words.lower() for words in _LAYERS.values() if words in scene.legend]
    scene.description = f"{listing(drawn or ['fits']).capitalize()} against the input."
    return scene


def _layers(view: View, scene: Scene, figure: FitsFigure, cell: Cell, colour: str) -> list[Mark]:
    curves = view.results.rows("curves", cell)
    name = view.results.tables.inputs[0]
    known = curves.drop(columns="cell").dropna(axis="columns", how="all")
    singles = [str(column) for column in known if str(column).startswith("fit_")]
    x, truth, average = (floats(curves[column]) for column in (name, "truth", "average"))
    bundle = floats(known[singles]).T
    show = figure.show or (
        ("fits", "average", "truth", "train") if len(singles) > 1 else ("fit", "truth", "train", "test")
    )
    spread = np.sqrt(np.maximum(floats(curves["variance"]), 0))
    # Every second point is enough for a faint line, and halves the file.
    coarse = thinned(range(len(x)), 101)
    layers: dict[Layer, Mark] = {
        "band": replace(band(x, average - spread, average + spread, Style(colour, 0.2)), pull="loose"),
        "residual": band(x, truth, average, Style(METRIC_STYLES["bias2"].colour, 0.35)),
        "fits": Mark(
            "strokes",
            joined([x[coarse]] * len(bundle)),
            joined(bundle[:, coarse]),
            Style(colour, 0.35, width=0.6),
        ),
        "truth": Mark("line", x, truth, Style(INK, dash="longdash", width=1.3), "firm"),
        "average": Mark("line", x, average, Style(colour, width=2.2)),
        "fit": Mark(
            "line",
            x,
            bundle[0] if singles else x * np.nan,
            Style(colour, width=1.6 if "average" not in show else 1.1),
        ),
    }
    scene.data.append(_record(view, cell, "curve", curves, _columns(show, singles)))
    for split, style in (
        ("test", Style(GREY, marker="x", size=4)),
        ("train", Style(INK, marker="circle", size=3.5)),
    ):
        if split in show:
            points = _points(view, cell, split, 300)
            style = replace(style, size=2.2) if len(points) > 100 else style
            layers["train" if split == "train" else "test"] = Mark(
                "dots", floats(points[name]), floats(points["y"]), style, "firm"
            )
            scene.data.append(_record(view, cell, split, points, ["y"]))
    if not cell["reliable"] and {"average", "band"} & set(show):
        scene.notes.append(_WILD_NOTE)
    drawn = {layer: mark for layer, mark in layers.items() if layer in show and np.isfinite(mark.y).any()}
    one_colour = not figure.hue and len(distinct(view.cells, "learner")) == 1
    for layer, mark in drawn.items():
        neutral = mark.style.colour == colour and not one_colour
        scene.legend.setdefault(
            _LAYERS[layer], (mark.shape, replace(mark.style, colour=GREY) if neutral else mark.style)
        )
    return [*drawn.values(), *_room_for(bundle, [mark for mark in drawn.values() if mark.pull == "firm"])]


def _columns(show: Sequence[Layer], singles: Sequence[str]) -> list[str]:
    """Return the columns of the curves table that some layers draw."""
    needs = {
        "fits": singles,
        "fit": singles[:1],
        "band": ["average", "variance"],
        "residual": ["truth", "average"],
    }
    drawn = (needs.get(layer, [layer]) for layer in show if layer not in _MAX_POINTS)
    return list(dict.fromkeys(name for names in drawn for name in names))


def _room_for(bundle: Floats, data: Sequence[Mark]) -> list[Mark]:
    """Return an invisible mark that widens the axis for most of the fits, by at most half the data's range."""
    fitted = bundle[np.isfinite(bundle)]
    if not len(fitted):
        return []
    ends = np.quantile(fitted, [0.005, 0.995])
    values = np.concatenate([[], *(mark.y[np.isfinite(mark.y)] for mark in data)])
    if len(values) and (reach := np.ptp(values) / 2):
        ends = np.clip(ends, values.min() - reach, values.max() + reach)
    return [Mark("line", floats([np.nan, np.nan]), ends, Style(), "loose")]


def pointwise(view: View, figure: PointwiseFigure) -> Scene:
    """Return bias² and variance against the input."""
    scene = Scene("Bias² and variance at each value of the input.")
    y = Axis(view.error_words(), limits=figure.ylim, from_zero=True)
    for title, (cell, *_) in view.facets(_drawable(view)):
        curves = view.results.rows("curves", cell)
        x = floats(curves[view.results.tables.inputs[0]])
        marks = []
        for part in ("bias2", "variance"):
            style, pull = replace(METRIC_STYLES[part], marker=None, width=1.8), cell["reliable"]
            if curves[part].notna().any():
                mark = Mark("line", x, floats(curves[part]), style, "firm" if pull else "loose")
                marks += [band(x, 0 * x, mark.y, wash(style)), scene.keyed(view.word(part), mark)]
        scene.panels.append(Panel(title, _input_axis(view, 0, x, figure.xlim), y, marks))
        scene.data.append(_record(view, cell, "curve", curves, ["bias2", "variance"]))
        scene.notes += [] if cell["reliable"] else [_WILD_NOTE]
    return scene


def regions(view: View, figure: RegionsFigure) -> Scene:
    """Return what one fit predicts over two inputs, with its training points and its mistakes on test points."""
    scene = Scene("What one fit predicts over the two inputs, with its training points.", aspect=1.0)
    for title, (cell, *_) in view.facets(_drawable(view), limit=6):
        first, second = view.results.tables.inputs
        curves = view.results.rows("curves", cell).sort_values([second, first])
        x, y = np.unique(floats(curves[first])), np.unique(floats(curves[second]))
        predicted = floats(curves["fit_0"]).reshape(len(y), len(x))
        train = _points(view, cell, "train")
        if view.results.has_classes:
            scale, marks = _classes(view, scene, cell, train)
        else:
            outputs = floats(view.results.tables.points["y"])
            scale = scene.colour_bar = ColourScale(
                gradient("viridis"), (outputs.min(), outputs.max() + 1e-12)
            )
            dots = Mark(
                "dots",
                floats(train[first]),
                floats(train[second]),
                Style(marker="circle", size=3, hollow=True),
            )
            marks = [scene.keyed(_LAYERS["train"], dots)]
        axes = _input_axis(view, 0, x, figure.xlim), _input_axis(view, 1, y, figure.ylim)
        grid = Grid(edges_around(x), edges_around(y), predicted, scale, picture=True)
        scene.panels.append(Panel(title, *axes, marks, grid))
        # Along each row of the grid, a prediction holds until the next one listed.
        changes = np.diff(predicted, axis=1, prepend=np.nan).ravel() != 0
        scene.data.append(_record(view, cell, "region from here rightwards", curves[changes], ["fit_0"]))
        scene.data.append(_record(view, cell, "train", train, ["y"]))
    return scene


def _classes(view: View, scene: Scene, cell: Cell, train: pd.DataFrame) -> tuple[ColourScale, list[Mark]]:
    """Return pale colours for the class codes, and dots for the training points and the misclassified ones."""
    first, second = view.results.tables.inputs
    codes = range(max(2, int(view.results.tables.points["y"].max()) + 1))
    colours = [DISTINCT[code % len(DISTINCT)] for code in codes]
    x, y, labels = floats(train[first]), floats(train[second]), floats(train["y"])
    marks = []
    for code in codes:
        style = Style(colours[code], marker=MARKERS[code % 4], size=3)
        marks.append(scene.keyed(f"Class {code}", Mark("dots", x[labels == code], y[labels == code], style)))
    test = _points(view, cell, "test")
    if len(wrong := test[test["y"] != test["prediction"]]):
        dots = Mark(
            "dots", floats(wrong[first]), floats(wrong[second]), Style("#000000", marker="circle", size=2.2)
        )
        marks.append(scene.keyed("Misclassified test point", dots))
        scene.data.append(_record(view, cell, "misclassified", wrong, ["y"]))
    return ColourScale(tuple(map(pale, colours)), (0, codes[-1])), marks
