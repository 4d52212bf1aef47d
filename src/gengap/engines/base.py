"""What every engine is given and what it hands back."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from gengap.arrays import Array, Estimator, Floats, Ints

if TYPE_CHECKING:
    import pandas as pd

Extra = Literal["probabilities", "coefficients", "members"]


@dataclass(frozen=True)
class Task:
    """What is known of the fits before any data are drawn: enough to choose an engine."""

    n_train: int
    inputs: int
    classes: int = 0  # 0 for regression
    extras: frozenset[Extra] = frozenset()
    needs_frame: bool = False  # the inputs are a DataFrame, which only the reference loop takes


@dataclass(frozen=True)
class Batch:
    """Training sets of one size, in equal blocks. The sets of a block are asked about the same points."""

    X: Floats  # (sets, n, inputs)
    y: Array  # (sets, n): values, or class codes from 0. A linear engine also takes (sets, outputs, n)
    queries: Floats  # (blocks, points, inputs)
    seeds: Ints  # (sets,), each below 2**32: the only randomness that a fit may use
    labels: Array | None = None  # (classes,): the label of each code, in sorted order
    frame: pd.DataFrame | None = None  # if given, X and queries hold its row numbers, as their only input

    @property
    def block_size(self) -> int:
        return len(self.X) // len(self.queries)


@dataclass(frozen=True)
class Predictions:
    """Values or class codes, for every setting of a sweep. Any strides will do.

    Axes between `sets` and the last follow `Batch.y`. With the extra "probabilities", `train` and `new`
    hold those instead, on a further last axis with one entry for every class of the task.
    """

    train: Array  # (settings, sets, n)
    new: Array  # (settings, sets, points)
    failures: dict[tuple[int, int], str] = field(default_factory=dict)  # (setting, set): reason
    coefficients: list[Floats | None] | None = None  # for each setting (sets, p), without the intercept
    members: list[Floats | None] | None = None  # for each setting (sets, members, points)


class Engine(ABC):
    """Fits a group of settings to a batch of training sets and predicts. Computes no statistic.

    The predictions for a block are the same, bit for bit, whichever other blocks share its batch.
    """

    name: ClassVar[str]
    # Predictions are linear in y, so one factorisation serves every noise level and target.
    linear: ClassVar[bool] = False
    # The last bit of an input can decide a prediction, so transformers must be scikit-learn's own.
    needs_exact_inputs: ClassVar[bool] = False

    def __init__(self, estimators: Sequence[Estimator], task: Task) -> None:
        self.estimators = estimators
        self.task = task

    @classmethod
    @abstractmethod
    def sharing_key(cls, estimator: Estimator, task: Task) -> Hashable | None:
        """Return a key that is equal for settings that one fit serves, or None to decline the estimator."""

    @abstractmethod
    def predict(self, batch: Batch) -> Predictions:
        """Fit every setting to every training set. What a failed fit predicts is ignored."""

    def completed(self, predictions: Predictions) -> Predictions:
        """Add None for each setting under any extra that the task wants and these fits do not have."""
        for extra in "coefficients", "members":
            if extra in self.task.extras and getattr(predictions, extra) is None:
                nothing: dict[str, Any] = {extra: [None] * len(self.estimators)}
                predictions = replace(predictions, **nothing)
        return predictions
