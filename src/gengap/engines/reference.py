"""The loop over the real estimator, which takes anything and to which every fast engine is held."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np
from sklearn.pipeline import make_pipeline

from gengap.arrays import Estimator, Floats
from gengap.engines.answers import Answers
from gengap.engines.base import Batch, Engine, Predictions, Task
from gengap.engines.nesting import parameter_key, split
from gengap.engines.seeding import global_generator_restored
from gengap.engines.steps import Prefix, Step, TrainingSet, quiet_fits


class ReferenceLoop(Engine):
    """Fits a fresh, seeded copy of each setting to each training set, and each pipeline prefix once."""

    name = "reference"

    def __init__(self, estimators: Sequence[Estimator], task: Task) -> None:
        super().__init__(estimators, task)
        self._prefixes: dict[Hashable, Prefix] = {}
        self._last_steps: dict[Hashable, dict[int, Step]] = defaultdict(dict)
        for setting, estimator in enumerate(estimators):
            transformers, last = split(estimator)
            key = self.sharing_key(estimator, task)
            self._prefixes[key] = Prefix(transformers)
            self._last_steps[key][setting] = Step(last)

    @classmethod
    def sharing_key(cls, estimator: Estimator, task: Task) -> Hashable:
        transformers, _ = split(estimator)
        return parameter_key(transformers) if transformers else id(estimator)

    def predict(self, batch: Batch) -> Predictions:
        answers = Answers(len(self.estimators), batch, self.task)
        with quiet_fits():
            for key, prefix in self._prefixes.items():
                last_steps = self._last_steps[key]
                together = all(step.row_by_row for step in [*prefix.steps, *last_steps.values()])
                for index in range(len(batch.X)):
                    data = TrainingSet.of(batch, index, together=together)
                    _fit_set(prefix, last_steps, data, index, answers)
        return answers.predictions()


def _fit_set(
    prefix: Prefix, last_steps: dict[int, Step], data: TrainingSet, index: int, answers: Answers
) -> None:
    try:
        _, data = prefix.transform(data)
    except Exception as error:
        for setting in last_steps:
            answers.fail(setting, index, error)
        return
    for setting, step in last_steps.items():
        try:
            with step.checks(data):
                answers.ask(setting, index, step.fit(data), data)
        except Exception as error:
            answers.fail(setting, index, error)


def predict_each_output(estimators: Sequence[Estimator], task: Task, batch: Batch) -> Predictions:
    """Run the loop in a fast engine's stead, which for a linear one may mean several outputs a set."""
    loop = ReferenceLoop(estimators, task)
    if batch.y.ndim == 2:
        return loop.predict(batch)
    outputs = [loop.predict(replace(batch, y=y)) for y in batch.y.swapaxes(0, 1)]
    coefficients: list[Floats | None] | None = None
    if "coefficients" in task.extras:
        by_setting = zip(*(output.coefficients or () for output in outputs), strict=True)
        coefficients = [
            None if any(c is None for c in found) else np.stack(found, axis=1) for found in by_setting
        ]
    return Predictions(
        np.stack([output.train for output in outputs], axis=2),
        np.stack([output.new for output in outputs], axis=2),
        {fit: reason for output in outputs for fit, reason in output.failures.items()},
        coefficients,
    )


def fit_one(estimator: Estimator, batch: Batch, set_index: int) -> Estimator:
    """Return the very fit that the loop makes to one training set, letting any exception through."""
    transformers, last = split(estimator)
    data = replace(TrainingSet.of(batch, set_index, together=False), asked=[])
    with global_generator_restored():
        fitted_transformers, data = Prefix(transformers).transform(data)
        fitted = Step(last).fit(data)
    return make_pipeline(*fitted_transformers, fitted) if transformers else fitted
