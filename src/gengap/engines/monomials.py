"""`PolynomialFeatures` and `LinearRegression` on one input, with one factorisation for every degree."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cached_property
from numbers import Integral

import numpy as np
from sklearn.preprocessing import PolynomialFeatures

from gengap.arrays import Estimator, Flags, Floats, Ints
from gengap.engines.base import Batch, Predictions, Task
from gengap.engines.degree import polynomial_degree
from gengap.engines.enclosing import around
from gengap.engines.linear import OrdinaryLeastSquares
from gengap.engines.nesting import parameter_key, split
from gengap.engines.orthogonal import OrthogonalPolynomials
from gengap.engines.pipelines import BehindBatchedPrefix
from gengap.engines.transforms import transform

_ONE_DEGREE = around(BehindBatchedPrefix, OrdinaryLeastSquares)
_WORST_CONDITION = 1e7


class Monomials(OrthogonalPolynomials):
    """Where `LinearRegression` cuts no rank, its fit is the least-squares polynomial."""

    name = "linear"

    @classmethod
    def sharing_key(cls, estimator: Estimator, task: Task) -> Hashable | None:
        if task.inputs != 1 or "coefficients" in task.extras:
            return None
        transformers, last = split(estimator)
        powers = [step for step in transformers if type(step) is PolynomialFeatures]
        if len(powers) != 1 or _ONE_DEGREE.sharing_key(estimator, task) is None:
            return None
        is_whole = isinstance(powers[0].degree, Integral) and not powers[0].interaction_only
        if not (is_whole and 0 < powers[0].degree < task.n_train and last.fit_intercept):
            return None
        return tuple(parameter_key(step, ignore={"degree"}) for step in transformers), last.tol

    @cached_property
    def _degrees(self) -> Ints:
        return np.array([polynomial_degree(estimator) for estimator in self.estimators], np.int64)

    @cached_property
    def _highest(self) -> tuple[list[Estimator], Estimator]:
        return split(self.estimators[int(self._degrees.argmax())])

    def _is_determined(self, batch: Batch, basis: Floats) -> Flags:
        (transformers, regression), top = self._highest, basis.shape[1] - 1
        powers = transform(transformers, replace(batch, queries=batch.queries[:, :0])).X[..., -top:]
        # Leaving out the constant polynomial centres the powers.
        triangle = np.triu(basis[:, 1:] @ powers)
        inverse, uncentred = _leading_norms(_inverse(triangle)), _leading_norms(powers)
        # Frobenius norms bound the condition numbers from above. Before centring, that limits the digits.
        is_kept = (_leading_norms(triangle) * inverse * regression.tol < 1) & (
            uncentred * inverse < _WORST_CONDITION
        )
        return np.asarray(is_kept[:, self._degrees - 1] & super()._is_determined(batch, basis))

    @staticmethod
    def _stand_in(estimators: Sequence[Estimator], task: Task, batch: Batch) -> Predictions:
        return _ONE_DEGREE(estimators, task).predict(batch)


def _inverse(triangle: Floats) -> Floats:
    """Invert upper triangles, in which a zero pivot spoils only the columns from there on."""
    inverse = np.zeros_like(triangle)
    for k in range(triangle.shape[1]):
        inverse[:, k, k] = 1 / triangle[:, k, k]
        inverse[:, :k, k] = np.vecdot(inverse[:, :k, :k], triangle[:, None, :k, k]) * -inverse[:, k, k, None]
    return inverse


def _leading_norms(matrices: Floats) -> Floats:
    """Return (sets, columns): the Frobenius norm of each matrix's first column, first two, and so on."""
    return np.asarray(np.sqrt(np.einsum("sij,sij->sj", matrices, matrices).cumsum(axis=1)))
