"""`KNeighborsRegressor` and `KNeighborsClassifier`, with one search for every k."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors

from gengap.arrays import Array, Estimator, Floats, Ints
from gengap.engines.averaging import AveragingEngine, asked_points, code_type, first_largest
from gengap.engines.base import Batch, Predictions, Task
from gengap.engines.neighbor_search import by_products, index_pays, nearest, ties
from gengap.engines.neighbor_shortlists import nearest_by_shortlists, shortlists_pay
from gengap.engines.neighbor_ties import RealSearch, is_searched_by_products
from gengap.engines.nesting import is_valid
from gengap.engines.parameters import is_plain
from gengap.engines.subsets import runs
from gengap.errors import describe

_CACHED_VOTES = 2**16  # small sets are taken together, up to what the processor's cache holds
_MOST_VOTES = 2**23  # a large set's points are taken in parts, to bound the memory
_FEW_INPUTS = 4  # with more, scikit-learn's k-d tree is faster than scipy's


class Neighbors(AveragingEngine):
    """Euclidean neighbours. Where the k-th is tied with the next, scikit-learn's own search picks them."""

    name = "neighbors"
    needs_exact_inputs = True  # their last bit can decide a tie

    def __init__(self, estimators: Sequence[Estimator], task: Task) -> None:
        super().__init__(estimators, task)
        self._by_distance = estimators[0].weights == "distance"
        self._ks = np.array([estimator.n_neighbors for estimator in estimators])
        self._possible = np.flatnonzero(self._ks <= task.n_train)
        # One more than the largest k, to see whether that one is tied.
        self._count = min(task.n_train, int(self._ks[self._possible].max(initial=0)) + 1)
        self._real: RealSearch | None = None

    @classmethod
    def sharing_key(cls, estimator: Estimator, task: Task) -> Hashable | None:
        kind = KNeighborsClassifier if task.classes else KNeighborsRegressor
        if not is_plain(estimator, kind, {"n_neighbors", "weights", "metric", "n_jobs"}):
            return None
        if not is_valid(estimator) or estimator.n_neighbors is None or estimator.n_jobs == 0:
            return None
        if estimator.metric not in ("minkowski", "euclidean"):
            return None
        # There scikit-learn's distances come from a matrix product, whose rounding shows in the weights.
        by_product = is_searched_by_products(task.n_train, task.inputs, estimator.n_neighbors)
        honoured = ("uniform",) if by_product else ("uniform", "distance")
        return estimator.weights if estimator.weights in honoured else None

    def _fill(self, batch: Batch, values: Array) -> Predictions:
        (sets, n), total = batch.y.shape, values.shape[2]
        failures: dict[tuple[int, int], str] = {}
        for setting in np.flatnonzero(self._ks > n).tolist():
            values[setting] = 0
            reason = _refusal(self._ks[setting], batch.X[0])
            failures |= {(setting, index): reason for index in range(sets)}
        if len(self._possible):
            at_once = max(1, _MOST_VOTES // (self._count * max(1, self.task.classes)))
            cached = min(at_once, _CACHED_VOTES // self._count)
            for some in runs(sets, 1 if self._is_large(total) else cached // total):
                points = asked_points(batch, some)
                for part in runs(total, at_once):
                    self._answer(batch.X[some], batch.y[some], points[:, part], values[:, some, part])
        return replace(self._predictions(values), failures=failures)

    def _is_large(self, points: int) -> bool:
        return self.task.n_train * points > 2**17

    def _answer(self, X: Floats, y: Array, points: Floats, out: Array) -> None:
        """Fill `out` (settings, sets, points) for a few small sets or a large one."""
        ks, (_, n, inputs), total = self._ks[self._possible], X.shape, points.shape[1]
        if self._is_large(total) and self._own_search_is_wasted(X, points, ks):
            tied = np.ones((1, total, self._count - 1), bool)
        else:
            shortlisted = self._is_large(total) and shortlists_pay(n, inputs, total, self._count)
            rows, tied = (nearest_by_shortlists if shortlisted else nearest)(X, points, self._count)
            out[self._possible] = self._combine(X, y, points, rows, ks)
        for index in np.flatnonzero(tied.any(axis=(1, 2))):
            if self._real is None or not self._real.serves(X[index], points[index]):
                self._real = RealSearch(X[index].copy(), points[index])
            one = slice(index, index + 1)
            for setting, k in zip(self._possible, ks, strict=True):
                if k < n and len(which := np.flatnonzero(tied[index, :, k - 1])):
                    rows = self._real.rows(k, which)[None]
                    found = self._combine(X[one], y[one], points[one, which], rows, k[None])
                    out[setting, index, which] = found[0, 0]

    def _own_search_is_wasted(self, X: Floats, points: Floats, ks: Ints) -> bool:
        """Return whether it is faster to leave every point of a large set to scikit-learn's search."""
        _, n, inputs = X.shape
        if len(ks) == 1 and inputs > _FEW_INPUTS and index_pays(n, inputs, self._count):
            return True
        return bool(ks.max() < n and _share_tied(X, points, ks) > 0.7)

    def _combine(self, X: Floats, y: Array, points: Floats, rows: Ints, ks: Ints) -> Array:
        """Return predictions (ks, sets, points) from each point's nearest rows (sets, points, count)."""
        (sets, n), classes = y.shape, self.task.classes
        rows = rows + n * np.arange(sets)[:, None, None] if sets > 1 else rows
        outputs = y.astype(code_type(classes) if classes else float).take(rows)
        outputs = np.ascontiguousarray(outputs.transpose(2, 0, 1)[: ks.max()])
        if classes:
            outputs = outputs[:, None] == np.arange(classes, dtype=outputs.dtype)[:, None, None]
            outputs = outputs.astype(float if self._by_distance else np.min_scalar_type(ks.max()))
        totals: Array = ks.reshape(-1, *[1] * (outputs.ndim - 1))
        if self._by_distance:
            weights = _inverse_distances(X.reshape(sets * n, -1), points, rows[..., : ks.max()])
            weights = weights[:, None] if classes else weights
            outputs *= weights
            totals = _sums_of_first(weights, ks)
        sums = _sums_of_first(outputs, ks)
        if not classes:
            sums /= totals
            return sums
        return (
            np.moveaxis(sums / totals, 1, -1)
            if self._gives_probabilities
            else first_largest(sums.swapaxes(0, 1))
        )


def _share_tied(X: Floats, points: Floats, ks: Ints) -> float:
    """Estimate, from a few points, the share of predictions that a tie decides."""
    sample = points[:, :: -(-points.shape[1] // 8)]
    distances, _ = by_products(X, sample, int(ks.max()) + 1)
    return float(ties(distances, sample, X.shape[1])[..., ks - 1].mean())


def _sums_of_first(values: Array, ks: Ints) -> Array:
    """Return the sums of the first k along the first axis, overwriting `values`. Faster than `cumsum`."""
    for previous, current in pairwise(values):
        current += previous
    return values[ks - 1]


def _inverse_distances(X: Floats, points: Floats, rows: Ints) -> Floats:
    """Return weights (count, sets, points). Rows that coincide with a point leave the others none."""
    squares = np.zeros(rows.shape)
    for column, coordinate in zip(X.T, np.moveaxis(points, -1, 0), strict=True):
        squares += (column.take(rows) - coordinate[..., None]) ** 2
    distances = np.sqrt(squares.transpose(2, 0, 1), order="C")
    with np.errstate(divide="ignore"):
        return np.where(distances.min(axis=0) == 0, distances == 0, 1 / distances)


def _refusal(k: int, X: Floats) -> str:
    """Return scikit-learn's reason for not finding more neighbours than there are rows."""
    try:
        NearestNeighbors(n_neighbors=k).fit(X).kneighbors(X)
    except ValueError as error:
        return describe(error)
    raise AssertionError
