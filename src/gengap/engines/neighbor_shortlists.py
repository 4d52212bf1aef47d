"""A faster search for one or two inputs: each compact group of points meets only the rows around it."""

import numpy as np

from gengap.arrays import Flags, Floats, Ints
from gengap.engines.neighbor_search import (
    DISTANCES_AT_ONCE,
    by_products,
    distance_factors,
    nearest,
    rounding,
    squared_lengths,
)
from gengap.engines.subsets import runs

# Long lists are found for large groups, and shorter ones within those for this many parts of each.
_FAN_OUT = 16


def shortlists_pay(n: int, inputs: int, points: int, count: int) -> bool:
    return inputs <= 2 and 2 * _length(count, n / _groups(n, points, count)) < n


def nearest_by_shortlists(X: Floats, points: Floats, count: int) -> tuple[Ints, Flags]:
    """Do as `nearest` does, for a stack of one set. It gets the points that a list may have misled."""
    [X], [points] = X, points
    groups = _compact_groups(points, _groups(len(X), len(points), count))
    grouped = points.take(groups, axis=0)
    shortlists, centres, radii = _shortlists(X, grouped, count)
    rows, sure = _rank(X, grouped, shortlists, centres, radii, count)
    places = np.empty(len(points), np.int64)
    places[groups.ravel()] = np.arange(groups.size)
    rows, unsure = rows.reshape(-1, count).take(places, axis=0), ~sure.take(places)
    tied = np.zeros((len(points), count - 1), bool)
    if unsure.any():
        [rows[unsure]], [tied[unsure]] = nearest(X[None], points[unsure][None], count)
    return rows[None], tied[None]


def _length(count: int, rows_under_group: float) -> int:
    """Return how many rows around a group's centre usually hold the neighbours of all its points."""
    return int((count**0.5 + 1.5 * rows_under_group**0.5) ** 2) // 32 * 32 + 32


def _groups(n: int, points: int, count: int) -> int:
    """Return into how many groups to part the points: as few as keep the lists short."""
    groups = 1
    while _length(count, n / groups) > max(128, 2.5 * count) and points > 16 * groups:
        groups *= 2
    return groups


def _compact_groups(points: Floats, groups: int) -> Ints:
    """Return the points' positions, a few repeated, as the equal leaves of a k-d tree: (groups, size)."""
    from scipy.spatial import KDTree

    size = -(-len(points) // groups)
    positions = np.arange(groups * size) % len(points)
    tree = KDTree(points.take(positions, axis=0), leafsize=size)
    return np.asarray(positions.take(tree.indices).reshape(groups, -1))


def _shortlists(X: Floats, grouped: Floats, count: int) -> tuple[Ints, Floats, Floats]:
    """Return the rows around each group, its centre, and a radius within which no row is left out."""
    groups, size, inputs = grouped.shape
    length = _length(count, len(X) / groups)
    columns = np.ascontiguousarray(grouped.transpose(2, 0, 1))
    centres = ((columns.min(axis=-1) + columns.max(axis=-1)) / 2).T
    if groups > _FAN_OUT and 4 * _length(count, _FAN_OUT * len(X) / groups) < len(X):
        wider, wider_centres, wider_radii = _shortlists(
            X, grouped.reshape(-1, _FAN_OUT * size, inputs), count
        )
        centres = centres.reshape(-1, _FAN_OUT, inputs)
        room = wider_radii[:, None] - np.sqrt(squared_lengths(centres - wider_centres[:, None]))
    else:
        wider, centres, room = np.arange(len(X))[None], centres[None], np.array(np.inf)
    distances, places = by_products(X.take(wider, axis=0), centres, length, ordered=False)
    radii = np.sqrt(np.maximum(distances[..., -1] - rounding(centres, distances[..., -1], len(X)), 0))
    shortlists = wider.take(places + wider.shape[1] * np.arange(len(wider))[:, None, None])
    return shortlists.reshape(groups, -1), centres.reshape(groups, -1), np.minimum(radii, room).ravel()


def _rank(
    X: Floats, grouped: Floats, shortlists: Ints, centres: Floats, radii: Floats, count: int
) -> tuple[Ints, Flags]:
    """Return each point's nearest rows on its list, and whether they are the nearest of all, with no tie."""
    groups, length = shortlists.shape
    listed = X.T.take(shortlists, axis=1) - centres.T[..., None]
    left, right = distance_factors(listed.transpose(1, 2, 0), grouped - centres[:, None])
    off_centre = np.sqrt(left[..., -2])
    # Within a group distances span so little that 32 bits order them, with room for the place on the list.
    largest = (off_centre.max(axis=1) + np.sqrt(right[:, -1].max(axis=1))) ** 2
    scale = (2**31 - 2) / (largest[:, None] + 1e-200)
    left *= scale[..., None]
    place_bits = (1 << (length - 1).bit_length()) - 1
    margin = 2 * place_bits + 4 + scale * rounding(grouped, largest[:, None], len(X))
    margin = np.minimum(margin, 2**31 - 1).astype(np.int32)
    rows = np.empty((*grouped.shape[:2], count), np.int64)
    farthest, tied = np.empty(margin.shape), np.empty((*margin.shape, count - 1), bool)
    for some in runs(groups, 2 * DISTANCES_AT_ONCE // (length * grouped.shape[1])):
        keys = (left[some] @ right[some]).astype(np.int32)
        keys &= ~place_bits
        keys |= np.arange(length, dtype=np.int32)
        keys.sort()
        keys = keys[..., :count].copy()
        farthest[some] = keys[..., -1]
        np.less_equal(np.diff(keys), margin[some, :, None], out=tied[some])
        keys &= place_bits
        keys += length * np.arange(len(keys), dtype=np.int32)[:, None, None]
        shortlists[some].take(keys, out=rows[some], mode="clip")
    sure = np.sqrt((np.abs(farthest) + margin) / scale) + off_centre < radii[:, None]
    sure.flat[np.flatnonzero(tied) // (count - 1)] = False
    return rows, sure
