"""Asking a fitted estimator about a training set, and checking and collecting what it says."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import numpy as np

from gengap.arrays import Array, Estimator, Floats, Ints
from gengap.engines.base import Batch, Predictions, Task
from gengap.engines.steps import TrainingSet
from gengap.engines.subsets import stacked
from gengap.errors import describe


class Answers:
    """The predictions for a batch, filled in one fit at a time."""

    def __init__(self, settings: int, batch: Batch, task: Task) -> None:
        self._extras = task.extras
        self._probabilities = bool(task.classes) and "probabilities" in task.extras
        self.method = "predict_proba" if self._probabilities else "predict"
        self._labels = np.arange(task.classes) if batch.labels is None else batch.labels
        self._sets, self._n = batch.X.shape[:2]
        shape = (settings, self._sets, self._n + batch.queries.shape[1])
        if self._probabilities:
            self._values: Array = np.zeros((*shape, task.classes))
        else:
            self._values = np.zeros(shape, np.int64 if task.classes else np.float64)
        self._failures: dict[tuple[int, int], str] = {}
        self._coefficients: list[list[tuple[Ints, Floats]]] = [[] for _ in range(settings)]
        self._members: list[list[tuple[Ints, Floats]]] = [[] for _ in range(settings)]
        self._last_members: tuple[Estimator, list[Array]] = None, []

    def ask(self, setting: int, index: int, fitted: Estimator, data: TrainingSet) -> None:
        """Record a fit's predictions and the extras that the task wants. Raises if they cannot be used."""
        method = getattr(fitted, self.method)
        self.record(setting, index, fitted, [method(deepcopy(table)) for table in data.asked], data)

    def record(
        self, setting: int, index: int, fitted: Estimator, said: Sequence[Any], data: TrainingSet
    ) -> None:
        """As `ask`, given what `method` returns for each table of `data.asked`."""
        values, target = np.concatenate(said), self._values[setting, index]
        if self._probabilities:
            # A training set may lack a class, which then keeps probability 0.
            codes = self._codes(fitted.classes_ if hasattr(fitted, "classes_") else np.unique(data.y))
            target[:, codes] = _shaped(values, (len(target), len(codes)))
        else:
            values = _shaped(values, target.shape)
            target[:] = self._codes(values) if len(self._labels) else values
        if not np.isfinite(target).all():
            target[:] = 0
            raise ValueError("predicted a value that is not finite")
        if "coefficients" in self._extras and hasattr(fitted, "coef_"):
            self._coefficients[setting].append((np.array([index]), np.ravel(fitted.coef_)[None]))
        if "members" in self._extras and averages_members(fitted):
            self._members[setting].append((np.array([index]), self._ask_members(fitted, data)[None]))

    def fail(self, setting: int, index: int, error: Exception) -> None:
        """Record why a fit gave no predictions."""
        self._failures[setting, index] = describe(error)

    def predictions(self) -> Predictions:
        """Return everything recorded."""
        coefficients, members = (
            [stacked(extra, self._sets) for extra in extras] if name in self._extras else None
            for name, extras in [("coefficients", self._coefficients), ("members", self._members)]
        )
        train, new = self._values[:, :, : self._n], self._values[:, :, self._n :]
        return Predictions(train, new, self._failures, coefficients, members)

    def _codes(self, labels: Array) -> Ints:
        labels = np.asarray(labels)
        codes = np.searchsorted(self._labels, labels).clip(max=len(self._labels) - 1)
        if (unknown := self._labels[codes] != labels).any():
            raise ValueError(f"predicted {labels[unknown].tolist()[0]!r}, which is not one of the classes")
        return codes

    def _ask_members(self, ensemble: Estimator, data: TrainingSet) -> Floats:
        """Return each member's values or class codes at the queries, of shape (members, points)."""
        table, points = data.asked[-1], self._values.shape[2] - self._n
        # The sizes of one ensemble begin with the same members.
        first, known = self._last_members
        known = known if first is ensemble.estimators_[0] else []
        self._last_members = ensemble.estimators_[0], known
        for position in range(len(known), len(ensemble.estimators_)):
            if hasattr(ensemble, "estimators_features_"):
                plain = table.to_numpy() if hasattr(table, "to_numpy") else table
                own = plain[:, ensemble.estimators_features_[position]]
            else:
                own = deepcopy(table)
            known.append(np.ravel(ensemble.estimators_[position].predict(own))[-points:])
        said = np.array(known[: len(ensemble.estimators_)])
        # Members are taught positions in their ensemble's list of classes.
        return (self._codes(ensemble.classes_)[said.astype(int)] if len(self._labels) else said).astype(float)


def _shaped(values: Array, shape: tuple[int, ...]) -> Array:
    if values.shape not in (shape, (*shape, 1)):
        raise ValueError(f"predicted an array of shape {values.shape}, where {shape} was needed")
    return values.reshape(shape)


def averages_members(fitted: Estimator) -> bool:
    from sklearn.ensemble import _bagging, _forest, _voting

    return isinstance(fitted, _bagging.BaseBagging | _forest.BaseForest | _voting._BaseVoting)
