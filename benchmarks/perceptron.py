"""scikit-learn's network, set up to do the work of `gengap.Network`."""

from collections.abc import Sequence

import numpy as np
from sklearn.base import clone
from sklearn.neural_network import MLPRegressor

from benchmarks.experts import initial_weights
from gengap.arrays import Array, Estimator, Floats


class Perceptron(MLPRegressor):  # type: ignore[misc]
    """Starts from weights of the same spread, without which the errors of early epochs differ."""

    def _init_coef(self, fan_in: int, fan_out: int, dtype: type) -> tuple[Floats, Floats]:
        if fan_out == 1:
            return initial_weights(1, fan_in, self._random_state)[1][:, None], np.zeros(1)
        hidden, _ = initial_weights(fan_in, fan_out, self._random_state)
        return hidden[:-1], hidden[-1]


def perceptron_like(network: Estimator, n: int) -> Perceptron:
    return Perceptron(
        hidden_layer_sizes=network.units,
        activation=network.activation,
        alpha=0,
        batch_size=n,
        learning_rate_init=network.learning_rate,
        shuffle=False,
        n_iter_no_change=np.inf,
    )


def by_partial_fit(perceptron: Estimator, epochs: Sequence[int], X: Floats, y: Array, asked: Floats) -> Array:
    """Train once, and predict at each of the epochs."""
    perceptron, predictions = clone(perceptron), []
    for epoch in range(1, max(epochs) + 1):
        perceptron.partial_fit(X, y)
        if epoch in epochs:
            predictions.append(perceptron.predict(asked))
    return np.array(predictions)
