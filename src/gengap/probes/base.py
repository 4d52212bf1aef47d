"""What a probe is."""

from abc import ABC, abstractmethod
from functools import cache
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np

from gengap.arrays import Floats
from gengap.engines.base import Extra
from gengap.fitting import Fits, Fitter
from gengap.sources.base import Source
from gengap.sources.choice import open_source
from gengap.study.fields import Mistake, Section

Options = TypeVar("Options", bound=Section)
Metrics = dict[str, Floats]


class Probe(ABC):
    """A further measurement on every fit. Its metrics become columns of the summary.

    The fits that it is given have one data setting, and so one entry on their axis of outputs.
    """

    name: ClassVar[str]
    metrics: tuple[str, ...]
    extras: ClassVar[frozenset[Extra]] = frozenset()
    # It compares a learner's settings with each other, so they must be fitted together.
    needs_whole_sweep: ClassVar[bool] = False

    def check(self, fitter: Fitter, n: int) -> None:
        """Raise a Mistake if this cannot be measured on the fitter's data and loss at size n."""
        for name in sorted({*self.metrics} & {*fitter.source.study.swept}):
            raise Mistake(f"probes.{self.name}", f"Its column {name} is also a swept name. Rename that.")
        if objection := self._objection(fitter, n):
            raise Mistake(f"probes.{self.name}", objection)

    def measure(self, fits: Fits) -> Metrics:
        """Return each metric, broadcastable to (settings, blocks, sets, 1); NaN where it does not apply."""
        with np.errstate(all="ignore"):  # a failed fit may have predicted anything
            return self._measure(fits)

    @abstractmethod
    def _measure(self, fits: Fits) -> Metrics: ...

    def _objection(self, fitter: Fitter, n: int) -> str | None:
        return None


class ProbeWith(Probe, Generic[Options]):
    """A probe that has options."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self._other_source = cache(lambda source: open_source(source.study, f"{self.name} "))

    def other_source(self, fitter: Fitter) -> Source:
        """Return a source of the same data, whose draws are independent of the study's."""
        return self._other_source(fitter.source)

    def swept(self, fitter: Fitter, option: str) -> Any:
        """Return the value, in the fitter's cells, of an option that may have several."""
        values = getattr(self.options, option)
        return values and (fitter.data[0][option] if len(values) > 1 else values[0])


def needs_loss(fitter: Fitter, *losses: str) -> str | None:
    if (loss := fitter.source.study.loss) in losses:
        return None
    return f"It needs {' or '.join(losses)} loss, not {loss}. Change `loss`, or remove the probe."


def needs_regression(fitter: Fitter) -> str | None:
    return "It moves outputs by small amounts, and these are classes. Remove it." if fitter.classes else None


def needs_simulation(fitter: Fitter) -> str | None:
    if fitter.source.independent_blocks and not fitter.source.single_fit:
        return None
    return "It draws further data, which given rows cannot supply. Remove it."
