"""The lasso's exact, piecewise linear path, followed for many training sets at once."""

import numpy as np

from gengap.arrays import Flags, Floats, Ints


def lasso_path(gram: Floats, products: Floats, penalties: Floats) -> tuple[Floats, Flags, Floats]:
    """Minimise ½‖y − Zw‖² + λ‖w‖₁ at each λ, from ZᵀZ (sets, p, p) and Zᵀy (sets, p).

    Returns the weights (sets, penalties, p), whether each is verified as the only solution, and the sum of
    the variance inflation factors of its non-zero columns, at the worst point of the path so far.
    """
    sets, p = products.shape
    weights, inflation = np.zeros((sets, len(penalties), p)), np.full((sets, len(penalties)), np.inf)
    # Row j gives w_j if that is non-zero, and otherwise column j's product with the residual. It is linear
    # in λ: the last entry is its value at 0, and the others, times the signs of w, add up to its slope.
    table = np.concatenate([-gram, products[..., None]], axis=2)
    signs, squares = np.zeros((sets, p)), np.einsum("sii->si", gram)
    level, worst, running = np.full(sets, np.inf), np.zeros(sets), np.arange(sets)
    for _ in range(4 * p + 4):  # longer paths are rare, and stay unverified
        start, slope = table[..., p], np.vecdot(table[..., :p], signs[:, None])
        column, sign, knot = _next_knot(start, slope, signs)
        knot = np.minimum(knot, level)
        is_active = np.abs(signs)
        worst = np.maximum(
            worst, np.vecdot(np.abs(np.einsum("sii->si", table[..., :p])), is_active * squares)
        )
        row, which = np.nonzero((penalties >= knot[:, None]) & (penalties < level[:, None]))
        weights[running[row], which] = is_active[row] * (start[row] + penalties[which, None] * slope[row])
        inflation[running[row], which] = worst[row]
        level, going = knot, knot > penalties.min()
        if not going.all():
            table, signs, squares, level, worst, running, column, sign = (
                array[going] for array in (table, signs, squares, level, worst, running, column, sign)
            )
        if not len(running):
            break
        signs[np.arange(len(signs)), column] = sign
        _exchange(table, column)
    return weights, _is_optimal(gram, products, penalties, weights), inflation


def total_inflation(gram: Floats) -> Floats:
    """Return the sum of all columns' variance inflation factors, which is huge if any are collinear."""
    lengths = np.sqrt(np.einsum("sii->si", gram))
    is_zero = lengths == 0
    correlations = gram / (lengths + is_zero)[:, None] / (lengths + is_zero)[..., None]
    correlations += np.eye(gram.shape[1]) * (1e-10 + is_zero[:, None])
    return np.asarray(np.einsum("sii->s", np.linalg.inv(correlations)))


def _next_knot(start: Floats, slope: Floats, signs: Floats) -> tuple[Ints, Floats, Floats]:
    """Return the column that next enters or leaves as λ falls, its sign from then on, and that λ."""
    is_active = signs != 0
    side = np.sign(start)
    # A product enters when it reaches ±λ. A weight leaves when it reaches 0, on its way to the other sign.
    knots = np.abs(start) / (~is_active - side * slope)
    knots = np.where((knots > 0) & (side != signs), knots, 0)
    rows, column = np.arange(len(knots)), knots.argmax(axis=1)
    return column, np.where(is_active[rows, column], 0, side[rows, column]), knots[rows, column]


def _exchange(table: Floats, column: Ints) -> None:
    """Pivot each table in place, so that one column's weight and product swap roles."""
    rows = np.arange(len(table))
    pivot = table[rows, column, column][:, None]
    across, down = table[rows, column] / pivot, table[rows, :, column]
    table -= np.einsum("si,sj->sij", down, across)
    table[rows, column] = -across
    table[rows, :, column] = down / pivot
    table[rows, column, column] = 1 / pivot[:, 0]


def _is_optimal(gram: Floats, products: Floats, penalties: Floats, weights: Floats) -> Flags:
    """Check the optimality conditions afresh. A zero weight on their edge means a tie between columns."""
    pull = (products[:, None] - weights @ gram) / penalties[:, None]
    holds = np.where(weights == 0, np.abs(pull) < 1 - 1e-7, np.abs(pull - np.sign(weights)) < 1e-7)
    return np.asarray(holds.all(axis=2))
