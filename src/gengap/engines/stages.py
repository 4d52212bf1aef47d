"""One fit of the real estimator for a whole sweep of its members, boosting stages or epochs."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from copy import copy, deepcopy
from typing import Any, NamedTuple

import numpy as np
from sklearn import ensemble, neural_network

from gengap.arrays import Array, Estimator
from gengap.engines.answers import Answers
from gengap.engines.base import Task
from gengap.engines.nesting import is_valid, parameter_key, split
from gengap.engines.reference import ReferenceLoop
from gengap.engines.steps import Step, TrainingSet

# From the largest setting's step, a training set, the method to ask and the sizes in rising order: for each
# size, the estimator as it then stands and what it says about each table.
Stages = Iterator[tuple[Estimator, Sequence[Array]]]
Stager = Callable[[Step, TrainingSet, str, Sequence[int]], Stages]


def _growing_ensemble(step: Step, data: TrainingSet, method: str, sizes: Sequence[int]) -> Stages:
    fitted, start = step.fit(data), 0
    votes = hasattr(fitted, "classes_")
    totals: list[Any] = [0] * len(data.asked)
    for size in sizes:
        newcomers = _some_members(fitted, slice(start, size))
        ask = newcomers.predict_proba if votes else newcomers.predict
        totals = [
            total + (size - start) * ask(table) for total, table in zip(totals, data.asked, strict=True)
        ]
        said, start = [total / size for total in totals], size
        if votes and method == "predict":
            # Rounding must not break a tie, which goes to the first class.
            said = [fitted.classes_[total.round(10).argmax(axis=1)] for total in totals]
        yield _some_members(fitted, slice(size)), said


def _some_members(fitted: Estimator, members: slice) -> Estimator:
    part = copy(fitted)
    part.estimators_ = fitted.estimators_[members]
    part.n_estimators = len(part.estimators_)
    if hasattr(fitted, "estimators_features_"):
        part.estimators_features_ = fitted.estimators_features_[members]
    return part


def _boosting(step: Step, data: TrainingSet, method: str, sizes: Sequence[int]) -> Stages:
    fitted, done = step.fit(data), 0
    stages = zip(*(getattr(fitted, f"staged_{method}")(table) for table in data.asked), strict=True)
    said: Sequence[Array] = ()
    for size in sizes:
        for _ in range(done, done := size):
            said = next(stages, said)  # training may have stopped early
        yield fitted, said


def _epochs(step: Step, data: TrainingSet, method: str, sizes: Sequence[int]) -> Stages:
    """`partial_fit` would shuffle differently and never converge, so the weights are copied during `fit`."""
    weights = {}

    def watch(network: Estimator) -> None:
        end_epoch = network._update_no_improvement_count

        def keep_weights(*arguments: Any) -> None:
            end_epoch(*arguments)
            if network.n_iter_ in sizes:
                weights[network.n_iter_] = deepcopy((network.coefs_, network.intercepts_))

        network._update_no_improvement_count = keep_weights

    fitted = step.fit(data, watch)
    for size in sizes:
        earlier = copy(fitted)
        if size < fitted.n_iter_:
            earlier.coefs_, earlier.intercepts_ = weights[size]
        yield earlier, [getattr(earlier, method)(table) for table in data.asked]


class _Staging(NamedTuple):
    size: str  # the parameter that is swept
    stager: Stager


_STAGINGS = {
    getattr(module, family + role): _Staging(size, stager)
    for module, families, size, stager in [
        (ensemble, ["Bagging", "ExtraTrees", "RandomForest"], "n_estimators", _growing_ensemble),
        (ensemble, ["AdaBoost", "GradientBoosting"], "n_estimators", _boosting),
        (ensemble, ["HistGradientBoosting"], "max_iter", _boosting),
        (neural_network, ["MLP"], "max_iter", _epochs),
    ]
    for family in families
    for role in ("Regressor", "Classifier")
}


class StagedLoop(ReferenceLoop):
    """Fits the largest setting. With the same seed, each smaller one is its beginning."""

    name = "staged"

    @classmethod
    def sharing_key(cls, estimator: Estimator, task: Task) -> Hashable | None:
        transformers, last = split(estimator)
        if type(last) not in _STAGINGS or not is_valid(last):
            return None
        size, stager = _STAGINGS[type(last)]
        if stager is _epochs and (last.solver == "lbfgs" or last.early_stopping):
            return None
        return parameter_key(transformers), parameter_key(last, ignore={size})

    def _fit_last_steps(
        self, steps: dict[int, Step], data: TrainingSet, index: int, answers: Answers
    ) -> None:
        parameter, stager = _STAGINGS[type(next(iter(steps.values())).estimator)]
        size_of = {setting: getattr(step.estimator, parameter) for setting, step in steps.items()}
        largest, sizes = (
            steps[max(size_of, key=size_of.__getitem__)],
            np.unique(list(size_of.values())).tolist(),
        )
        try:
            with largest.checks(data):
                stages = dict(zip(sizes, stager(largest, data, answers.method, sizes), strict=True))
                for setting, size in size_of.items():
                    answers.record(setting, index, *stages[size], data)
        except Exception:
            # The smaller settings may yet work, and each that does not has its own reason.
            super()._fit_last_steps(steps, data, index, answers)
