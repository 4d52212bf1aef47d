"""Metrics in colour over two settings."""

from dataclasses import replace

import numpy as np

from gengap.arrays import Floats
from gengap.figures.cells import MAX_PANELS, View, column, unreliable
from gengap.figures.look import UNRELIABLE, UNRELIABLE_NOTE, gradient, listing, number
from gengap.figures.marks import INK, Axis, ColourScale, Grid, Mark, Panel, Scene, Style, edges_around, floats
from gengap.figures.scales import ruler
from gengap.study.figures import HeatmapFigure


def heatmap(view: View, figure: HeatmapFigure) -> Scene:
    """Return a map for each metric and facet, all on one colour scale."""
    words = listing([view.word(name) for name in figure.value])
    scene = Scene(f"{words} over {view.word(figure.x)} and {view.word(figure.y)}.", aspect=0.9)
    # A baseline has no difference from itself, and so no map.
    cells = [
        cell
        for cell in view.cells
        if cell[figure.x] and cell[figure.y] and any(name in cell for name in figure.value)
    ]
    if not cells:
        return scene
    view.cells = cells
    scale = scene.colour_bar = _colour_scale(view, figure)
    low, high = (number(float(limit)) for limit in scale.limits)
    scene.notes.append(f"Colours run from {low} to {high}; values beyond take the end colours.")
    for title, group in view.facets(cells, [figure.x, figure.y], MAX_PANELS // len(figure.value)):
        x, x_edges = _tiled(view.setting_axis(figure.x, group), figure.xlim)
        y, y_edges = _tiled(view.setting_axis(figure.y, group), figure.ylim)
        across = [x.values.index(cell[figure.x]) for cell in group]
        up = [y.values.index(cell[figure.y]) for cell in group]
        centres = floats([(x.position(cell[figure.x]), y.position(cell[figure.y])) for cell in group])
        for name in figure.value:
            values = np.full((len(y.values), len(x.values)), np.nan)
            values[up, across] = column(group, name)
            marks = []
            if (doubtful := unreliable(group, name)).any():
                style = Style(INK, marker="circle", size=1.8 if len(group) > 100 else 4, hollow=True)
                marks.append(
                    scene.keyed(UNRELIABLE, Mark("dots", centres[doubtful, 0], centres[doubtful, 1], style))
                )
                scene.notes.append(UNRELIABLE_NOTE)
            heading = ": ".join(filter(None, [title, view.word(name)]))
            scene.panels.append(Panel(heading, x, y, marks, Grid(x_edges, y_edges, values, scale)))
        scene.data.append(view.record(group, figure.value))
    return scene


def _tiled(axis: Axis, limits: tuple[float, float] | None) -> tuple[Axis, Floats]:
    """Return an axis that its cells fill exactly, and their edges."""
    edges = edges_around(floats([axis.position(value) for value in axis.values]), axis.scale == "log")
    return replace(axis, limits=limits or (float(edges[0]), float(edges[-1]))), edges


def _colour_scale(view: View, figure: HeatmapFigure) -> ColourScale:
    """Return a scale that is white at zero if the values take both signs."""
    values = [(column(view.cells, name), unreliable(view.cells, name)) for name in figure.value]
    fitted = ruler(
        Axis("", limits=figure.limits), [v[~bad] for v, bad in values], [v[bad] for v, bad in values]
    )
    low, high = fitted.low, fitted.high
    if not figure.limits:
        inside = np.concatenate([v[(v >= low) & (v <= high)] for v, _ in values])
        low, high = (inside.min(), inside.max()) if len(np.unique(inside.round(12))) > 1 else (low, high)
        low, high = (-max(-low, high), max(-low, high)) if low < 0 < high else (low, high)
    centred = np.isclose(low, -high) or (figure.value == ("share_worse",) and np.isclose(low + high, 1))
    return ColourScale(gradient("RdBu_r" if centred else "viridis"), (float(low), float(high)))
