"""Finding the nearest training rows to many points, and where rounding could have ordered them otherwise."""

import numpy as np

from gengap.arrays import Flags, Floats, Ints
from gengap.engines.subsets import runs

# About this many distances stay in the processor's cache.
DISTANCES_AT_ONCE = 2**15
_MOST_DISTANCES = 2**22
MOST_INDEXED_INPUTS = 15  # with more, a k-d tree prunes too little


def index_pays(n: int, inputs: int, count: int) -> bool:
    """Return whether a k-d tree beats trying every pair. Each further input slows it by nearly half."""
    return inputs <= MOST_INDEXED_INPUTS and n > (200 + 40 * count) * 1.45 ** (inputs - 1)


def nearest(X: Floats, points: Floats, count: int) -> tuple[Ints, Flags]:
    """Return each point's `count` nearest rows, nearest first, and whether each is tied with the next.

    X has shape (sets, n, inputs), points (sets, points, inputs), and the rows (sets, points, count).
    """
    _, n, inputs = X.shape
    if index_pays(n, inputs, count):
        found = [_by_index(*pair, count) for pair in zip(X, points, strict=True)]
        distances, rows = (np.stack(part) for part in zip(*found, strict=True))
    else:
        distances, rows = by_products(X, points, count)
    return rows, ties(distances, points, n)


def ties(distances: Floats, points: Floats, n: int) -> Flags:
    """Return which of each point's sorted squared distances cannot be told from the next."""
    return np.diff(distances) <= rounding(points, distances[..., -1], n)[..., None]


def rounding(points: Floats, farthest: Floats, n: int) -> Floats:
    """Bound the error, here or in scikit-learn, of a difference of squared distances up to `farthest`."""
    # A matrix product errs in proportion to the squared lengths of the point and of the row.
    lengths = 8 * squared_lengths(points) + 2 * farthest
    bound: Floats = np.finfo(float).eps * (2 * (points.shape[-1] + 2) * lengths + 4 * n * farthest)
    return bound + np.finfo(float).tiny


def distance_factors(X: Floats, points: Floats) -> tuple[Floats, Floats]:
    """Return two stacks of matrices whose product, of shape (sets, points, n), holds squared distances."""
    sets, n, inputs = X.shape
    left, right = np.ones((sets, inputs + 2, points.shape[1])), np.ones((sets, inputs + 2, n))
    left[:, :inputs], right[:, :inputs] = points.mT, X.mT
    left[:, -2], right[:, -1] = squared_lengths(left[:, :inputs].mT), squared_lengths(right[:, :inputs].mT)
    right[:, :inputs] *= -2
    return left.mT, right


def squared_lengths(vectors: Floats) -> Floats:
    lengths: Floats = np.einsum("...i,...i", vectors, vectors)
    return lengths


def by_products(X: Floats, points: Floats, count: int, *, ordered: bool = True) -> tuple[Floats, Ints]:
    """Return the smallest squared distances, the largest last, and their rows, by trying every pair."""
    left, right = distance_factors(X, points)
    sets, total, n = len(X), points.shape[1], X.shape[1]
    rows, row_bits = np.arange(n), (1 << (n - 1).bit_length()) - 1
    # With fewer points than inputs, a product spends its time fetching the rows.
    point_step = min(total, max(DISTANCES_AT_ONCE // n, min(8 + X.shape[2], _MOST_DISTANCES // n), 1))
    smallest = np.empty((sets, total, count), np.int64)
    for some in runs(sets, DISTANCES_AT_ONCE // (n * point_step)):
        for part in runs(total, point_step):
            # Distances read as integers keep their order. With the row's number in their last bits they
            # sort several times faster than by `argsort`.
            keys = (left[some, part] @ right[some]).view(np.int64)
            keys &= ~row_bits
            keys |= rows
            if n > 64:
                keys.partition(count - 1)
            else:
                keys.sort()
            smallest[some, part] = keys[..., :count]
    if ordered and n > 64:
        smallest.sort()
    return smallest.view(np.float64), smallest & row_bits


def _by_index(X: Floats, points: Floats, count: int) -> tuple[Floats, Ints]:
    from scipy.spatial import KDTree

    index = KDTree(X, balanced_tree=False, compact_nodes=False)
    distances, rows = index.query(points, range(1, count + 1))
    return distances**2, rows
