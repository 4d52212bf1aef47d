"""Choosing an engine for each setting of a sweep."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from gengap.arrays import Estimator
from gengap.engines.base import Engine, Task
from gengap.engines.network import NetworkEngine
from gengap.engines.reference import ReferenceLoop

# The first that accepts an estimator runs it.
FAST_ENGINES: tuple[type[Engine], ...] = (NetworkEngine,)


def share_fits(
    estimators: Sequence[Estimator], task: Task, *, fast: bool = True
) -> list[tuple[type[Engine], list[int]]]:
    """Group the settings that one fit serves, each group with its engine and the settings' positions."""
    engines: tuple[type[Engine], ...]
    engines = (*FAST_ENGINES, ReferenceLoop) if fast and not task.needs_frame else (ReferenceLoop,)
    groups: dict[tuple[type[Engine], Hashable], list[int]] = defaultdict(list)
    for position, estimator in enumerate(estimators):
        keys = ((engine, engine.sharing_key(estimator, task)) for engine in engines)
        groups[next(pair for pair in keys if pair[1] is not None)].append(position)
    return [(engine, positions) for (engine, _), positions in groups.items()]
