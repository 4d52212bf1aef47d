"""A piece of work that every contender does."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from benchmarks.experts import Predictor
from benchmarks.problems import Problem, Sample
from gengap.arrays import Estimator
from gengap.simulate.design import design
from gengap.study.cells import Setting, settings_of
from gengap.study.loading import load_study

_MOST_CASES = 4


@dataclass(frozen=True)
class Workload:
    """The training and new error of an estimator at each of `values` of one `parameter`."""

    name: str
    problem: Problem
    sizes: Sequence[int]
    estimator: Estimator
    parameter: str
    values: Sequence[Any]
    expert: Predictor | None
    replicates: int  # that gengap runs
    target: float | None = None  # for the rival's time over gengap's
    rival: str = "loop"
    n_test: int | None = None  # by default gengap chooses, and the others get as many points

    def study(self, replicates: int) -> dict[str, Any]:
        learner = {"estimator": self.estimator, "sweep": {self.parameter: list(self.values)}}
        return {
            "data": self.problem.section,
            "n_train": list(self.sizes),
            "n_test": self.n_test,
            "replicates": replicates,
            "learners": {"learner": learner},
        }

    @cached_property
    def all_cases(self) -> list[tuple[int, Setting]]:
        """Each training size with each setting of the data."""
        return list(product(self.sizes, settings_of(self.problem.section.get("sweep", {}))))

    @cached_property
    def cases(self) -> list[tuple[int, Setting]]:
        """Those that the loops run. A whole map would take them hours, so they get a few cells of it."""
        places = np.linspace(0, len(self.all_cases) - 1, min(len(self.all_cases), _MOST_CASES))
        return [self.all_cases[round(place)] for place in places]

    @cached_property
    def points(self) -> int:
        """On how many points gengap measures the new error."""
        simulation, _ = design(load_study(self.study(10)))
        fitter = simulation.fitter("learner", range(len(self.values)), [0])
        return int(fitter.points(self.sizes[0], range(1)).X.shape[1])

    def samples(self, rng: np.random.Generator, count: int) -> list[Sample]:
        """Draw `count` training sets for each of `cases`."""
        return [
            self.problem.draw(rng, n, self.points, setting) for _ in range(count) for n, setting in self.cases
        ]
