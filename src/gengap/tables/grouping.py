"""Which rows must stay on one side of every split."""

import numpy as np
import pandas as pd

from gengap.arrays import Array, Ints
from gengap.tables.columns import kind_of

_FEW_VALUES = 20


def find_copies(inputs: pd.DataFrame, y: Array) -> Ints:
    """Return a code per row, shared by rows that repeat exactly more often than chance can explain."""
    columns = [*(column for _, column in inputs.items()), pd.Series(y)]
    hashes = pd.util.hash_pandas_object(inputs, index=False).to_numpy() * np.uint64(31) + pd.util.hash_array(
        y
    )
    codes = pd.factorize(hashes)[0].astype(np.int64)
    sizes = np.bincount(codes)
    equal_pairs = (sizes * (sizes - 1)).sum() / 2
    measured = [column for column in columns[:-1] if equal_pairs and _is_continuous(column)]
    if measured:
        # The chance that two rows agree everywhere, if the columns were independent.
        chance = np.prod([(column.value_counts(True, dropna=False) ** 2).sum() for column in columns])
        if chance * len(y) * (len(y) - 1) / 2 < equal_pairs / 10 or any(map(_is_unrounded, measured)):
            return codes
    return np.arange(len(y))


def join_groups(copies: Ints, named: pd.Series) -> Ints:
    """Return a code per row, shared within a named group and among copies, which may link two groups."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    rows = len(copies)
    links = coo_array((np.ones(rows), (copies, rows + pd.factorize(named)[0])), shape=(2 * rows, 2 * rows))
    component = connected_components(links, directed=False)[1]
    return np.asarray(pd.factorize(component[copies])[0], np.int64)


def _is_continuous(column: pd.Series) -> bool:
    if kind_of(column) not in {"number", "date"}:
        return False
    return column.nunique() > _FEW_VALUES or _is_unrounded(column)


def _is_unrounded(column: pd.Series) -> bool:
    """Return whether values have so many digits, and recur so seldom, that no two meet by chance."""
    values = column.dropna()
    if column.dtype.kind != "f" or values.nunique() <= len(values) / 4:
        return False
    return bool((values != values.round(5)).mean() > 0.9)
