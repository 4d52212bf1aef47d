"""Fitting the real estimator, one pipeline step at a time, without repeating checks already made."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from sklearn import config_context

from gengap.arrays import Array, Estimator
from gengap.engines.base import Batch
from gengap.engines.nesting import is_estimator, parts
from gengap.engines.seeding import Template
from gengap.randomness import global_generator_restored


@contextmanager
def quiet_fits() -> Iterator[None]:
    """Keep a run of fits from printing warnings and from disturbing numpy's global generator."""
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"), global_generator_restored():
        yield


@dataclass(frozen=True)
class TrainingSet:
    """One training set as a step sees it: arrays, DataFrames, or whatever the step before returned."""

    X: Any
    y: Array
    seed: int
    # The training rows followed by the queries, in one table or in two.
    asked: list[Any]

    @classmethod
    def of(cls, batch: Batch, index: int, *, together: bool) -> "TrainingSet":
        """Take a set from its batch, with the user's own labels and DataFrame."""
        X, y = batch.X[index], batch.y[index]
        asked = [X, batch.queries[index // batch.block_size]]
        tables: list[Any] = [X, np.concatenate(asked)] if together else [X, *asked]
        if batch.frame is not None:
            tables = [batch.frame.iloc[rows[:, 0].astype(np.intp)] for rows in tables]
        labelled = y if batch.labels is None else batch.labels[y]
        return cls(tables[0], labelled, int(batch.seeds[index]), tables[1:])


class Step:
    """A transformer or a final estimator. Each fit gets its own copy of the estimator and of the data."""

    def __init__(self, estimator: Estimator, path: str = "") -> None:
        self.estimator, self._path = estimator, path
        nested = [part for _, part in parts(estimator)]
        estimators = [part for part in nested if is_estimator(part) or hasattr(part, "fit")]
        # Only of known code is it sure that a row's prediction does not depend on the other rows asked.
        self.row_by_row = all(map(_is_known, estimators)) and not any(map(_is_function, nested))
        # An estimator that holds others makes data and parameters of its own, which need checking.
        self._is_simple = self.row_by_row and len(estimators) == 1
        self._has_fitted = False

    @cached_property
    def _template(self) -> Template:
        return Template(self.estimator, self._path)

    def checks(self, data: TrainingSet) -> AbstractContextManager[Any]:
        """Return a context that skips only those of scikit-learn's checks that are known to pass."""
        if not (self._is_simple and self._has_fitted):
            return nullcontext()
        tables = [data.X, *data.asked, *([data.y] if data.y.dtype.kind in "fO" else [])]
        finite = all(map(is_moderate, tables))
        return config_context(skip_parameter_validation=True, assume_finite=finite)  # type: ignore[no-any-return]

    def fit(self, data: TrainingSet, prepare: Callable[[Estimator], None] = lambda _: None) -> Estimator:
        """Return a fitted copy."""
        estimator = self._template.fresh(data.seed)
        prepare(estimator)
        estimator.fit(deepcopy(data.X), data.y.copy())
        self._has_fitted = True
        return estimator

    def transform(self, data: TrainingSet) -> tuple[Estimator, TrainingSet]:
        """Return a fitted copy and the training set that it passes on."""
        with self.checks(data):
            if hasattr(self.estimator, "fit_transform"):
                fitted = self._template.fresh(data.seed)
                X = fitted.fit_transform(deepcopy(data.X), data.y.copy())
                self._has_fitted = True
            else:
                fitted = self.fit(data)
                X = fitted.transform(deepcopy(data.X))
            # The training rows go through again: a cross-fitting encoder treats them differently in `fit`.
            asked = [fitted.transform(deepcopy(table)) for table in data.asked]
        return fitted, TrainingSet(X, data.y, data.seed, asked)


class Prefix:
    """The transformers before a pipeline's last step."""

    def __init__(self, transformers: Sequence[Estimator]) -> None:
        self.steps = [Step(step, f"step {position}") for position, step in enumerate(transformers)]

    def transform(self, data: TrainingSet) -> tuple[list[Estimator], TrainingSet]:
        """Return the fitted transformers and the training set that reaches the last step."""
        transformers = []
        for step in self.steps:
            fitted, data = step.transform(data)
            transformers.append(fitted)
        return transformers, data


def _is_known(estimator: Estimator) -> bool:
    return type(estimator).__module__.startswith(("sklearn.", "gengap."))


def _is_function(value: object) -> bool:
    return callable(value) and not isinstance(value, type) and not is_estimator(value)


def is_moderate(table: object) -> bool:
    """Return whether this is an array of floats that stay finite in single precision, in which trees work."""
    if type(table) is not np.ndarray or table.dtype.kind != "f":
        return False
    return bool(table.min(initial=0) > -1e38 and table.max(initial=0) < 1e38)
