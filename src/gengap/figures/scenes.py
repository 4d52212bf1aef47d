"""From a figure of any kind to its scene."""

from collections.abc import Callable
from typing import Any

from gengap.figures import along, curves, heatmap, regions, spread
from gengap.figures.cells import Results, column
from gengap.figures.marks import Axis, Panel, Scene
from gengap.figures.view import View
from gengap.study.figures import Figure

_KINDS: dict[str, Callable[[View, Any], Scene]] = {
    "metrics": along.metrics,
    "stack": along.stack,
    "fits": curves.fits,
    "pointwise": curves.pointwise,
    "regions": regions.regions,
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
    named = {part for panel in scene.panels for part in panel.title.split(", ")}
    scene.held = ", ".join(words for words in view.held() if words not in named)
    if lost := int((column(view.cells, "failed") >= column(view.cells, "replicates")).sum()):
        scene.notes.append(
            f"All fits failed in {lost:,} of the {len(view.cells):,} cells, which are left blank."
        )
    return scene
