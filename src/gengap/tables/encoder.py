"""The pipeline step that turns a table's columns into numbers."""

from collections.abc import Sequence
from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin

from gengap.arrays import Array, Floats
from gengap.tables.columns import kind_of

MAX_LEVELS = 50


class TableEncoder(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Fill gaps, standardise numbers and dates, and one-hot encode text, all as learned in `fit`.

    It does the work of a ColumnTransformer over SimpleImputer, StandardScaler and OneHotEncoder, whose
    checks take longer than fitting most models to a small table.

    Parameters
    ----------
    columns
        The names to use. The output has their numbers and dates first, then their indicators.
    fill
        Whether a missing number becomes the median. Missing text is always a level of its own.
    scale
        Whether numbers and dates get mean 0 and variance 1. Indicators stay 0 or 1.
    """

    def __init__(self, columns: Sequence[str], *, fill: bool = True, scale: bool = True) -> None:
        self.columns = columns
        self.fill = fill
        self.scale = scale

    def fit(self, X: pd.DataFrame, y: object = None) -> Self:
        texts = [name for name in self.columns if kind_of(X[name]) == "text"]
        self.levels_ = {name: _common_levels(_text(X[name])) for name in texts}
        numbers = self._numbers(X)
        known = [column[~np.isnan(column)] for column in numbers.T]
        self.medians_ = np.array([np.median(values) if len(values) else 0.0 for values in known])
        filled = np.where(np.isnan(numbers), self.medians_, numbers)
        self.means_ = filled.mean(axis=0)
        self.spreads_ = np.where(np.ptp(filled, axis=0) > 0, filled.std(axis=0), 1.0)
        return self

    def transform(self, X: pd.DataFrame) -> Floats:
        numbers = self._numbers(X)
        if self.fill:
            numbers = np.where(np.isnan(numbers), self.medians_, numbers)
        if self.scale:
            numbers = (numbers - self.means_) / self.spreads_
        indicators = [_one_hot(_text(X[name]), levels) for name, levels in self.levels_.items()]
        return np.hstack([numbers, *indicators])

    def _numbers(self, X: pd.DataFrame) -> Floats:
        columns = [_as_floats(X[name].to_numpy()) for name in self.columns if name not in self.levels_]
        return np.column_stack(columns) if columns else np.empty((len(X), 0))


def select_columns(frame: pd.DataFrame, columns: Sequence[str]) -> pd.DataFrame:
    return frame[list(columns)]


def _as_floats(values: Array) -> Floats:
    if values.dtype.kind == "M":
        values = (values - np.datetime64("1970-01-01")) / np.timedelta64(1, "D")
    return values.astype(np.float64)


def _text(column: pd.Series) -> Array:
    return column.to_numpy(object, na_value="") if column.dtype == object else _text(column.astype(object))


def _common_levels(values: Array) -> dict[str, int]:
    """Number the commonest levels. One seen only once would merely mark its row, so it gets no column."""
    codes, levels = pd.factorize(values, sort=True)
    counts = np.bincount(codes)
    commonest = np.argsort(-counts, kind="stable")[:MAX_LEVELS]
    kept = np.sort(commonest[: max(1, (counts > 1).sum())])
    return {level: position for position, level in enumerate(levels[kept])}


def _one_hot(values: Array, levels: dict[str, int]) -> Floats:
    """Return shape (rows, levels), with only zeros for a rare or unseen level."""
    codes = np.array([levels.get(value, -1) for value in values])
    return np.asarray(np.equal.outer(codes, np.arange(len(levels))), np.float64)
