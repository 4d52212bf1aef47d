"""Unpenalised polynomials of every degree, from the polynomials orthogonal on each training set."""

from collections.abc import Hashable
from functools import cached_property

import numpy as np

from gengap.arrays import Estimator, Flags, Floats, Ints
from gengap.engines.base import Batch, Task
from gengap.engines.least_squares import LeastSquaresEngine
from gengap.engines.nesting import is_valid
from gengap.learners.polynomial import Polynomial


class OrthogonalPolynomials(LeastSquaresEngine):
    """The fit of degree d is the projection of y on the first d + 1 of them, whatever the basis named."""

    name = "polynomial"
    linear = True

    @classmethod
    def sharing_key(cls, estimator: Estimator, task: Task) -> Hashable | None:
        if type(estimator) is not Polynomial or not is_valid(estimator) or task.classes or task.inputs != 1:
            return None
        is_unique = estimator.alpha == 0 and estimator.degree < task.n_train
        return () if is_unique and "coefficients" not in task.extras else None

    @cached_property
    def _degrees(self) -> Ints:
        return np.array([estimator.degree for estimator in self.estimators], np.int64)

    @property
    def _values_per_set(self) -> int:
        return int(self._degrees.max() + 1) * self.task.n_train

    def _solve(self, batch: Batch, train: Floats, new: Floats) -> tuple[Flags, None]:
        x, (_, outputs, n) = batch.X[..., 0], batch.y.shape
        rows = np.concatenate([x, batch.queries[..., 0].repeat(batch.block_size, axis=0)], axis=1)
        basis = orthonormal_basis(rows, n, int(self._degrees.max()))
        weights = batch.y @ basis[..., :n].mT
        for values, functions in [(train, basis[..., :n]), (new, basis[..., n:])]:
            for setting, size in enumerate(self._degrees + 1):
                np.matmul(weights[..., :size], functions[:, :size], out=values[:, setting])
        # A weight is not finite if any of the data are not, or if the recurrence broke down.
        finite = np.isfinite(np.ones(outputs) @ weights).cumprod(axis=1, dtype=bool)[:, self._degrees]
        return finite & self._is_determined(batch, basis[..., :n]), None

    def _is_determined(self, batch: Batch, basis: Floats) -> Flags:
        """Return where, (sets, settings), the estimator's fit is the one least-squares polynomial."""
        ordered = np.sort(batch.X[..., 0], axis=1)
        distinct = 1 + np.count_nonzero(ordered[:, 1:] != ordered[:, :-1], axis=1, keepdims=True)
        return np.asarray((self._degrees < distinct) & np.isfinite(ordered[:, :1] + ordered[:, -1:]))


def orthonormal_basis(rows: Floats, n: int, degree: int, *, careful: bool = False) -> Floats:
    """Return (sets, degree + 1, rows): polynomials at `rows` that are orthonormal on each set's first n."""
    x = rows - rows[:, :n].mean(axis=1, keepdims=True)
    # Each degree is contiguous, so that a step of the recurrence is one pass through memory.
    basis = np.empty((degree + 1, *x.shape))
    by_set = basis.swapaxes(0, 1)
    basis[0] = n**-0.5
    norm = np.zeros((len(x), 1))
    for k in range(degree):
        following = np.multiply(x, basis[k], out=basis[k + 1])
        if careful:
            for _ in range(2):
                following -= (following[:, None, :n] @ by_set[:, : k + 1, :n].mT @ by_set[:, : k + 1])[:, 0]
        elif k:  # Forsythe's three terms. The first step needs none, because x is centred.
            following -= norm * basis[k - 1]
            following -= np.vecdot(following[:, :n], basis[k, :, :n])[:, None] * basis[k]
        norm = np.sqrt(np.vecdot(following[:, :n], following[:, :n]))[:, None]
        following *= 1 / norm
    if not careful:
        # Three terms lose orthogonality as the degree nears n, and the last polynomial shows it first.
        overlaps = np.vecdot(basis[:-1, :, :n], basis[-1, :, :n])
        if (lost := ~(np.abs(overlaps).max(axis=0, initial=0) < 1e-13)).any():
            by_set[lost] = orthonormal_basis(rows[lost], n, degree, careful=True)
    return by_set
