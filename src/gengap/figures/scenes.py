"""From a figure of any kind to its scene."""

from collections.abc import Callable
from typing import Any

from gengap.figures import along, curves, heatmap, spread
from gengap.figures.cells import Results, View
from gengap.figures.marks import Axis, Panel, Scene
from gengap.study.figures import Figure

_KINDS: dict[str, Callable[[View, Any], Scene]] = {
    "metrics": along.metrics,
    "stack": along.stack,
    "fits": curves.fits,
    "pointwise": curves.pointwise,
    "regions": curves.regions,
    "distribution": spread.distribution,
    "scatter": spread.scatter,
    "heatmap": heatmap.heatmap,
}


def scene_of(figure: Figure, results: Results) -> Scene:
    """Return what a figure shows. It has a panel even if no cell has anything to draw."""
    view = View(figure, results)
    scene = _KINDS[figure.kind](view, figure)
    scene.panels = scene.panels or [Panel("", Axis(""), Axis(""), [])]
    scene.notes = list(dict.fromkeys(scene.notes + view.notes))
    pinned = [name for name, values in figure.where.items() if len(values) == 1]
    if held := [(name, cell) for name in pinned for cell in view.cells if cell[name]]:
        settings = {name: view.title(cell, [name]) for name, cell in held}
        scene.description += f" For {', '.join(settings.values())}."
    return scene
