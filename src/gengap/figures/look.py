"""The styles of lines and markers: the same in every figure."""

from collections.abc import Sequence
from dataclasses import replace

from gengap.figures.marks import GREY, INK, Dash, Marker, Style

MARKERS: tuple[Marker, ...] = ("circle", "square", "diamond", "cross", "x")
DASHES: tuple[Dash, ...] = ("dot", "dashdot", "longdash", "dash")

# Training error is dashed and new error solid. The parts of new error take Paul Tol's muted colours.
METRIC_STYLES = {
    "e_train": Style("#4477AA", dash="dash", marker="square"),
    "e_new": Style(INK, marker="circle"),
    "e_new_median": Style("#882255", dash="dot", marker="diamond"),
    "gap": Style("#999933", dash="dashdot", marker="cross"),
    "noise": Style("#AAAAAA", dash="dot", marker="x"),
    "bias2": Style("#CC6677", dash="dashdot", marker="diamond"),
    "bias2_plus_noise": Style("#CC6677", dash="dashdot", marker="diamond"),
    "variance": Style("#44AA99", dash="longdash", marker="cross"),
}
_OTHER_DASHES: tuple[Dash, ...] = ("longdash", "dashdot", "dot")
_OTHER_COLOURS = ("#332288", "#DDAA33", "#117733", "#AA4499", "#66AADD")
SHADES = ("#DDCC77", "#88CCEE", "#CC6677")

UNRELIABLE = "Mean is unreliable"
UNRELIABLE_STYLE = Style(GREY, marker="circle", size=5.5, hollow=True)
UNRELIABLE_NOTE = "Marked means are unreliable, because rare wild fits dominate them or some fits failed."


def metric_styles(metrics: Sequence[str]) -> dict[str, Style]:
    """Return a distinct style for each of the metrics that share a figure."""
    others = [metric for metric in dict.fromkeys(metrics) if metric not in METRIC_STYLES]
    return METRIC_STYLES | {
        metric: Style(_OTHER_COLOURS[i % 5], dash=_OTHER_DASHES[i % 3], marker=MARKERS[(i + 2) % 5])
        for i, metric in enumerate(others)
    }


def reference_style(index: int, colour: str = GREY) -> Style:
    """Return the style of a figure's index-th reference line."""
    return Style(colour, dash=DASHES[index % len(DASHES)], width=1.2)


def wash(style: Style, opacity: float = 0.18) -> Style:
    """Return the style of an area that belongs to a line."""
    return replace(style, opacity=opacity, marker=None)
