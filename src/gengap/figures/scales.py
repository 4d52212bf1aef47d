"""Ranges and ticks for axes, chosen so that no wild value can flatten the rest."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from matplotlib.ticker import MaxNLocator

from gengap.arrays import Floats
from gengap.figures.cells import thinned
from gengap.figures.marks import GREY, Axis, Mark, Marker, Panel, Scene, Style, floats
from gengap.figures.words import number

OFF_SCALE = "Off the scale"
# How many typical sizes (or, on a log axis, half as many decades) a firm value may lie from its series.
_FENCE = 8.0
# Errors below this are rounding: an interpolator's 1e-30 is a zero.
_ROUNDING = 1e-13


@dataclass(frozen=True)
class Ruler:
    """An axis with its range decided."""

    axis: Axis
    log: bool
    low: float
    high: float

    def share(self, values: Floats) -> Floats:
        """Return how far along the axis values lie: 0 at its start and 1 at its end."""
        if not self.log:
            return (values - self.low) / (self.high - self.low)
        return floats(np.log(np.maximum(values, 1e-300) / self.low) / np.log(self.high / self.low))

    def at(self, share: float) -> float:
        """Return the value that lies a share of the way along the axis."""
        if self.log:
            return float(self.low * (self.high / self.low) ** share)
        return self.low + share * (self.high - self.low)

    def ticks(self, most: int) -> tuple[list[float], list[str]]:
        """Return the positions and labels of about `most` ticks; of up to 30 for categories."""
        if self.axis.categories:
            kept = thinned(range(len(self.axis.categories)), 30)
            return [float(i) for i in kept], [self.axis.categories[i] for i in kept]
        values = floats([float(value) for value in self.axis.values])
        if not (1 < len(values) <= most + 2 and np.diff(self.share(values)).min() > 0.75 / most):
            whole = len(values) > 0 and bool((values == values.round()).all())
            values = self._round_values(most, whole)
        values = values[np.abs(self.share(values) - 0.5) < 0.5001]
        return values.tolist(), [number(value, 8) for value in values.tolist()]

    def _round_values(self, most: int, whole: bool) -> Floats:
        if self.log and self.high > 8 * self.low:
            decades = np.arange(np.floor(np.log10(self.low)), np.log10(self.high) + 1e-9)
            span = np.log10(self.high / self.low)
            steps = [1, 2, 5] if 3 * span <= most + 1 else [1, 3] if 2 * span <= most + 1 else [1]
            return floats(np.outer(10.0 ** decades[decades % np.ceil(span / most) == 0], steps).ravel())
        locator = MaxNLocator(most, steps=[1, 2, 5, 10], integer=whole)
        values = floats(locator.tick_values(self.low, self.high))
        return np.where(np.abs(values) < 1e-9 * (self.high - self.low), 0.0, values)


def ruler(axis: Axis, firm: Sequence[Floats], loose: Sequence[Floats] = ()) -> Ruler:
    """Return an axis's range, given the series that set it and those that may stretch it."""
    firm, loose = _finite(firm), _finite(loose)
    if not firm:
        firm, loose = loose, []
    log = axis.scale == "log" or (axis.scale == "auto" and not axis.limits and needs_log(firm))
    if axis.limits:
        return Ruler(axis, log and axis.limits[0] > 0, *axis.limits)
    if axis.categories:
        return Ruler(axis, False, -0.5, len(axis.categories) - 0.5)
    if axis.values:
        ends = floats([float(axis.values[0]), float(axis.values[-1])])
        return _padded(axis, log, *(np.log10(ends) if log else ends))
    if log and (positive := _logarithms(firm)):
        return _padded(axis, True, *_extent(positive, _logarithms(loose), log=True))
    low, high = _extent(firm, loose, log=False) if firm else (0.0, 1.0)
    if axis.from_zero and all(values.min() >= 0 for values in firm):
        return replace(_padded(axis, False, 0, max(high, 0)), low=0.0)
    return _padded(axis, False, *((min(low, 0), max(high, 0)) if axis.from_zero else (low, high)))


def _finite(series: Iterable[Floats]) -> list[Floats]:
    return [kept for values in series if len(kept := values[np.abs(values) < 1e200])]


def _logarithms(series: Iterable[Floats]) -> list[Floats]:
    return _finite(np.log10(values[values > _ROUNDING]) for values in series)


def needs_log(series: Sequence[Floats]) -> bool:
    """Return whether values are positive, and most would lie flat on the floor of a linear axis."""
    values = np.concatenate([[], *series])
    if not len(values) or values.min() < -_ROUNDING or np.mean(values > _ROUNDING) < 0.7:
        return False
    return bool(values.max() > 25 * np.quantile(values, 0.6, method="lower"))


def _extent(firm: Sequence[Floats], loose: Sequence[Floats], log: bool) -> tuple[float, float]:
    """Return the least and greatest values that are not wild."""
    middles = [_middle(values, log) for values in firm]
    low, high = float(np.min(middles)), float(np.max(middles))
    size = max(high - low, 1.0) / 2 if log else max(high - low, abs(low), abs(high))
    reach = _FENCE * size if size > _ROUNDING else np.inf
    for series in (firm, loose):
        values = np.concatenate([[low, high], *series])
        values = values[(values >= low - reach) & (values <= high + reach)]
        low, high = float(values.min()), float(values.max())
        reach = 1.5 if log else max(high - low, abs(low), abs(high))
    return low, high


def _middle(values: Floats, log: bool) -> Floats:
    """Return a series' quartiles, but the median for an upper one that is itself wild."""
    low, median, high = np.sort(values)[
        [len(values) // 4, (len(values) - 1) // 2, (3 * len(values) - 3) // 4]
    ]
    explodes = not log and median > _ROUNDING and high > _FENCE**2 * median / 2
    return floats([low, median if explodes else high])


def _padded(axis: Axis, log: bool, low: float, high: float) -> Ruler:
    flat = high - low <= max(1e-6 * abs(high), _ROUNDING)
    margin = (0.1 * abs(high) if abs(high) > _ROUNDING else 1.0) if flat else 0.05 * (high - low)
    low, high = float(low - margin), float(high + margin)
    return Ruler(axis, True, 10**low, 10**high) if log else Ruler(axis, False, low, high)


def rulers(panels: Iterable[Panel]) -> dict[Axis, Ruler]:
    """Return the range of each axis, from all the panels that use it."""
    pulls: dict[Axis, dict[str, list[Floats]]] = defaultdict(lambda: {"firm": [], "loose": [], "none": []})
    for panel in panels:
        along_x, along_y = pulls[panel.x], pulls[panel.y]
        for mark in panel.marks:
            along_x[mark.pull].append(mark.x)
            along_y[mark.pull].append(mark.y)
    return {axis: ruler(axis, series["firm"], series["loose"]) for axis, series in pulls.items()}


def confined(scene: Scene, marks: Iterable[Mark], x: Ruler, y: Ruler) -> list[Mark]:
    """Return marks with finite coordinates near the panel, and a pointer at the edge for each dot past it."""
    result = []
    for mark in marks:
        if mark.shape == "dots" and mark.pull != "none":
            result += _pointers(scene, mark, x, y)
        if not mark.style.size:
            continue
        # Far enough out that a line which leaves the panel keeps its direction.
        near_x, near_y = np.clip(mark.x, x.at(-1), x.at(2)), np.clip(mark.y, y.at(-5), y.at(6))
        if not np.isnan(near_x + near_y).all():
            result.append(replace(mark, x=near_x, y=near_y))
    return result


def _pointers(scene: Scene, mark: Mark, x: Ruler, y: Ruler) -> list[Mark]:
    height, across = y.share(mark.y), x.share(mark.x)
    # A dot that is out sideways along a setting was left out on purpose, by `xlim`.
    sideways = (np.abs(across - 0.5) > 0.5) & (x.axis.setting is None) & ~np.isnan(height)
    level = np.abs(height - 0.5) <= 0.5
    sides: dict[Marker, object] = {
        "triangle-up": height > 1,
        "triangle-down": height < 0,
        "triangle-right": sideways & level & (across > 1),
        "triangle-left": sideways & level & (across < 0),
    }
    edge_x = np.where(sideways, np.clip(mark.x, x.at(0.02), x.at(0.98)), mark.x)
    edge_y = np.clip(mark.y, y.at(0.025), y.at(0.975))
    pointers = []
    for marker, outside in sides.items():
        if (chosen := np.asarray(outside)).any():
            style = replace(mark.style, marker=marker, size=6)
            scene.warn(OFF_SCALE, Style(GREY, marker=marker, size=6))
            pointers.append(Mark("dots", edge_x[chosen], edge_y[chosen], style))
    return pointers
