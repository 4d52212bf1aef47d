"""Asking scikit-learn which of equally distant rows it takes, since that depends on how it searches."""

from functools import cached_property
from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.neighbors import KDTree, NearestNeighbors

from gengap.arrays import Floats, Ints
from gengap.engines.neighbor_search import MOST_INDEXED_INPUTS

_MOST_ROWS_KEPT = 2**16  # for each k


def is_searched_by_products(n: int, inputs: int, k: int) -> bool:
    """Return whether scikit-learn tries every pair, where otherwise it builds a k-d tree."""
    return inputs > MOST_INDEXED_INPUTS or k >= n // 2


class RealSearch:
    """scikit-learn's neighbours of some points among the rows of X, found once for equal points."""

    def __init__(self, X: Floats, points: Floats) -> None:
        self._X, self._points = X, points
        self._known: dict[int, Ints] = {}

    def serves(self, X: Floats, points: Floats) -> bool:
        """On a fixed design, one search serves every training set."""
        return np.array_equal(X, self._X) and np.array_equal(points, self._points)

    def rows(self, k: int, which: Ints) -> Ints:
        """Return the k nearest rows to these points, which for one k must be the same each time."""
        if k in self._known:
            return self._known[k]
        distinct, copy_of = np.unique(self._first_copies[which], return_inverse=True)
        rows = self._search(k, self._points[distinct])[copy_of]
        if rows.size <= _MOST_ROWS_KEPT:
            self._known[k] = rows
        return rows

    def _search(self, k: int, points: Floats) -> Ints:
        with config_context(skip_parameter_validation=True, assume_finite=True):
            if is_searched_by_products(len(self._X), self._X.shape[1], k):
                search = NearestNeighbors(n_neighbors=k).fit(self._X).kneighbors
                return np.asarray(search(points, return_distance=False))
            return np.asarray(self._tree.query(points, k, return_distance=False))

    @cached_property
    def _tree(self) -> Any:
        return KDTree(self._X, leaf_size=NearestNeighbors().leaf_size)

    @cached_property
    def _first_copies(self) -> Ints:
        points = np.ascontiguousarray(self._points)
        whole_rows = points.view(f"V{points.itemsize * points.shape[1]}")[:, 0]
        _, first, copy_of = np.unique(whole_rows, return_index=True, return_inverse=True)
        return first[copy_of]
