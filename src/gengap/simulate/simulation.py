"""Running the blocks of a unit."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from gengap.fitting import Fitter
from gengap.probes.choice import probes_for
from gengap.simulate.measures import record
from gengap.simulate.units import Failures, Record, Unit
from gengap.sources.base import Source, TrainingSets
from gengap.study.cells import settings_of
from gengap.study.estimators import EstimatorBuilder


class Simulation:
    """The fits of a study whose source is open and whose loss is settled."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.study = source.study
        self.data_settings = settings_of(self.study.data_sweep)
        self.probes = probes_for(self.study.probes)
        self._builder = cache(lambda learner: EstimatorBuilder(self.study, learner))

    def fitter(self, learner: str, settings: Sequence[int], data: Sequence[int]) -> Fitter:
        estimators = [self._builder(learner).build(position) for position in settings]
        extras = frozenset(extra for probe in self.probes for extra in probe.extras)
        return Fitter(self.source, [self.data_settings[position] for position in data], estimators, extras)

    def run(
        self,
        unit: Unit,
        blocks: range,
        drawn: Iterable[TrainingSets] = (),
        advance: Callable[[int], object] = lambda _: None,
    ) -> Iterator[Record]:
        """Yield the blocks' records a piece at a time, calling `advance` with each batch's block count.

        `drawn` may hold the training sets of the next batches, which are otherwise drawn here.
        """
        fitter = self.fitter(unit.learner, unit.settings, unit.data)
        has_curves = blocks.start < unit.curve_blocks
        grid = self.source.grid(fitter.data, unit.n_train).X if has_curves else None
        drawn = iter(drawn)
        for piece in unit.pieces(blocks):
            records = []
            for batch in unit.batches(piece):
                sets = next(drawn, None) or self.source.draw(fitter.data, unit.n_train, batch)
                # The order of sums follows the layout, which storing the sets does not keep.
                sets = replace(sets, X=np.ascontiguousarray(sets.X), y=np.ascontiguousarray(sets.y))
                points = fitter.points(unit.n_train, batch)
                fits = fitter.fit(sets, points, batch, grid if batch.start < unit.curve_blocks else None)
                records.append(record(fits, self.probes))
                advance(len(batch))
            yield _joined(piece, records)


def _joined(blocks: range, records: list[Record]) -> Record:
    parts = defaultdict(list)
    failures: Failures = {}
    for part in records:
        failures = part.failures | failures
        for name, values in part.arrays.items():
            parts[name].append(values)
    return Record(blocks, {name: np.concatenate(values, axis=1) for name, values in parts.items()}, failures)
