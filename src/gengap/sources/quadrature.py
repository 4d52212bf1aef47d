"""Integrating over one input: exactly for polynomial fits, and without bias for any other."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.polynomial import hermite_e, legendre

from gengap.arrays import Floats
from gengap.sources.streams import Stream

HIGHEST_DEGREE = 100
_PANELS = 2**14  # a jump in the truth then costs under 1e-5 of its square


def stratified(stream: Stream, blocks: range, count: int) -> Floats:
    """Return shape (blocks, count): one uniform draw from each equal slice of (0, 1)."""
    return (np.arange(count) + stream.draw("random", blocks, count)) / count


@dataclass(frozen=True)
class GaussRule:
    """Nodes that are exact for the square of a polynomial, on [-1, 1] or under the standard normal.

    A fit's error is its distance to the truth's projection onto polynomials, plus the remainder of
    that projection. So a fine rule meets the truth once, and each fit needs only degree + 1 nodes.
    """

    nodes: Floats
    weights: Floats
    fine_nodes: Floats
    fine_weights: Floats
    _basis: Floats  # (degree + 1, nodes), orthonormal
    _fine_basis: Floats

    def resolves(self, truth: Floats) -> bool:
        """Return False where one fine node holds much of the truth's variance, as it does beside a pole."""
        shares = (truth - truth @ self.fine_weights) ** 2 * self.fine_weights
        return bool(shares.max() <= 0.01 * shares.sum())

    def project(self, truth: Floats) -> tuple[Floats, float]:
        """Return the projection at the nodes and the remainder, given the truth at the fine nodes."""
        coefficients = self._fine_basis @ (truth * self.fine_weights)
        remainder = (truth - coefficients @ self._fine_basis) ** 2 @ self.fine_weights
        return coefficients @ self._basis, float(remainder)


@cache
def gauss_rule(family: str, degree: int) -> GaussRule:
    """`family` is uniform or normal."""
    offsets, shares = legendre.leggauss(3)
    fine = ((2 * np.arange(_PANELS)[:, None] + 1 + offsets) / _PANELS - 1).ravel()
    fine_weights = np.tile(shares, _PANELS)
    if family == "uniform":
        nodes, weights = legendre.leggauss(degree + 1)
        vander, norms = legendre.legvander, 1 / np.sqrt(2 * np.arange(degree + 1) + 1)
    else:
        fine = fine * (12 + 2 * np.sqrt(degree))
        fine_weights = fine_weights * np.exp(-(fine**2) / 2)
        nodes, weights = hermite_e.hermegauss(degree + 1)
        vander, norms = hermite_e.hermevander, np.cumprod(np.sqrt(np.arange(degree + 1).clip(1)))
    basis, fine_basis = ((vander(x, degree) / norms).T for x in (nodes, fine))
    return GaussRule(
        nodes, weights / weights.sum(), fine, fine_weights / fine_weights.sum(), basis, fine_basis
    )
