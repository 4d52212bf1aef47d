"""Polynomial regression on one input that stays accurate where the fit is ill-conditioned."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any, ClassVar, Self

import numpy as np
from numpy.polynomial import legendre, polynomial, polyutils
from numpy.typing import ArrayLike
from scipy.linalg import lstsq, solve_triangular
from sklearn.base import BaseEstimator, RegressorMixin, _fit_context
from sklearn.utils._param_validation import Interval, StrOptions
from sklearn.utils.validation import check_is_fitted, validate_data

from gengap.arrays import Floats

_SERIES: dict[str, Any] = {"legendre": legendre.Legendre, "monomial": polynomial.Polynomial}
_COLUMNS: dict[str, Any] = {"legendre": legendre.legvander, "monomial": polynomial.polyvander}
_WINDOW = (-1.0, 1.0)


class Polynomial(RegressorMixin, BaseEstimator):
    """Least-squares polynomial in one input, with an optional ridge penalty.

    Where the data leave the fit open, it is the one whose penalised coefficients have the least norm.

    Parameters
    ----------
    degree : int, default=1
        The highest power. Degree 0 is a constant.
    alpha : float, default=0
        Added to the diagonal of ZᵀZ, where Z holds the basis polynomials at the training inputs.
    basis : {"legendre", "monomial"}, default="legendre"
        The polynomials whose coefficients are penalised and reported.
    penalize_intercept : bool, default=False
        Whether the penalty reaches the constant term too.
    domain : (float, float), default=None
        An interval that is mapped onto [-1, 1] before the basis is taken. By default x is used as it is.

    Attributes
    ----------
    coef_ : ndarray of shape (degree,)
        The coefficients of the basis polynomials from degree 1 up.
    intercept_ : float
        The constant term.
    series_ : numpy.polynomial.Legendre or numpy.polynomial.Polynomial
        The fitted function.

    Examples
    --------
    >>> fit = Polynomial(degree=2, basis="monomial").fit([[0], [1], [2]], [1, 6, 17])
    >>> fit.coef_.round(6), fit.predict([[3]]).round(6)
    (array([2., 3.]), array([34.]))
    """

    _parameter_constraints: ClassVar[dict[str, Any]] = {
        "degree": [Interval(Integral, 0, None, closed="left")],
        "alpha": [Interval(Real, 0, None, closed="left")],
        "basis": [StrOptions(set(_SERIES))],
        "penalize_intercept": ["boolean"],
        "domain": ["array-like", None],
    }

    def __init__(
        self,
        degree: int = 1,
        *,
        alpha: float = 0.0,
        basis: str = "legendre",
        penalize_intercept: bool = False,
        domain: Sequence[float] | None = None,
    ) -> None:
        self.degree = degree
        self.alpha = alpha
        self.basis = basis
        self.penalize_intercept = penalize_intercept
        self.domain = domain

    @_fit_context(prefer_skip_nested_validation=True)  # type: ignore[untyped-decorator]
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to inputs of shape (n, 1) and outputs of shape (n,)."""
        inputs, outputs = validate_data(self, X, y, dtype=np.float64, y_numeric=True)
        if self.n_features_in_ != 1:
            raise ValueError(
                f"Polynomial takes one input, not {self.n_features_in_}. "
                "For several, put PolynomialFeatures before LinearRegression or Ridge."
            )
        x = inputs[:, 0]
        if self.alpha == 0 and len(np.unique(x)) > max(self.degree, 1):
            # The fit is then the same in every basis, so take one that suits these inputs.
            span = x.min(), x.max()
            columns = _COLUMNS["legendre"](polyutils.mapdomain(x, span, _WINDOW), self.degree)
            self.series_ = legendre.Legendre(_least_squares(columns, outputs), span)
        else:
            self.series_ = _SERIES[self.basis](self._solve(x, outputs), self._interval)
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """Return the fitted polynomial at inputs of shape (points, 1)."""
        check_is_fitted(self)
        return np.asarray(self.series_(validate_data(self, X, dtype=np.float64, reset=False)[:, 0]))

    def columns(self, x: Floats) -> Floats:
        """Return the basis polynomials at x, on a further last axis of length degree + 1."""
        return np.asarray(_COLUMNS[self.basis](polyutils.mapdomain(x, self._interval, _WINDOW), self.degree))

    @property
    def coef_(self) -> Floats:
        return self._coefficients()[1:]

    @property
    def intercept_(self) -> float:
        return float(self._coefficients()[0])

    def _coefficients(self) -> Floats:
        check_is_fitted(self)
        found = self.series_.convert(self._interval, _SERIES[self.basis]).coef
        return np.pad(found, (0, self.degree + 1 - len(found)))  # numpy drops trailing zeros

    @property
    def _interval(self) -> Floats:
        return np.asarray(_WINDOW if self.domain is None else self.domain, dtype=np.float64)

    def _validate_params(self) -> None:
        super()._validate_params()
        ends = self._interval
        if ends.shape != (2,) or not -np.inf < ends[0] < ends[1] < np.inf:
            raise ValueError(f"The domain of Polynomial must be two numbers, a < b. Got {self.domain!r}.")

    def _solve(self, x: Floats, y: Floats) -> Floats:
        """Return the coefficients of a fit that depends on the basis: penalised, or of least norm."""
        if self.alpha > 0:
            penalty = np.sqrt(self.alpha) * np.eye(self.degree + 1)[0 if self.penalize_intercept else 1 :]
            return _least_squares(np.vstack([self.columns(x), penalty]), np.pad(y, (0, len(penalty))))
        # Merging repeated inputs leaves independent rows, so no rank has to be guessed.
        distinct, which = np.unique(x, return_inverse=True)
        columns, means = self.columns(distinct), np.bincount(which, y) / np.bincount(which)
        if self.penalize_intercept:
            return np.asarray(lstsq(columns, means)[0])
        slopes = lstsq(columns[1:, 1:] - columns[0, 1:], means[1:] - means[0])[0]
        return np.concatenate([[means[0] - columns[0, 1:] @ slopes], slopes])


def _least_squares(columns: Floats, y: Floats) -> Floats:
    # QR cuts no rank and does not mind columns of very different sizes.
    q, r = np.linalg.qr(columns)
    return np.asarray(solve_triangular(r, y @ q))
