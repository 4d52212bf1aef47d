"""Trying a study's learners, to learn what their fits will cost."""

import resource
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import log
from time import thread_time

from gengap.engines.reference import ReferenceLoop
from gengap.simulate.simulation import Simulation
from gengap.simulate.units import Unit

_TRIED_PER_KIND = 3
# Past these, a single fit says enough, and a whole block would keep the user waiting.
_SLOW_LOOP_SECONDS = 0.01
_SLOW_SECONDS = 0.3
_TRIAL_BLOCKS = 8


@dataclass(frozen=True)
class Cost:
    seconds: float  # for one block
    megabytes: float  # of memory, at the peak
    failure: str = ""  # why every fit of the trial failed, if it did


def try_units(simulation: Simulation, units: Sequence[Unit], blocks: int) -> list[Cost]:
    """Time a few units of each learner and engine, and scale the nearest of those to each of the others."""
    kinds: dict[tuple[str, str], dict[int, Unit]] = defaultdict(dict)
    for unit in units:
        kinds[unit.learner, unit.engines[0]][_size(unit)] = unit
    tried = {}
    for kind, by_size in kinds.items():
        sizes = sorted(by_size)
        chosen = {sizes[(len(sizes) - 1) * step // (_TRIED_PER_KIND - 1)] for step in range(_TRIED_PER_KIND)}
        tried[kind] = {size: _try(simulation, by_size[size], blocks) for size in sorted(chosen)}
    costs = []
    for unit in units:
        known, size = tried[unit.learner, unit.engines[0]], _size(unit)
        _, nearest = min((abs(log(other / size)), other) for other in known)
        costs.append(replace(known[nearest], seconds=known[nearest].seconds * size / nearest))
    return costs


def _size(unit: Unit) -> int:
    return unit.rows * (unit.n_train + 50)  # below about 50 rows, a fit costs the same


def _try(simulation: Simulation, unit: Unit, blocks: int) -> Cost:
    source, n = simulation.source, unit.n_train
    fitter = simulation.fitter(unit.learner, unit.settings, unit.data)
    sets, queries = source.draw(fitter.data, n, range(1)), fitter.points(n, range(1)).X
    one_set = fitter.batch(sets.X[:1], sets.y[:1], queries, source.seeds(n, range(1))[:1])
    failures: dict[tuple[int, int], str] = {}
    seconds = _timed(lambda: failures.update(fitter.predict(one_set).failures))
    is_loop = any(issubclass(engine, ReferenceLoop) for engine, _ in fitter.groups(n))
    if (
        seconds > (_SLOW_LOOP_SECONDS if is_loop and not simulation.probes else _SLOW_SECONDS)
        or blocks < _TRIAL_BLOCKS
    ):
        seconds *= source.block_size(n)
    else:
        seconds = _time_per_block(simulation, replace(unit, batch_blocks=1) if is_loop else unit, blocks)
    failure = next(iter(failures.values())) if len(failures) == len(unit.settings) else ""
    return Cost(seconds, peak_megabytes(), failure)


def peak_megabytes() -> float:
    """Return this process's peak resident memory, which macOS counts in bytes and Linux in kilobytes."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def _time_per_block(simulation: Simulation, unit: Unit, blocks: int) -> float:
    def timed(count: int) -> float:
        return _timed(lambda: list(simulation.run(replace(unit, curve_blocks=0), range(count))))

    one, more = timed(1), min(unit.batch_blocks, _TRIAL_BLOCKS)
    if more == 1 or one > _SLOW_SECONDS:
        return one
    # Where blocks are very cheap, it takes many to show beside the overhead.
    while (several := timed(more)) < 2 * one and more * _TRIAL_BLOCKS <= min(unit.batch_blocks, blocks):
        more *= _TRIAL_BLOCKS
    # A batch pays its overhead once. The floor guards against a difference that is all jitter.
    each = max((several - one) / (more - 1), several / (4 * more))
    return each + max(one - each, 0) / unit.batch_blocks


def _timed(work: Callable[[], object]) -> float:
    start = thread_time()
    work()
    return max(thread_time() - start, 1e-6)
