"""Bands, boxes and rules as marks."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from gengap.arrays import Floats
from gengap.figures.marks import EDGES, Mark, Style, floats


def joined(pieces: Iterable[ArrayLike]) -> Floats:
    """Return pieces end to end, each followed by NaN."""
    return np.concatenate([[], *(np.append(floats(piece), np.nan) for piece in pieces)])


def runs(chosen: ArrayLike) -> Iterator[slice]:
    """Yield each stretch of consecutive true values."""
    changes = np.flatnonzero(np.diff(np.concatenate([[0], floats(chosen), [0]])))
    yield from map(slice, changes[::2], changes[1::2])


def band(x: Floats, low: Floats, high: Floats, style: Style) -> Mark:
    """Return the area between two curves, broken where either is unknown."""
    known = list(runs(~np.isnan(low) & ~np.isnan(high)))
    outline_x = joined(np.append(x[run], x[run][::-1]) for run in known)
    return Mark("fill", outline_x, joined(np.append(low[run], high[run][::-1]) for run in known), style)


def boxes(left: ArrayLike, right: ArrayLike, low: ArrayLike, high: ArrayLike, style: Style) -> Mark:
    """Return rectangles."""
    sides = np.column_stack(np.broadcast_arrays(left, right, low, high)).astype(float)
    sides = sides[~np.isnan(sides).any(axis=1)]
    return Mark("fill", joined(sides[:, [0, 1, 1, 0]]), joined(sides[:, [2, 2, 3, 3]]), style)


def rule(x: float, style: Style) -> Mark:
    """Return a vertical line across the panel."""
    return Mark("strokes", floats([x, x]), floats(EDGES), style)


def edges_around(centres: Floats, log: bool = False) -> Floats:
    """Return the edges of cells that meet halfway between rising centres."""
    if log:
        return np.exp(edges_around(np.log(centres)))
    if len(centres) == 1:
        return floats(centres + np.array([-0.5, 0.5]))
    middles = (centres[1:] + centres[:-1]) / 2
    return floats([2 * centres[0] - middles[0], *middles, 2 * centres[-1] - middles[-1]])
