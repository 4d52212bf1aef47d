"""A model and a source of data for own-model.yaml. Neither needs gengap or scikit-learn."""

from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

Floats = NDArray[np.float64]


class KernelSmoother:
    """Averages the training outputs, with weights that fall off as a Gaussian of the distance."""

    def __init__(self, bandwidth: float = 0.1) -> None:
        self.bandwidth = bandwidth

    def fit(self, X: Floats, y: Floats) -> Self:
        self.x, self.y = X[:, 0], y
        return self

    def predict(self, X: Floats) -> Floats:
        return softmax(-0.5 * ((X - self.x) / self.bandwidth) ** 2, axis=1) @ self.y


def chirp(n: int, rng: np.random.Generator, noise: float) -> tuple[Floats, Floats, Floats]:
    """Return X, y and the true mean of y, which lets gengap tell bias from noise."""
    x = rng.uniform(0, 1, n)
    truth = np.sin(15 * x**2)
    return x[:, None], truth + rng.normal(0, noise, n), truth
