"""A scene's panels and legend as compact JSON for plotly.js."""

import base64
import html
import io
import json
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from matplotlib.image import imsave

from gengap.arrays import Floats
from gengap.figures.colours import mappable
from gengap.figures.marks import NOTHING, Axis, Grid, Mark, Panel, Scene, Style
from gengap.figures.scales import Ruler, confined
from gengap.figures.words import number

Json: TypeAlias = dict[str, Any]
_PIXELS_PER_POINT = 1.4


class Pool:
    """Holds each distinct value once. `{"@": i}` stands for the i-th."""

    def __init__(self) -> None:
        self.values: list[object] = []
        self._index: dict[str, int] = {}

    def share(self, value: object) -> Json:
        """Return a reference to the value."""
        index = self._index.setdefault(json.dumps(value), len(self.values))
        if index == len(self.values):
            self.values.append(value)
        return {"@": index}


def legend(scene: Scene) -> Json:
    """Return the legend's entries and the colour bar, which the page sets as ordinary text."""
    keys = [{"label": label, "shape": key.shape, **vars(key.style)} for label, key in scene.ranked_keys()]
    bar = scene.colour_bar
    return {
        "keys": keys,
        "bar": bar and {"colours": bar.colours, "ends": [number(end) for end in bar.limits], "log": bar.log},
    }


def chart(scene: Scene, panel: Panel, rulers: Mapping[Axis, Ruler], pool: Pool) -> Json:
    """Return a panel's title, and its traces and layout as plotly takes them."""
    x, y = rulers[panel.x], rulers[panel.y]
    order = ("fill", "strokes", "line", "dots", "text")
    marks = sorted(confined(scene, panel.marks, x, y), key=lambda mark: order.index(mark.shape))
    traces = [trace(mark, x, y, pool) for mark in marks]
    layout: Json = {"xaxis": pool.share(_axis(x)), "yaxis": pool.share(_axis(y))}
    if panel.grid and panel.grid.picture:
        layout["images"] = [_picture(panel.grid)]
        layout["template"] = {"layout": {name: {"showgrid": False} for name in ("xaxis", "yaxis")}}
    elif panel.grid:
        traces.insert(0, pool.share(_heatmap(panel.grid)))
    title = panel.title if traces or panel.grid else f"{panel.title} {NOTHING}".strip()
    return {
        "title": title,
        "traces": traces,
        "layout": pool.share(layout),
        "square": bool(panel.grid and panel.grid.picture),
    }


def trace(mark: Mark, x: Ruler, y: Ruler, pool: Pool) -> Json:
    """Return a reference to a mark's trace."""
    points = {"x": pool.share(_rounded(mark.x, x)), "y": pool.share(_rounded(mark.y, y))}
    texts = {"text": [_plain(text) for text in mark.texts]} if mark.texts else {}
    return pool.share({**points, **texts, "look": pool.share(_look(mark.shape, mark.style))})


def _look(shape: str, style: Style) -> Json:
    colour, scale = style.colour, _PIXELS_PER_POINT
    outline = {"color": colour, "width": 1 if style.hollow else 0}
    marker = {"symbol": style.marker, "size": round(style.size * scale, 1), "line": outline}
    line = {
        "mode": "lines",
        "line": {"color": colour, "dash": style.dash, "width": round(style.width * scale, 1)},
    }
    looks: dict[str, Json] = {
        "fill": {"mode": "none", "fill": "toself", "fillcolor": colour},
        "dots": {"mode": "markers", "marker": marker | {"color": "white" if style.hollow else colour}},
        "text": {"mode": "text", "textposition": "top right", "textfont": {"color": colour}},
    }
    return looks.get(shape, line) | {"opacity": style.opacity, "hoverinfo": "skip"}


def _plain(text: str) -> str:
    """Keep plotly from reading tags in a user's text."""
    return html.escape(text, quote=False)


def _rounded(values: Floats, ruler: Ruler) -> list[float | None]:
    """Round to about a pixel."""
    if ruler.log and ruler.high > 10 * ruler.low:
        values = np.array([float(f"{value:.3g}") for value in values])
    else:
        values = values.round(int(np.ceil(2.6 - np.log10(ruler.high - ruler.low))))
    return _listed(values)


def _listed(values: Floats) -> list[float | None]:
    return [None if value != value else value for value in values.tolist()]


def _axis(ruler: Ruler) -> Json:
    positions, labels = ruler.ticks(6)
    ends = [ruler.low, ruler.high]
    return {
        "title": {"text": _plain(ruler.axis.label), "standoff": 6},
        "type": "log" if ruler.log else "linear",
        "range": np.log10(ends).tolist() if ruler.log else ends,
        "tickvals": positions,
        "ticktext": [_plain(label) for label in labels],
    }


def _picture(grid: Grid) -> Json:
    file = io.BytesIO()
    pixels = mappable(grid.scale).to_rgba(grid.values)
    imsave(file, pixels, format="png", origin="lower", metadata={"Software": ""})
    source = f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
    box = {
        "x": grid.x_edges[0],
        "y": grid.y_edges[-1],
        "sizex": np.ptp(grid.x_edges),
        "sizey": np.ptp(grid.y_edges),
    }
    return {"source": source, "xref": "x", "yref": "y", "sizing": "stretch", "layer": "below", **box}


def _heatmap(grid: Grid) -> Json:
    shares = Ruler(Axis(""), grid.scale.log, *grid.scale.limits).share(grid.values)
    stops = np.linspace(0, 1, len(grid.scale.colours)).tolist()
    return {
        "x": grid.x_edges.tolist(),
        "y": grid.y_edges.tolist(),
        "z": [_listed(row) for row in shares.round(3)],
        "look": {"type": "heatmap", "zmin": 0, "zmax": 1, "showscale": False, "hoverinfo": "none"},
        "colorscale": list(zip(stops, grid.scale.colours, strict=True)),
    }
