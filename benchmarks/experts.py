"""What an expert in numpy would write: one training set at a time, with the sweep's work shared.

Each takes the estimator, the swept values, a training set and the points asked about, and returns
predictions of shape (settings, points).
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.polynomial.legendre import legvander
from scipy.spatial import KDTree
from sklearn import config_context
from sklearn.base import is_classifier
from sklearn.linear_model import lasso_path
from sklearn.tree import DecisionTreeRegressor

from gengap.arrays import Array, Estimator, Floats

Predictor = Callable[[Estimator, Sequence[Any], Floats, Array, Floats], Array]

# Seeding a generator for every tree would cost more than a small tree does.
_RANDOM = np.random.RandomState(0)


def polynomials(_: Estimator, degrees: Sequence[int], X: Floats, y: Array, asked: Floats) -> Array:
    columns = legvander(asked[:, 0], max(degrees))
    return np.array(
        [columns[:, : d + 1] @ np.linalg.lstsq(columns[: len(X), : d + 1], y)[0] for d in degrees]
    )


def ridge(_: Estimator, alphas: Sequence[float], X: Floats, y: Array, asked: Floats) -> Array:
    centre = X.mean(axis=0)
    U, s, Vt = np.linalg.svd(X - centre, full_matrices=False)
    coefficients = (s / (s**2 + np.array(alphas)[:, None]) * (y @ U)) @ Vt
    return np.asarray(coefficients @ (asked - centre).T + y.mean())


def cubic_ridge(estimator: Estimator, alphas: Sequence[float], X: Floats, y: Array, asked: Floats) -> Array:
    powers = np.vander(asked[:, 0], 4)[:, :3]
    return ridge(estimator, alphas, powers[: len(X)], y, powers)


def lasso(_: Estimator, alphas: Sequence[float], X: Floats, y: Array, asked: Floats) -> Array:
    """The penalties must be in falling order."""
    centre = X.mean(axis=0)
    with config_context(skip_parameter_validation=True):
        centred = np.asfortranarray(X - centre)
        path = lasso_path(centred, y - y.mean(), alphas=np.array(alphas), precompute=False, check_input=False)
    return np.asarray(path[1].T @ (asked - centre).T + y.mean())


def neighbors(estimator: Estimator, ks: Sequence[int], X: Floats, y: Array, asked: Floats) -> Array:
    _, rows = KDTree(X).query(asked, range(1, max(ks) + 1))
    means: Floats = (y[rows].cumsum(axis=1)[:, np.array(ks) - 1] / ks).T
    return means > 0.5 if is_classifier(estimator) else means


def tree(_: Estimator, depths: Sequence[int], X: Floats, y: Array, asked: Floats) -> Array:
    asked = asked.astype(np.float32)
    return _cut(_grow(asked[: len(X)], y, max(depths)), depths, asked)


def forest_depths(forest: Estimator, depths: Sequence[int], X: Floats, y: Array, asked: Floats) -> Array:
    asked = asked.astype(np.float32)
    members = _members(asked[: len(X)], y, max(depths), forest.n_estimators)
    return np.asarray(np.mean([_cut(member, depths, asked) for member in members], axis=0))


def forest_sizes(_: Estimator, sizes: Sequence[int], X: Floats, y: Array, asked: Floats) -> Array:
    asked = asked.astype(np.float32)
    said = [member.predict(asked).ravel() for member in _members(asked[: len(X)], y, None, max(sizes))]
    return np.asarray(np.cumsum(said, axis=0)[np.array(sizes) - 1] / np.array(sizes)[:, None])


def network(estimator: Estimator, epochs: Sequence[int], X: Floats, y: Array, asked: Floats) -> Array:
    """Full-batch Adam, with every weight in one vector."""
    units, (n, inputs) = estimator.units, X.shape
    asked = np.column_stack([asked, np.ones(len(asked))])
    weights, gradient, mean, square = np.zeros((4, (inputs + 2) * units + 1))
    hidden_weights, output_weights = weights[: -units - 1].reshape(-1, units), weights[-units - 1 : -1]
    hidden_weights[:], output_weights[:] = initial_weights(inputs, units, _RANDOM)
    predictions, checkpoints, X = [], set(epochs), asked[:n]
    for step in range(1, max(epochs) + 1):
        hidden = np.tanh(X @ hidden_weights)
        residuals = (hidden @ output_weights + (weights[-1] - y)) / n
        gradient[: -units - 1] = ((X.T * residuals) @ (1 - hidden * hidden) * output_weights).ravel()
        gradient[-units - 1 : -1], gradient[-1] = residuals @ hidden, residuals.sum()
        mean += 0.1 * (gradient - mean)
        square += 0.001 * (gradient * gradient - square)
        rate = estimator.learning_rate * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step)
        weights -= rate * mean / (np.sqrt(square) + 1e-8)
        if step in checkpoints:
            predictions.append(np.tanh(asked @ hidden_weights) @ output_weights + weights[-1])
    return np.array(predictions)


def initial_weights(inputs: int, units: int, random: np.random.RandomState) -> tuple[Floats, Floats]:
    """Return hidden weights, their biases last, and output weights, spread as in `gengap.Network`."""
    return random.uniform(-1, 1, (inputs + 1, units)) / inputs**0.5, random.uniform(-1, 1, units) / units


def _grow(X: Array, y: Array, depth: int | None, weights: Array | None = None) -> Any:
    with config_context(skip_parameter_validation=True):
        grower = DecisionTreeRegressor(max_depth=depth, random_state=_RANDOM)
        return grower.fit(X, y, sample_weight=weights, check_input=False).tree_


def _members(X: Array, y: Array, depth: int | None, size: int) -> list[Any]:
    resamples = _RANDOM.randint(len(X), size=(size, len(X)))
    return [_grow(X, y, depth, np.bincount(rows, minlength=len(X))) for rows in resamples]


def _cut(grown: Any, depths: Sequence[int], asked: Array) -> Array:
    paths = grown.decision_path(asked)
    places = np.minimum(paths.indptr[:-1] + np.array(depths)[:, None], paths.indptr[1:] - 1)
    return np.asarray(grown.value.ravel()[paths.indices[places]])
