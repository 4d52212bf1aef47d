"""Colours, line styles and the wording of numbers: the same in every figure."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import seaborn as sns
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize

from gengap.figures.marks import GREY, INK, ColourScale, Dash, Marker, Style

# seaborn's palette for colour-blind readers, with the colours that differ most first.
DISTINCT = tuple(sns.color_palette("colorblind").as_hex()[i] for i in (0, 1, 2, 4, 3, 9, 5, 7, 6, 8))
MARKERS: tuple[Marker, ...] = ("circle", "square", "diamond", "cross", "x")
DASHES: tuple[Dash, ...] = ("dot", "dashdot", "longdash", "dash")

# Training error is always dashed and new error always solid. The parts of new error take Paul Tol's muted colours.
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
_OTHER_COLOURS = ("#332288", "#DDAA33", "#117733", "#AA4499", "#66AADD")

UNRELIABLE = "Mean is unreliable"
UNRELIABLE_STYLE = Style(GREY, marker="circle", size=5.5, hollow=True)
UNRELIABLE_NOTE = "Marked means are unreliable, because rare wild fits dominate them or some fits failed."


def metric_styles(metrics: Sequence[str]) -> dict[str, Style]:
    """Return a distinct style for each of the metrics that share a figure."""
    others = [metric for metric in dict.fromkeys(metrics) if metric not in METRIC_STYLES]
    return METRIC_STYLES | {
        metric: Style(_OTHER_COLOURS[i % 5], dash=DASHES[i % 3], marker=MARKERS[(i + 2) % 5])
        for i, metric in enumerate(others)
    }


def reference_style(index: int, colour: str = GREY) -> Style:
    """Return the style of a figure's index-th reference line."""
    return Style(colour, dash=DASHES[index % len(DASHES)], width=1.2)


def wash(style: Style, opacity: float = 0.18) -> Style:
    """Return the style of an area that belongs to a line."""
    return replace(style, opacity=opacity, marker=None)


@cache
def gradient(name: str, count: int = 17, end: float = 1.0) -> tuple[str, ...]:
    """Return evenly spaced colours from the start of a colour map to the share `end` of it."""
    colours = sns.color_palette(name, as_cmap=True)(np.linspace(0, end, count))
    return tuple(sns.color_palette(colours[:, :3].tolist()).as_hex())


def number(value: float, digits: int = 3) -> str:
    """Return a number for people: whole ones in full up to a million, others to a few digits."""
    if value.is_integer() and abs(value) < 1e6:
        text = f"{int(value):,}" if abs(value) >= 1e4 else str(int(value))
    else:
        text = f"{float(f'{value:.{digits}g}'):.{max(digits, 6)}g}"
    mantissa, _, exponent = text.partition("e")
    return (f"{mantissa}e{int(exponent)}" if exponent else text).replace("-", "−")


def numeric(value: str) -> float:
    """Return a setting's value as a number, or NaN if it is none."""
    try:
        return float(value)
    except ValueError:
        return np.nan


def shown(value: str) -> str:
    """Return a setting's value for people."""
    return number(numeric(value), 5) if np.isfinite(numeric(value)) else value


def listing(words: Sequence[str]) -> str:
    """Return `a, b and c`."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def pale(colour: str) -> str:
    """Return a tint on which dots of the colour stand out."""
    return str(sns.light_palette(colour, 6).as_hex()[1])


def mappable(scale: ColourScale) -> ScalarMappable:
    """Return what turns values into the scale's colours; grey where unknown."""
    colours = LinearSegmentedColormap.from_list("", scale.colours).with_extremes(bad="#CCCCCC")
    return ScalarMappable(Normalize(*scale.limits), colours)
