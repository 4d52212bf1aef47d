"""Full-batch Adam for networks with one hidden layer, on many training sets at once.

Each group of inputs feeds a small network of its own, and the outputs are summed. Weights have shape
(sets, groups, size) and inputs (sets, groups, width, points), where the width counts a row of ones.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, repeat

import numpy as np

from gengap.arrays import Array

# Adam's constants, as Kingma and Ba give them.
_BETA_1, _BETA_2, _EPSILON = 0.9, 0.999, 1e-8
# Far below _EPSILON. Without it the moments of a dead unit decay to subnormal numbers, which are slow.
_TINY = 1e-15
_EPOCHS_PER_DRAW = 16


@dataclass(frozen=True)
class Recipe:
    """All that decides the course of training, but for the data and the seed. See `gengap.Network`."""

    units: int
    activation: str
    learning_rate: float
    init_scale: float
    weight_decay: float
    dropout: float
    validation_share: float
    groups: int
    sharing: str
    tying: float

    def held_out(self, n: int) -> int:
        """Return how many of `n` rows decide when to stop."""
        return max(1, round(self.validation_share * n)) if self.validation_share else 0

    def objection(self, n: int, inputs: int) -> str | None:
        """Return why training sets of this shape cannot be used, if they cannot."""
        if inputs % self.groups:
            return f"groups: {self.groups} does not divide the {inputs} inputs. Choose a divisor."
        if self.held_out(n) >= n:
            return f"validation_share: {self.validation_share} leaves none of {n} rows to train on. Lower it."
        return None


def train(recipe: Recipe, X: Array, y: Array, seeds: Iterable[int], epochs: Sequence[int]) -> Array:
    """Return weights (sets, len(epochs), groups, size) from X (sets, n, inputs) and y (sets, n)."""
    generators = [np.random.default_rng(seed) for seed in seeds]
    weights = np.stack([initial_weights(recipe, X.shape[-1], generator) for generator in generators])
    if held_out := recipe.held_out(y.shape[1]):
        order = np.stack([generator.permutation(y.shape[1]) for generator in generators])
        X, y = np.take_along_axis(X, order[..., None], 1), np.take_along_axis(y, order, 1)
    loss = Loss(recipe, weights, _by_group(X, recipe.groups), y.astype(np.float32))
    masks = _masks(recipe, generators, y.shape[1]) if recipe.dropout else repeat(None)
    steps = _adam(weights, loss.gradient, recipe.learning_rate)
    best = weights.copy() if held_out else weights
    least_error = np.full(len(y), np.inf)
    kept = dict.fromkeys(epochs, weights)
    for epoch in range(max(epochs) + 1):
        error = loss.differentiate(next(masks))
        if error is not None:
            np.copyto(best, weights, where=(error < least_error)[:, None, None])
            np.fmin(least_error, error, out=least_error)
        if epoch in kept:
            kept[epoch] = best.copy()
        next(steps)
    return np.stack([kept[epoch] for epoch in epochs], axis=1)


def predict(recipe: Recipe, weights: Array, X: Array) -> Array:
    """Return outputs (points,) from one network's weights (groups, size) and X (points, inputs)."""
    first, second, bias = layers(weights, recipe.units)
    hidden = first.mT @ _by_group(X, recipe.groups)
    _activate(hidden, recipe.activation)
    # A sum in single precision would round differently for a row according to its position.
    return _output(hidden.astype(float), second, bias)


def initial_weights(recipe: Recipe, inputs: int, generator: np.random.Generator) -> Array:
    """Return uniform random weights (groups, size) for one network."""
    width = inputs // recipe.groups + 1
    weights = generator.uniform(-1, 1, (recipe.groups, (width + 1) * recipe.units + 1)).astype(np.float32)
    first, second, bias = layers(weights, recipe.units)
    first *= recipe.init_scale / np.sqrt(width - 1)
    # Small enough that the untrained network is nearly flat, however wide and steep its units are.
    second /= recipe.units * recipe.groups * max(1, recipe.init_scale)
    bias[:] = 0
    if recipe.sharing != "free":
        weights[:] = weights[0]
    return weights


def layers(weights: Array, units: int) -> tuple[Array, Array, Array]:
    """Return views: hidden weights (..., width, units), output weights (..., 1, units), bias (..., 1, 1)."""
    matrix = weights[..., :-1].reshape(*weights.shape[:-1], -1, units)
    return matrix[..., :-1, :], matrix[..., -1:, :], weights[..., None, -1:]


class Loss:
    """Half of: mean squared error + weight_decay · |weights|² + tying · |weights − their mean over groups|².

    It watches `weights` and reuses its buffers, as an epoch takes only microseconds.
    """

    def __init__(self, recipe: Recipe, weights: Array, inputs: Array, y: Array) -> None:
        self.recipe, self.weights, self.inputs, self.y = recipe, weights, inputs, y
        self.held_out = recipe.held_out(y.shape[1])
        self.gradient = np.empty_like(weights)
        self.layers = layers(weights, recipe.units)
        self.layer_gradients = layers(self.gradient, recipe.units)
        self.hidden = np.empty((*weights.shape[:2], recipe.units, y.shape[1]), weights.dtype)
        self.slope = np.empty_like(self.hidden)
        self.decay = np.full_like(weights, recipe.weight_decay)
        first, _, bias = layers(self.decay, recipe.units)
        first[..., -1, :] = bias[:] = 0

    def differentiate(self, mask: Array | None) -> Array | None:
        """Fill `gradient`. Return each set's squared error on the rows held out, which come first."""
        first, second, bias = self.layers
        hidden = np.matmul(first.mT, self.inputs, out=self.hidden)
        _activate(hidden, self.recipe.activation, self.slope)
        if mask is not None:
            hidden *= mask
            self.slope *= mask
        residual = _output(hidden, second, bias) - self.y
        unseen = residual[:, : self.held_out]
        error = np.square(unseen).sum(axis=1) if self.held_out else None
        unseen[:] = 0
        residual /= residual.shape[1] - self.held_out
        self._propagate(residual[:, None, None, :])
        self._restrain()
        return error

    def _propagate(self, residual: Array) -> None:
        first, second, bias = self.layer_gradients
        np.matmul(self.inputs * residual, self.slope.mT, out=first)
        first *= self.layers[1]
        np.matmul(residual, self.hidden.mT, out=second)
        bias[:] = residual.sum(axis=-1, keepdims=True)

    def _restrain(self) -> None:
        if self.recipe.weight_decay:
            self.gradient += self.decay * self.weights
        if self.recipe.sharing == "shared":
            # Copies that start equal and take equal steps are one set of weights.
            self.gradient[:] = self.gradient.sum(axis=1, keepdims=True)
        elif self.recipe.sharing == "tied":
            self.gradient += self.recipe.tying * (self.weights - self.weights.mean(axis=1, keepdims=True))


def _by_group(X: Array, groups: int) -> Array:
    """Turn (..., points, inputs) into (..., groups, width, points)."""
    *sets, points, inputs = X.shape
    grouped = np.ones((*sets, groups, inputs // groups + 1, points), np.float32)
    grouped[..., :-1, :] = X.mT.reshape(*sets, groups, inputs // groups, points)
    return grouped


def _activate(hidden: Array, activation: str, slope: Array | None = None) -> None:
    """Apply the activation in place, and write its derivative to `slope`."""
    if activation == "tanh":
        np.tanh(hidden, out=hidden)
        if slope is not None:
            np.subtract(1, np.square(hidden, out=slope), out=slope)
    else:
        # Multiplying by the slope is several times as fast as np.maximum with a scalar.
        slope = np.empty_like(hidden) if slope is None else slope
        np.copyto(slope, hidden > 0)
        hidden *= slope


def _output(hidden: Array, second: Array, bias: Array) -> Array:
    by_group: Array = (second @ hidden + bias)[..., 0, :]
    return by_group[..., 0, :] if by_group.shape[-2] == 1 else by_group.sum(axis=-2)


def _masks(recipe: Recipe, generators: Sequence[np.random.Generator], n: int) -> Iterator[Array]:
    """Yield each epoch's dropout factors (sets, groups, units, n), whose mean is 1."""
    shape = (_EPOCHS_PER_DRAW, recipe.groups, recipe.units, n)
    # Sixteen random bits decide each unit: drawing floats would double the cost of an epoch.
    words, threshold = int(np.prod(shape)) // 4, int(recipe.dropout * 2**16)
    factor = np.float32(2**16 / (2**16 - threshold))
    while True:
        bits = (generator.bit_generator.random_raw(words).view(np.uint16) for generator in generators)
        for kept in np.stack([(draw >= threshold).reshape(shape) for draw in bits], axis=1):
            mask = kept.astype(np.float32)
            mask *= factor
            mask[..., : recipe.held_out(n)] = 1
            yield mask


def _adam(weights: Array, gradient: Array, learning_rate: float) -> Iterator[None]:
    """Move `weights` one step each time, using up what `gradient` then holds."""
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    for step in count(1):
        gradient += _TINY
        mean += (1 - _BETA_1) * (gradient - mean)
        square += (1 - _BETA_2) * (gradient * gradient - square)
        rate = learning_rate * (1 - _BETA_2**step) ** 0.5 / (1 - _BETA_1**step)
        weights -= rate * mean / (np.sqrt(square) + _EPSILON)
        yield
