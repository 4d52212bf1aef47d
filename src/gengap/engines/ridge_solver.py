"""Penalised and minimum-norm least squares, for many training sets and penalties at once."""

import numpy as np

from gengap.arrays import Flags, Floats

# Either route loses about this factor of the sixteen digits. Worse problems are reported as unsound.
_WORST_CONDITION = 1e6
# An eigendecomposition costs about as much as this many direct solutions.
_FEW_PENALTIES = 4


def solve_ridge(
    Z: Floats, y: Floats, alphas: Floats, *, centred: bool, cut: float = 0
) -> tuple[Floats, Flags]:
    """Return weights (sets, penalties, outputs, p) and which of them are sound, (sets, penalties).

    Z is (sets, p, n) and y is (sets, outputs, n). Singular values up to `cut` times the largest are dropped.
    """
    weights, sound = _by_gram_matrix(Z, y, alphas, centred, cut)
    if (hard := ~sound.all(axis=1)).any():
        weights[hard], sound[hard] = _by_singular_values(Z[hard], y[hard], alphas, centred, cut)
    return weights, sound


def _by_gram_matrix(Z: Floats, y: Floats, alphas: Floats, centred: bool, cut: float) -> tuple[Floats, Flags]:
    """Solve the normal equations in the smaller of p and n: quick, but it squares the condition number."""
    sets, p, n = Z.shape
    is_wide = p > n
    gram, right = (Z.mT @ Z, y) if is_wide else (Z @ Z.mT, y @ Z.mT)
    diagonal = np.einsum("sii->si", gram)
    typical = diagonal.mean(axis=1, keepdims=True)
    # Directions in which `right` is zero anyway are filled in, lest they pass for ill-conditioning.
    if not is_wide:
        np.copyto(diagonal, typical, where=diagonal == 0)
    elif centred:
        gram += typical[..., None] / n

    weights = np.empty((sets, len(alphas), *right.shape[1:]))
    sound = np.ones((sets, len(alphas)), bool)
    direct = (len(alphas) <= _FEW_PENALTIES) & (diagonal.sum(axis=1) < alphas.min() * _WORST_CONDITION)
    if direct.any():
        shifted = gram[direct, None] + alphas[:, None, None] * np.eye(min(p, n))
        weights[direct] = np.linalg.solve(shifted, right[direct, None].mT).mT
    if not direct.all():
        values, vectors = np.linalg.eigh(gram[~direct])
        shifted = values[:, None] + alphas[:, None]
        weights[~direct] = filtered(right[~direct] @ vectors, 1 / shifted, vectors.mT)
        sound[~direct] = shifted[..., 0] > shifted[..., -1] * max(1 / _WORST_CONDITION, 2 * cut**2)
    if is_wide:
        weights = (weights.reshape(sets, -1, n) @ Z.mT).reshape(sets, len(alphas), -1, p)
    return weights, sound


def _by_singular_values(
    Z: Floats, y: Floats, alphas: Floats, centred: bool, cut: float
) -> tuple[Floats, Flags]:
    left, values, right = np.linalg.svd(Z.mT, full_matrices=False)
    rank = max(1, Z.shape[2] - centred)  # centring uses up one row
    left, values, right = left[..., :rank], values[:, None, :rank], right[:, :rank]
    largest, shifted = values[..., :1], values**2 + alphas[:, None]
    if cut:
        factors = np.where(values > cut * largest, values / shifted, 0)
        # Rounding decides the fate of a value at the cut.
        sound = (np.abs(values - cut * largest) > 1e-14 * largest).all(axis=2)
    else:
        factors = values / shifted
        sound = shifted[..., -1] > (largest[..., 0] / _WORST_CONDITION) ** 2
    return filtered(y @ left, factors, right), sound


def filtered(components: Floats, factors: Floats, directions: Floats) -> Floats:
    """Combine (sets, outputs, k), (sets, penalties, k) and (sets, k, p) to (sets, penalties, outputs, p)."""
    scaled = factors[:, :, None] * components[:, None]
    return (scaled.reshape(len(scaled), -1, scaled.shape[-1]) @ directions).reshape(*scaled.shape[:-1], -1)
