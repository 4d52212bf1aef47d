"""`PolynomialFeatures` and `StandardScaler`, fitted to every training set of a batch at once."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from sklearn.base import clone
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from gengap.arrays import Estimator, Floats, Ints
from gengap.engines.base import Batch
from gengap.engines.nesting import is_valid
from gengap.engines.parameters import is_plain

# Past this, the columns of a whole batch take too much memory, and scikit-learn's overhead no longer counts.
_MOST_COLUMNS = 2_000


def batched_width(transformers: Sequence[Estimator], inputs: int) -> int | None:
    """Return how many columns the transformers make, or None unless `transform` can stand in for them."""
    for step in transformers:
        if is_plain(step, PolynomialFeatures, {"degree", "interaction_only", "include_bias"}):
            try:
                inputs = clone(step).fit(np.zeros((1, inputs))).n_output_features_
            except ValueError:
                return None
            if not 0 < inputs <= _MOST_COLUMNS:
                return None
        elif not (is_plain(step, StandardScaler, {"copy", "with_mean", "with_std"}) and is_valid(step)):
            return None
    return inputs


def transform(transformers: Sequence[Estimator], batch: Batch) -> Batch:
    """Return the batch as the last step sees it. After a scaler, each set is a block of its own."""
    # Rows go last: numpy is slow along an axis of two or three columns.
    X, queries = (np.ascontiguousarray(table.mT) for table in (batch.X, batch.queries))
    for step in transformers:
        if type(step) is StandardScaler:
            X, queries = _standardise(step, X, queries)
        else:
            degree = step.degree if np.isscalar(step.degree) else tuple(step.degree)
            powers = _powers(X.shape[1], degree, step.interaction_only, step.include_bias)
            X, queries = _products(X, powers), _products(queries, powers)
    return replace(batch, X=X.mT, queries=queries.mT)


def _standardise(scaler: Estimator, X: Floats, queries: Floats) -> tuple[Floats, Floats]:
    """Scale X (sets, columns, n) and queries (blocks, columns, points) by each set's own statistics."""
    n = X.shape[-1]
    mean = X.mean(axis=-1, keepdims=True)
    centred = X - mean
    variance = (np.vecdot(centred, centred) - centred.sum(axis=-1) ** 2 / n)[..., None] / n
    # As in scikit-learn, a column that varies only by rounding is not scaled.
    rounding = n * np.finfo(np.float64).eps
    varies = variance > rounding * variance + (rounding * mean) ** 2
    scale = np.sqrt(np.where(varies & scaler.with_std, variance, 1))
    queries = queries.repeat(len(X) // len(queries), axis=0)
    if scaler.with_mean:
        X = centred
        queries -= mean
    queries /= scale
    return X / scale, queries


@cache
def _powers(inputs: int, degree: int | tuple[int, int], interaction_only: bool, include_bias: bool) -> Ints:
    step = PolynomialFeatures(degree, interaction_only=interaction_only, include_bias=include_bias)
    return np.asarray(step.fit(np.zeros((1, inputs))).powers_)


def _products(table: Floats, powers: Ints) -> Floats:
    """Return (sets, columns, rows) from (sets, inputs, rows) and the exponents (columns, inputs)."""
    made: dict[tuple[int, ...], Floats] = {(): np.ones_like(table[:, 0])}

    def product(factors: tuple[int, ...]) -> Floats:
        if factors not in made:
            made[factors] = table[:, factors[0]] * product(factors[1:])
        return made[factors]

    inputs = np.arange(table.shape[1])
    return np.stack([product(tuple(inputs.repeat(row).tolist())) for row in powers], axis=1)
