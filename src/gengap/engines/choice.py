"""Choosing an engine for each setting of a sweep."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

from gengap.arrays import Estimator
from gengap.engines.bagging import Bagged
from gengap.engines.base import Engine, Task
from gengap.engines.copies import OnAlteredCopies
from gengap.engines.enclosing import Enclosing, around
from gengap.engines.linear import LassoPath, OrdinaryLeastSquares, PolynomialPath, RidgePath
from gengap.engines.logistic import LogisticNewton
from gengap.engines.monomials import Monomials
from gengap.engines.neighbors import Neighbors
from gengap.engines.network import NetworkEngine
from gengap.engines.orthogonal import OrthogonalPolynomials
from gengap.engines.pipelines import BehindAnyPrefix, BehindBatchedPrefix
from gengap.engines.reference import ReferenceLoop
from gengap.engines.restrained import DescentPath, DropoutLimit
from gengap.engines.stages import StagedLoop
from gengap.engines.trees import DecisionTrees, RandomForests

# The first that accepts an estimator runs it.
_DIRECT: tuple[type[Engine], ...] = (
    OrthogonalPolynomials,
    PolynomialPath,
    Monomials,
    OrdinaryLeastSquares,
    RidgePath,
    LassoPath,
    DescentPath,
    DropoutLimit,
    LogisticNewton,
    Neighbors,
    DecisionTrees,
    RandomForests,
    NetworkEngine,
)
_ENCLOSING: tuple[type[Enclosing], ...] = (BehindBatchedPrefix, BehindAnyPrefix, OnAlteredCopies, Bagged)

_Choice = tuple[type[Engine], Hashable]


def share_fits(
    estimators: Sequence[Estimator], task: Task, *, fast: bool = True
) -> list[tuple[type[Engine], list[int]]]:
    """Group the settings that one fit serves, each group with its engine and the settings' positions."""
    choices = [
        _batched(estimator, task) or _first([StagedLoop], estimator, task) if fast else None
        for estimator in estimators
    ]
    sharers = Counter(choices)
    groups: dict[_Choice, list[int]] = defaultdict(list)
    for position, (estimator, choice) in enumerate(zip(estimators, choices, strict=True)):
        if choice is None or (choice[0] is StagedLoop and sharers[choice] == 1):
            choice = ReferenceLoop, ReferenceLoop.sharing_key(estimator, task)
        groups[choice].append(position)
    return [(engine, positions) for (engine, _), positions in groups.items()]


def _batched(estimator: Estimator, task: Task) -> _Choice | None:
    if not task.needs_frame and (choice := _first(_DIRECT, estimator, task)):
        return choice
    for outer in _ENCLOSING:
        opened = outer.open(estimator, task)
        if opened and (inner := _batched(opened.estimator, opened.task)) and outer.can_hold(inner[0]):
            return around(outer, inner[0]), (opened.key, inner[1])
    return None


def _first(engines: Sequence[type[Engine]], estimator: Estimator, task: Task) -> _Choice | None:
    keys = ((engine, engine.sharing_key(estimator, task)) for engine in engines)
    return next((choice for choice in keys if choice[1] is not None), None)
