"""Metrics in colour over two settings."""

from dataclasses import replace

import numpy as np
import pandas as pd

from gengap.arrays import Floats
from gengap.figures.cells import Cell, column, distinct, known, unreliable
from gengap.figures.colours import gradient
from gengap.figures.look import UNRELIABLE, UNRELIABLE_NOTE
from gengap.figures.marks import INK, Axis, ColourScale, Grid, Mark, Panel, Scene, Style
from gengap.figures.scales import ruler
from gengap.figures.shapes import edges_around
from gengap.figures.view import MAX_PANELS, View
from gengap.figures.words import heading, listing, number
from gengap.study.figures import HeatmapFigure


def heatmap(view: View, figure: HeatmapFigure) -> Scene:
    """Return a map for each metric and facet, all on one colour scale."""
    words = heading(listing([view.word(name) for name in figure.value]))
    scene = Scene(f"{words} over {view.noun(figure.x)} and {view.noun(figure.y)}.", aspect=0.9)
    # A baseline has no difference from itself, and so no map.
    cells = known([cell for cell in view.cells if cell[figure.x] and cell[figure.y]], *figure.value)
    if not cells:
        return scene
    alike = [name for name in view.free() if len(distinct(cells, name)) < 2]
    scale = scene.colour_bar = _colour_scale(cells, figure)
    low, high = (number(limit) for limit in scale.limits)
    for group in view.facets(cells, [figure.x, figure.y, *alike], MAX_PANELS // len(figure.value)):
        x, x_edges = _tiled(view.setting_axis(figure.x, group.cells), figure.xlim)
        y, y_edges = _tiled(view.setting_axis(figure.y, group.cells), figure.ylim)
        across = pd.Index(x.values).get_indexer(pd.Index([cell[figure.x] for cell in group.cells]))
        up = pd.Index(y.values).get_indexer(pd.Index([cell[figure.y] for cell in group.cells]))
        for name in figure.value:
            values = np.full((len(y.values), len(x.values)), np.nan)
            values[up, across] = column(group.cells, name)
            if ((values < scale.limits[0]) | (values > scale.limits[1])).any():
                scene.notes.append(f"Colours run from {low} to {high}; values beyond take the end colours.")
            marks = []
            if (doubtful := unreliable(group.cells, name)).any():
                size = float(np.clip(45 / max(values.shape), 1.2, 4))
                style = Style(INK, marker="circle", size=size, hollow=True)
                marks.append(Mark("dots", x.positions[across[doubtful]], y.positions[up[doubtful]], style))
                scene.warn(UNRELIABLE, replace(style, size=4))
                scene.notes.append(UNRELIABLE_NOTE)
            title = ": ".join(filter(None, [group.title, heading(view.word(name))]))
            grid = Grid(x_edges, y_edges, values.clip(*scale.limits), scale)
            scene.panels.append(Panel(title, x, y, marks, grid))
        scene.data.append(view.record(group.cells, figure.value))
    return scene


def _tiled(axis: Axis, limits: tuple[float, float] | None) -> tuple[Axis, Floats]:
    """Return an axis that its cells fill exactly, and their edges."""
    edges = edges_around(axis.positions, axis.scale == "log")
    return replace(axis, limits=limits or (float(edges[0]), float(edges[-1]))), edges


def _colour_scale(cells: list[Cell], figure: HeatmapFigure) -> ColourScale:
    """Return a scale that is white at zero if the values take both signs."""
    values = [(column(cells, name), unreliable(cells, name)) for name in figure.value]
    firm, loose = [v[~bad] for v, bad in values], [v[bad] for v, bad in values]
    fitted = ruler(Axis("", "auto", figure.limits), firm, loose)
    low, high = fitted.low, fitted.high
    if not figure.limits:
        inside = np.concatenate([v[(v >= low) & (v <= high)] for v, _ in values])
        low, high = (inside.min(), inside.max()) if len(np.unique(inside.round(12))) > 1 else (low, high)
        low, high = (-max(-low, high), max(-low, high)) if low < 0 < high else (low, high)
    centred = np.isclose(low, -high, atol=0) or (
        figure.value == ("share_worse",) and np.isclose(low + high, 1)
    )
    return ColourScale(gradient("RdBu_r" if centred else "viridis"), (float(low), float(high)), fitted.log)
