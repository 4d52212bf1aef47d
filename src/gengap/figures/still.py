"""A scene as a matplotlib figure, drawn with seaborn and without pyplot."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib.style
import numpy as np
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path

from gengap.figures.colours import mappable
from gengap.figures.layout import KEY_ROW, WIDTH, Layout, Place, lay_out
from gengap.figures.lettering import FONT, SIZE, SMALL, fitted, label_centres
from gengap.figures.marks import GREY, INK, NOTHING, Axis, Grid, Key, Mark, Scene, Style
from gengap.figures.scales import Ruler, confined, rulers
from gengap.figures.shapes import runs

_THEME: dict[Any, Any] = {
    **sns.axes_style("whitegrid", {"grid.color": "#E8E8E8", "axes.edgecolor": "#BBBBBB"}),
    "font.family": "sans-serif",
    "font.sans-serif": [FONT, "Helvetica", "Arial"],
    "font.size": SIZE,
    "axes.titlesize": SIZE,
    "axes.linewidth": 0.7,
    "grid.linewidth": 0.6,
    "legend.fontsize": SIZE,
    "legend.frameon": False,
    "legend.borderaxespad": 0.2,
    "legend.columnspacing": 1.2,
    "legend.handlelength": 2.6,
    "legend.handletextpad": 0.5,
    "text.parse_math": False,
    "path.simplify_threshold": 0.15,
    "svg.fonttype": "none",
    "svg.hashsalt": "gengap",
}
_DASHES = {
    "solid": "-",
    "dash": (0, (3, 1.6)),
    "dot": (0, (1, 1.4)),
    "dashdot": "-.",
    "longdash": (0, (6, 1.8)),
}
_MARKERS = {"circle": "o", "square": "s", "diamond": "D", "cross": "P", "x": "X"} | {
    f"triangle-{side}": code for side, code in {"up": "^", "down": "v", "left": "<", "right": ">"}.items()
}
# Above this many, dots are smaller as pixels than as shapes.
_MAX_VECTOR_DOTS = 150
_DPI = 170


class Still(Figure):
    """A matplotlib figure that shows itself in a notebook even where pyplot was never set up."""

    def svg(self) -> bytes:
        """Return the figure as SVG: the same bytes every time."""
        file = io.StringIO()
        with _theme():
            self.savefig(file, format="svg", dpi=_DPI, metadata={"Date": None, "Creator": None})
        # A hundredth of a point is finer than print.
        return re.sub(r'<path d="[^"]*"', _shortened, file.getvalue()).encode()

    def _repr_svg_(self) -> str:
        return self.svg().decode()


def _shortened(path: re.Match[str]) -> str:
    return re.sub(r"(?<=\.\d\d)\d+|(?<= )\s+", "", path[0])


@contextmanager
def _theme() -> Iterator[None]:
    """Set aside the user's matplotlib settings for a while."""
    with matplotlib.style.context(["default", _THEME]), warnings.catch_warnings():
        # Text stays text in the SVG, where the viewer's fonts supply what matplotlib's lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def still(scene: Scene) -> Still:
    """Return the scene drawn at the width of a page."""
    decided = rulers(scene.panels)
    marks = [confined(scene, panel.marks, decided[panel.x], decided[panel.y]) for panel in scene.panels]
    with _theme():
        layout = lay_out(scene, decided)
        figure = Still(figsize=(WIDTH / 72, layout.height / 72))
        for panel, place, drawn in zip(scene.panels, layout.places, marks, strict=True):
            axes = _add_axes(figure, layout, place.left, place.top, place.width, place.height)
            x, y = decided[panel.x], decided[panel.y]
            _draw_marks(axes, drawn)
            _draw_labels(axes, [mark for mark in drawn if mark.shape == "text"], place, x, y)
            if panel.grid:
                _draw_grid(axes, panel.grid)
            elif not drawn:
                axes.text(0.5, 0.5, NOTHING, transform=axes.transAxes, ha="center", color=GREY)
            _dress(axes, place, x, y)
        _draw_legend(figure, scene, layout)
        if scene.held:
            held = fitted(f"For {scene.held}", WIDTH - 20, 1, SMALL)
            figure.text(0.98, 4 / layout.height, held, ha="right", size=SMALL, color="#555555")
    return figure


def _add_axes(figure: Figure, layout: Layout, left: float, top: float, width: float, height: float) -> Axes:
    box = (left / WIDTH, 1 - (top + height) / layout.height, width / WIDTH, height / layout.height)
    # With labels in place, seaborn does not work out ticks that would only be replaced.
    return figure.add_axes(box, autoscale_on=False, xlabel=" ", ylabel=" ")


def _dress(axes: Axes, place: Place, x: Ruler, y: Ruler) -> None:
    for axis, side, ruler, name in ((axes.xaxis, place.x, x, "x"), (axes.yaxis, place.y, y, "y")):
        if ruler.log:
            axes.set(**{f"{name}scale": "log"})
        axis.minorticks_off()
        axis.set_tick_params(length=0, pad=3, labelsize=SMALL)
        axis.set_ticks(side.positions, side.ticks, rotation=90 if side.outward and name == "x" else 0)
        axis.set_label_text(side.label)
    axes.set(xlim=(x.low, x.high), ylim=(y.low, y.high))
    # Fixed positions spare matplotlib from measuring every tick label again.
    axes.xaxis.set_label_coords(0.5, -(place.x.depth + 7) / place.height)
    axes.yaxis.set_label_coords(-(place.y.depth + 7) / place.width, 0.5)
    axes.set_title(place.title, y=1, pad=4)


def _line_look(style: Style) -> dict[str, Any]:
    return {"color": style.colour, "alpha": style.opacity, "ls": _DASHES[style.dash], "lw": style.width}


def _dot_look(style: Style) -> dict[str, Any]:
    return {
        "marker": _MARKERS.get(style.marker or "", "none"),
        "markersize": style.size * (0.85 if style.marker in ("square", "diamond") else 1),
        "markerfacecolor": "white" if style.hollow else style.colour,
        "markeredgecolor": style.colour,
        "markeredgewidth": style.size / 5.5 if style.hollow else 0,
    }


def _draw_marks(axes: Axes, marks: Sequence[Mark]) -> None:
    _draw_lines(axes, [mark for mark in marks if mark.shape == "line"])
    dense = sum(len(mark.x) for mark in marks if mark.shape == "dots") > _MAX_VECTOR_DOTS
    for mark in marks:
        if mark.shape == "fill":
            corners = np.column_stack([mark.x, mark.y])
            path = Path.make_compound_path(*(Path(corners[run]) for run in runs(~np.isnan(mark.x))))
            axes.add_artist(
                PathPatch(path, color=mark.style.colour, alpha=mark.style.opacity, lw=0, zorder=1)
            )
        elif mark.shape == "strokes":
            axes.add_line(Line2D(mark.x, mark.y, zorder=1.5, **_line_look(mark.style)))
        elif mark.shape == "dots":
            axes.add_line(
                Line2D(
                    mark.x,
                    mark.y,
                    ls="none",
                    zorder=3,
                    rasterized=dense,
                    alpha=mark.style.opacity,
                    **_dot_look(mark.style),
                )
            )


def _draw_lines(axes: Axes, lines: Sequence[Mark]) -> None:
    """Draw a panel's series in one call. Each unbroken piece is a unit, or seaborn would bridge the gaps."""
    pieces = [(line, run) for line in lines for run in runs(~np.isnan(line.x + line.y))]
    if pieces:
        sns.lineplot(
            x=np.concatenate([line.x[run] for line, run in pieces]),
            y=np.concatenate([line.y[run] for line, run in pieces]),
            units=np.repeat(range(len(pieces)), [run.stop - run.start for _, run in pieces]),
            estimator=None,
            sort=False,
            legend=False,
            color=INK,
            ax=axes,
        )
        for artist, (line, _) in zip(axes.lines, pieces, strict=True):
            artist.set(**_line_look(line.style))


def _draw_labels(axes: Axes, marks: Sequence[Mark], place: Place, x: Ruler, y: Ruler) -> None:
    if not marks:
        return
    room = np.array([place.width, place.height])
    points = np.concatenate([np.column_stack([x.share(mark.x), y.share(mark.y)]) for mark in marks]) * room
    texts = [fitted(text, 70, 1, SMALL) for mark in marks for text in mark.texts]
    colours = [mark.style.colour for mark in marks for _ in mark.texts]
    for centre, text, colour in zip(label_centres(points, texts, room), texts, colours, strict=True):
        if centre is not None:
            across, up = centre / room
            ink = sns.set_hls_values(colour, l=0.32)
            axes.text(
                across, up, text, transform=axes.transAxes, ha="center", va="center", size=SMALL, color=ink
            )


def _draw_grid(axes: Axes, grid: Grid) -> None:
    colours = mappable(grid.scale).to_rgba(grid.values)
    axes.grid(False)
    if grid.picture:
        extent = (grid.x_edges[0], grid.x_edges[-1], grid.y_edges[0], grid.y_edges[-1])
        axes.imshow(colours, extent=extent, origin="lower", aspect="auto", interpolation="none")
    else:
        axes.pcolormesh(grid.x_edges, grid.y_edges, colours, rasterized=True)


def _key(key: Key) -> Line2D | Patch:
    shape, style = key.shape, key.style
    if shape == "fill":
        return Patch(color=style.colour, alpha=style.opacity, lw=0)
    line: dict[str, Any] = _line_look(style) | ({"ls": "none"} if shape == "dots" else {})
    return Line2D([], [], **line, **_dot_look(style))


def _draw_legend(figure: Figure, scene: Scene, layout: Layout) -> None:
    for index, row in enumerate(layout.legend):
        legend = figure.legend(
            [_key(key) for _, key in row],
            ["key"] * len(row),
            loc="upper center",
            bbox_to_anchor=(0.5, 1 - index * KEY_ROW / layout.height),
            ncols=len(row),
        )
        # Set afterwards, since some versions of matplotlib drop a label that starts with an underscore.
        for text, (label, _) in zip(legend.get_texts(), row, strict=True):
            text.set_text(label)
    if scene.colour_bar:
        axes = _add_axes(figure, layout, WIDTH / 4, layout.colour_bar_top, WIDTH / 2, 8)
        bar = figure.colorbar(mappable(scene.colour_bar), axes, orientation="horizontal", extend="both")
        positions, ticks = Ruler(Axis(""), scene.colour_bar.log, *scene.colour_bar.limits).ticks(5)
        bar.set_ticks(positions, labels=ticks, size=SMALL)
        bar.minorticks_off()
