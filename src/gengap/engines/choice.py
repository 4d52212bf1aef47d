"""Choosing an engine for each setting of a sweep."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from gengap.arrays import Estimator
from gengap.engines.base import Engine, Task
from gengap.engines.linear import LassoPath, OrdinaryLeastSquares, PolynomialPath, RidgePath
from gengap.engines.neighbors import Neighbors
from gengap.engines.network import NetworkEngine
from gengap.engines.orthogonal import OrthogonalPolynomials
from gengap.engines.pipelines import pipeline_engines
from gengap.engines.reference import ReferenceLoop
from gengap.engines.trees import DecisionTrees, RandomForests

_ALONE: tuple[type[Engine], ...] = (
    OrthogonalPolynomials,
    PolynomialPath,
    OrdinaryLeastSquares,
    RidgePath,
    LassoPath,
    Neighbors,
    DecisionTrees,
    RandomForests,
    NetworkEngine,
)
_BEHIND_TRANSFORMERS = pipeline_engines(_ALONE)


def share_fits(
    estimators: Sequence[Estimator], task: Task, *, fast: bool = True
) -> list[tuple[type[Engine], list[int]]]:
    """Group the settings that one fit serves, each group with its engine and the settings' positions."""
    # The first that accepts an estimator runs it.
    candidates = _BEHIND_TRANSFORMERS if task.needs_frame else _ALONE + _BEHIND_TRANSFORMERS
    engines = (*candidates, ReferenceLoop) if fast else (ReferenceLoop,)
    groups: dict[tuple[type[Engine], Hashable], list[int]] = defaultdict(list)
    for position, estimator in enumerate(estimators):
        keys = ((engine, engine.sharing_key(estimator, task)) for engine in engines)
        groups[next(pair for pair in keys if pair[1] is not None)].append(position)
    return [(engine, positions) for (engine, _), positions in groups.items()]
