"""Formulas over a study's tables, such as `gap(degree=9) - gap(degree=1)`, with their standard errors."""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd

from gengap.arrays import Floats
from gengap.errors import BadInput, suggest
from gengap.study.figures import setting_key
from gengap.study.formula import FUNCTIONS, called_name, evaluate, parse
from gengap.summary.results import Tables

# Values have shape (cells, 1 + batches): the estimate, then the estimate with each batch left out.


def _slope(y: Floats, x: Floats) -> Floats:
    centred = x - x.mean(axis=0)
    return np.asarray((centred * y).sum(axis=0) / (centred**2).sum(axis=0))


def _at_lowest(values: Floats, scores: Floats) -> Floats:
    chosen = np.take_along_axis(values, scores.argmin(axis=0)[None], axis=0)
    return np.where(np.isnan(scores).any(axis=0), np.nan, chosen)


OVER_CELLS: dict[str, Callable[..., Floats]] = {
    "min": lambda values: values.min(axis=0),
    "max": lambda values: values.max(axis=0),
    "mean": lambda values: values.mean(axis=0),
    "sum": lambda values: values.sum(axis=0),
    "first": lambda values: values[0],
    "last": lambda values: values[-1],
    "diff": lambda values: np.diff(values, axis=0),
    "slope": _slope,
    "at_lowest": _at_lowest,
}


@dataclass(frozen=True)
class Estimate:
    """One entry for each cell that the formula ranges over. `se` is NaN where no claim may rest on it."""

    value: Floats
    se: Floats
    df: float


def estimate(formula: str | ast.expr, tables: Tables) -> Estimate:
    """The jackknife over batches gives the error, so cells that share their draws are compared in pairs."""
    cells = _cells_of(tables)
    try:
        values = evaluate(parse(formula) if isinstance(formula, str) else formula, cells.resolve)
    except BadInput:
        raise
    except ValueError:
        raise BadInput(
            "Its parts range over different numbers of cells. Select cells alike in each."
        ) from None
    values = np.atleast_2d(values) + np.zeros(1 + cells.batches)
    if not len(values):
        raise BadInput("diff needs two cells or more. Select more.")
    with np.errstate(all="ignore"):
        se = np.sqrt((cells.batches - 1) * (values[:, 1:] - values[:, 1:2]).var(axis=1))
    return Estimate(values[:, 0], se if cells.batches > 1 else se * np.nan, cells.batches - 1)


class _Cells:
    def __init__(self, tables: Tables) -> None:
        paired = tables.paired.drop(columns=["against", "replicates", "reliable"], errors="ignore")
        self._rows = (
            tables.summary if "cell" not in paired else tables.summary.merge(paired, "left", on="cell")
        )
        self._keys = {
            name: self._rows[name].map(setting_key) for name in ["learner", "n_train", *tables.swept]
        }
        self._batches = tables.batches
        self.batches = len(tables.batches) // len(tables.summary)

    def resolve(self, node: ast.Name | ast.Call) -> Floats:
        call = node if isinstance(node, ast.Call) else ast.Call(node, [], [])
        name = called_name(call)
        if name in OVER_CELLS:
            count = OVER_CELLS[name].__code__.co_argcount
            if len(call.args) != count or call.keywords:
                raise BadInput(f"{name} takes {count} argument(s), without names.")
            arguments = (np.atleast_2d(evaluate(argument, self.resolve)) for argument in call.args)
            return np.atleast_2d(OVER_CELLS[name](*arguments))
        if name not in self._rows:
            raise BadInput(
                f"{name} is not in the tables. {suggest(name, [*self._rows, *OVER_CELLS, *FUNCTIONS])}"
            )
        if call.args:
            raise BadInput(f"Select cells by name, as in {name}(n_train=10).")
        return self._values(name, self._select(call.keywords))

    def _select(self, keywords: list[ast.keyword]) -> list[int]:
        chosen = np.ones(len(self._rows), dtype=bool)
        for keyword in keywords:
            if keyword.arg not in self._keys:
                raise BadInput(f"{keyword.arg} is not swept. {suggest(keyword.arg, self._keys)}")
            keys = self._keys[keyword.arg]
            listed = (
                keyword.value.elts if isinstance(keyword.value, ast.List | ast.Tuple) else [keyword.value]
            )
            wanted = [
                setting_key(item.value if isinstance(item, ast.Constant) else ast.unparse(item))
                for item in listed
            ]
            for value in set(wanted) - set(keys):
                raise BadInput(f"No cell has {keyword.arg} = {value}. {suggest(value, keys.unique())}")
            chosen &= keys.isin(wanted).to_numpy()
        if not chosen.any():
            raise BadInput(f"No cell has {', '.join(map(ast.unparse, keywords))}. Select cells that exist.")
        return np.flatnonzero(chosen).tolist()

    def _values(self, name: str, rows: list[int]) -> Floats:
        values = pd.to_numeric(self._rows[name].iloc[rows], errors="coerce").to_numpy(dtype=float)[:, None]
        if name in self._batches:
            deviations = self._batches[name].to_numpy().reshape(-1, self.batches)[rows] - values
        else:
            # Settings and counts are exact; the other columns are estimates whose error is unknown.
            is_exact = name in self._keys or name in ("replicates", "failed")
            deviations = np.full((len(rows), self.batches), 0 if is_exact else np.nan)
        return np.hstack([values, values - deviations / max(self.batches - 1, 1)])


_cells_of = lru_cache(maxsize=8)(_Cells)
