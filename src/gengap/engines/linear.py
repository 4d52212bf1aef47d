"""`LinearRegression`, `Ridge`, `Lasso` and penalised polynomials: one weight for each column."""

from abc import abstractmethod
from collections.abc import Collection, Hashable
from functools import cached_property
from numbers import Real

import numpy as np
from sklearn.linear_model import Lasso, LinearRegression, Ridge

from gengap.arrays import Estimator, Flags, Floats
from gengap.engines.base import Batch, Task
from gengap.engines.homotopy import lasso_path, total_inflation
from gengap.engines.least_squares import LeastSquaresEngine
from gengap.engines.nesting import is_valid, parameter_key
from gengap.engines.parameters import is_plain
from gengap.engines.ridge_solver import solve_ridge
from gengap.learners.polynomial import Polynomial

_SWEEPS_PER_INFLATION, _SWEEPS_TO_DROP = 8, 40


class LinearModels(LeastSquaresEngine):
    """Centres the columns, has a subclass find the weights, and predicts."""

    @abstractmethod
    def _weights(self, Z: Floats, y: Floats) -> tuple[Floats, Flags]:
        """Return weights (sets, settings, outputs, p) and which are sound, from centred Z (sets, p, n)."""

    def _columns(self, X: Floats) -> Floats:
        return X

    @property
    def _has_intercept(self) -> bool:
        return bool(self.estimators[0].fit_intercept)

    @cached_property
    def _alphas(self) -> Floats:
        return np.array([estimator.alpha for estimator in self.estimators], np.float64)

    @property
    def _values_per_set(self) -> int:
        p = self._columns(np.zeros((1, 1, self.task.inputs))).shape[2]
        return int((p + 1) * max(self.task.n_train, len(self.estimators), p))

    def _solve(self, batch: Batch, train: Floats, new: Floats) -> tuple[Flags, Floats]:
        rows, queries = (_with_ones(self._columns(table)) for table in (batch.X, batch.queries))
        Z, (sets, _, n) = rows[:, :-1], rows.shape
        averager = np.full(n, 1.0)
        means, y_means = (values @ averager / n * self._has_intercept for values in (Z, batch.y))
        Z -= means[..., None]
        spread = np.vecdot(Z, Z)
        # Not data that are infinite, that would overflow, or that centring has left as mere rounding error.
        is_negligible = spread <= 1e-26 * spread.max(axis=1, keepdims=True)
        usable = ((spread < 1e150) & (is_negligible | (spread > 1e-16 * n * means**2))).all(axis=1)
        Z[~usable] = 0
        weights, sound = self._weights(Z, batch.y - y_means[..., None])
        terms = np.empty((*weights.shape[:-1], rows.shape[1]))
        terms[..., :-1], terms[..., -1] = weights, y_means[:, None]
        flat = terms.reshape(sets, -1, rows.shape[1])
        np.matmul(flat, rows, out=train.reshape(sets, -1, n))
        flat[..., -1] -= (flat[..., :-1] @ means[..., None])[..., 0]
        by_block = flat.reshape(len(queries), -1, rows.shape[1])
        np.matmul(by_block, queries, out=new.reshape(*by_block.shape[:2], new.shape[-1]))
        # The intercept takes in every weight, so it is finite only if they all are.
        return sound & usable[:, None] & np.isfinite(terms[..., -1]).all(axis=2), weights


def _with_ones(table: Floats) -> Floats:
    """Return (sets, p + 1, rows) from (sets, rows, p), so that one product adds the intercept too."""
    extended = np.empty((len(table), table.shape[2] + 1, table.shape[1]))
    extended[:, :-1], extended[:, -1] = table.mT, 1
    return extended


def _takes(estimator: Estimator, task: Task, kind: type, honoured: Collection[str]) -> bool:
    common = {"fit_intercept", "copy_X", "n_jobs", "random_state"}
    return not task.classes and is_plain(estimator, kind, {*common, *honoured}) and is_valid(estimator)


class OrdinaryLeastSquares(LinearModels):
    """`LinearRegression`, with the rank cut that it makes."""

    name = "linear"
    linear = True

    @classmethod
    def sharing_key(cls, estimator: Estimator, task: Task) -> Hashable | None:
        # scikit-learn 1.6 has no `tol`, and cuts singular values elsewhere.
        if not _takes(estimator, task, LinearRegression, {"tol"}) or not hasattr(estimator, "tol"):
            return None
        # With so low a cut, rounding decides whether the direction lost to centring is fitted.
        is_fragile = estimator.tol < 1e-12 and task.inputs >= task.n_train
        return None if is_fragile or not 0 < estimator.tol < 1 else (estimator.fit_intercept, estimator.tol)

    def _weights(self, Z: Floats, y: Floats) -> tuple[Floats, Flags]:
        alphas = np.zeros(len(self.estimators))
        return solve_ridge(Z, y, alphas, centred=self._has_intercept, cut=self.estimators[0].tol)


class RidgePath(LinearModels):
    """`Ridge` at every penalty."""

    name = "ridge"
    linear = True

    @classmethod
    def sharing_key(cls, estimator: Estimator, task: Task) -> Hashable | None:
        # The direct solvers ignore `tol` and `max_iter`.
        if not _takes(estimator, task, Ridge, {"alpha", "solver", "tol", "max_iter"}):
            return None
        is_direct = estimator.solver in ("auto", "cholesky", "svd")
        is_penalised = isinstance(estimator.alpha, Real) and float(estimator.alpha) > 0
        return (estimator.fit_intercept,) if is_direct and is_penalised else None

    def _weights(self, Z: Floats, y: Floats) -> tuple[Floats, Flags]:
        return solve_ridge(Z, y, self._alphas, centred=self._has_intercept)


class PolynomialPath(RidgePath):
    """A `Polynomial` of one degree at every penalty, where the basis matters."""

    name = "polynomial"

    @classmethod
    def sharing_key(cls, estimator: Estimator, task: Task) -> Hashable | None:
        if type(estimator) is not Polynomial or not is_valid(estimator) or task.classes or task.inputs != 1:
            return None
        return parameter_key(estimator, ignore={"alpha"})

    @property
    def _has_intercept(self) -> bool:
        return not self.estimators[0].penalize_intercept

    def _columns(self, X: Floats) -> Floats:
        columns: Floats = self.estimators[0].columns(X[..., 0])
        return columns[..., 1:] if self._has_intercept and self.estimators[0].degree else columns

    def _solve(self, batch: Batch, train: Floats, new: Floats) -> tuple[Flags, Floats]:
        sound, weights = super()._solve(batch, train, new)
        return sound, weights[..., weights.shape[-1] - self.estimators[0].degree :]


class LassoPath(LinearModels):
    """`Lasso` at every penalty, exactly, wherever its coordinate descent would have converged."""

    name = "lasso"

    @classmethod
    def sharing_key(cls, estimator: Estimator, task: Task) -> Hashable | None:
        # The path costs the cube of the inputs, and a looser `tol` asks for an unfinished fit.
        if task.inputs > 100 or not _takes(estimator, task, Lasso, {"alpha", "tol", "max_iter"}):
            return None
        is_exact = estimator.alpha > 0 and 1e-12 <= estimator.tol <= 1e-4 and estimator.max_iter is not None
        return (estimator.fit_intercept, estimator.tol, estimator.max_iter) if is_exact else None

    def _weights(self, Z: Floats, y: Floats) -> tuple[Floats, Flags]:
        gram, products, penalties = Z @ Z.mT, (y @ Z.mT)[:, 0], self._alphas * Z.shape[2]
        weights, optimal, inflation = lasso_path(gram, products, penalties)
        # Estimates, from above, of the sweeps that coordinate descent takes at the default `tol`. The lower
        # the penalty, the longer it takes to drop columns, unless they are all well conditioned together.
        allowed = self.estimators[0].max_iter * np.log(1e-4) / np.log(self.estimators[0].tol)
        to_drop = _SWEEPS_TO_DROP * np.abs(products).max(axis=1, keepdims=True) / penalties
        converges = _SWEEPS_PER_INFLATION * inflation + to_drop < allowed
        if (slow := ~converges.all(axis=1)).any():
            converges[slow] |= _SWEEPS_PER_INFLATION * total_inflation(gram[slow])[:, None] < allowed
        return weights[:, :, None], optimal & converges
