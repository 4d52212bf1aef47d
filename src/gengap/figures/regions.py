"""One fit's predictions over two inputs."""

import numpy as np
import pandas as pd

from gengap.figures.cells import Cell
from gengap.figures.colours import DISTINCT, gradient, pale
from gengap.figures.look import MARKERS
from gengap.figures.marks import ColourScale, Grid, Mark, Panel, Scene, Style, floats
from gengap.figures.samples import TRAINING_POINTS, input_axis, points_of, record
from gengap.figures.shapes import edges_around
from gengap.figures.view import View
from gengap.study.figures import RegionsFigure

_MAX_TRAINING_POINTS = 1000
_MAX_TEST_POINTS = 2000


def regions(view: View, figure: RegionsFigure) -> Scene:
    """Return what one fit predicts over two inputs, with its training points and its mistakes."""
    scene = Scene("What one fit predicts over the two inputs, with its training points.", aspect=1.0)
    for facet in view.facets(view.results.having("curves", view.cells), limit=6):
        cell = facet.cells[0]
        first, second = view.results.tables.inputs
        curves = view.results.rows("curves", cell).sort_values([second, first])
        x, y = np.unique(floats(curves[first])), np.unique(floats(curves[second]))
        curves = curves.drop_duplicates([first, second])
        predicted = floats(curves["fit_0"]).reshape(len(y), len(x))
        train = points_of(view, cell, "train", _MAX_TRAINING_POINTS)
        scale, marks = (_classes if view.results.has_classes else _amounts)(view, scene, cell, train)
        axes = input_axis(view, 0, x, figure.xlim), input_axis(view, 1, y, figure.ylim)
        grid = Grid(edges_around(x), edges_around(y), predicted, scale, picture=True)
        scene.panels.append(Panel(facet.title, *axes, marks, grid))
        # Along each row of the grid, a prediction holds until the next one listed.
        changes = np.diff(predicted, axis=1, prepend=np.nan).ravel() != 0
        scene.data.append(record(view, cell, "region from here rightwards", curves[changes], ["fit_0"]))
        scene.data.append(record(view, cell, "train", train, ["y"]))
    return scene


def _dots(view: View, points: pd.DataFrame, style: Style) -> Mark:
    first, second = view.results.tables.inputs
    return Mark("dots", floats(points[first]), floats(points[second]), style)


def _amounts(view: View, scene: Scene, cell: Cell, train: pd.DataFrame) -> tuple[ColourScale, list[Mark]]:
    """Return one colour scale for all panels, and dots for the training points."""
    outputs = floats(view.results.tables.points["y"])
    low, high = float(outputs.min()), float(outputs.max())
    scene.colour_bar = ColourScale(gradient("viridis"), (low, high) if low < high else (low - 1, high + 1))
    dots = _dots(view, train, Style(marker="circle", size=3, hollow=True))
    return scene.colour_bar, [scene.keyed(TRAINING_POINTS, dots)]


def _classes(view: View, scene: Scene, cell: Cell, train: pd.DataFrame) -> tuple[ColourScale, list[Mark]]:
    """Return pale colours for the class codes, and dots for training points and misclassified ones."""
    codes = range(max(2, int(view.results.tables.points["y"].max()) + 1))
    colours = [DISTINCT[code % len(DISTINCT)] for code in codes]
    marks = []
    for code in codes:
        dots = _dots(
            view, train[train["y"] == code], Style(colours[code], marker=MARKERS[code % 4], size=2.8)
        )
        marks.append(scene.keyed(view.renamed(f"Class {code}"), dots))
    test = points_of(view, cell, "test", _MAX_TEST_POINTS)
    if len(wrong := test[test["y"] != test["prediction"]]):
        dots = _dots(view, wrong, Style("#000000", marker="circle", size=2))
        marks.append(scene.keyed("Misclassified test point", dots))
        scene.data.append(record(view, cell, "misclassified", wrong, ["y"]))
    return ColourScale(tuple(map(pale, colours)), (0, codes[-1])), marks
