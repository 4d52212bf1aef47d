"""Each loss, and the spread of fits that its decomposition calls variance."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

from gengap.arrays import Array, Floats

SMALLEST_PROBABILITY = 1e-15


class Loss(ABC):
    for_classes: ClassVar[bool] = True
    takes_probabilities: ClassVar[bool] = False  # predictions then have a last axis of classes
    bounded: ClassVar[bool] = False
    decomposes: ClassVar[bool] = True

    def __init__(self, classes: int = 0) -> None:
        self.classes = classes

    @abstractmethod
    def at(self, predictions: Array, y: Array) -> Floats:
        """Return the loss at each point, as a new C-ordered array."""

    def spread(self, predictions: Array, axis: int) -> Floats:
        """Return the unbiased variance at each point, among the fits along `axis`."""
        raise NotImplementedError

    def noise(self, p: Floats) -> Floats:
        """Return the noise at points where class 1 of two has probability p."""
        return p * (1 - p)


class Squared(Loss):
    for_classes = False

    def at(self, predictions: Array, y: Array) -> Floats:
        residuals: Floats = np.subtract(predictions, y, order="C", dtype=float)
        return np.square(residuals, out=residuals)

    def spread(self, predictions: Array, axis: int) -> Floats:
        predictions = np.ascontiguousarray(predictions, dtype=float)
        deviations = self.at(predictions, predictions.mean(axis=axis, keepdims=True))
        return np.asarray(deviations.sum(axis=axis) / (predictions.shape[axis] - 1))


class Absolute(Loss):
    for_classes = False
    decomposes = False

    def at(self, predictions: Array, y: Array) -> Floats:
        return np.asarray(np.abs(np.subtract(predictions, y, order="C", dtype=float)))


class ZeroOne(Loss):
    """Half the squared distance between one-hot vectors, which gives the Kohavi–Wolpert decomposition."""

    bounded = True

    def at(self, predictions: Array, y: Array) -> Floats:
        return np.asarray(predictions != y, dtype=float, order="C")

    def spread(self, predictions: Array, axis: int) -> Floats:
        fits = predictions.shape[axis]
        agreeing = sum(votes.astype(float) ** 2 for votes in self.votes(predictions, axis))
        return np.asarray((fits**2 - agreeing) / (2 * fits * (fits - 1)))

    def votes(self, predictions: Array, axis: int) -> list[Array]:
        return [(predictions == code).sum(axis=axis, dtype=np.int8) for code in range(self.classes)]


class Brier(Loss):
    """Half the squared distance from the probabilities to the one-hot vector of the class."""

    takes_probabilities = True
    bounded = True

    def at(self, predictions: Array, y: Array) -> Floats:
        return np.asarray(Squared().at(predictions, y[..., None] == np.arange(self.classes)).sum(axis=-1) / 2)

    def spread(self, predictions: Array, axis: int) -> Floats:
        return np.asarray(Squared().spread(predictions, axis).sum(axis=-1) / 2)


class Log(Loss):
    """Decomposed about the normalised geometric mean of the fits."""

    takes_probabilities = True

    def at(self, predictions: Array, y: Array) -> Floats:
        chosen = np.where(y[..., None] == np.arange(self.classes), predictions, 0).sum(axis=-1)
        return np.ascontiguousarray(-np.log(chosen.clip(SMALLEST_PROBABILITY)))

    def spread(self, predictions: Array, axis: int) -> Floats:
        logs = np.log(np.ascontiguousarray(predictions).clip(SMALLEST_PROBABILITY))
        fits, total = predictions.shape[axis], logs.sum(axis=axis, keepdims=True)
        of_all = -np.log(np.exp(total / fits).sum(axis=-1))
        without_one = -np.log(np.exp((total - logs) / (fits - 1)).sum(axis=-1))
        # The jackknife does here what dividing by one fit fewer does for a square.
        return np.asarray(fits * of_all.squeeze(axis) - (fits - 1) * without_one.mean(axis=axis))

    def noise(self, p: Floats) -> Floats:
        return np.asarray(-sum(q * np.log(q.clip(SMALLEST_PROBABILITY)) for q in (p, 1 - p)))


LOSSES: dict[str, type[Loss]] = {
    "squared": Squared,
    "absolute": Absolute,
    "zero_one": ZeroOne,
    "brier": Brier,
    "log": Log,
}
