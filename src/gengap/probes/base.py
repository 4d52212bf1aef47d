"""What a probe is."""

from abc import ABC, abstractmethod
from typing import ClassVar

from gengap.arrays import Floats
from gengap.engines.base import Extra
from gengap.fitting import Fits, Fitter


class Probe(ABC):
    """A further measurement on every fit. Its metrics become columns of the summary."""

    metrics: tuple[str, ...]
    extras: ClassVar[frozenset[Extra]] = frozenset()
    # It compares a learner's settings with each other, so they must be fitted together.
    needs_whole_sweep: ClassVar[bool] = False

    def check(self, fitter: Fitter, n: int) -> None:  # noqa: B027
        """Raise a Mistake if this cannot be measured on the fitter's data and loss at size n."""

    @abstractmethod
    def measure(self, fits: Fits) -> dict[str, Floats]:
        """Return each metric, broadcastable to (settings, blocks, sets, 1); NaN where it does not apply."""
