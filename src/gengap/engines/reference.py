"""The loop over the real estimator, which takes anything and to which every fast engine is held."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

import numpy as np
from sklearn.pipeline import make_pipeline

from gengap.arrays import Estimator, Flags, Floats
from gengap.engines.answers import Answers
from gengap.engines.base import Batch, Engine, Predictions, Task
from gengap.engines.nesting import parameter_key, split
from gengap.engines.steps import Prefix, Step, TrainingSet, quiet_fits
from gengap.engines.subsets import runs, take
from gengap.randomness import global_generator_restored

_VALUES_AT_ONCE = 2**20

StandIn = Callable[[Sequence[Estimator], Task, Batch], Predictions]


class ReferenceLoop(Engine):
    """Fits a fresh, seeded copy of each setting to each training set, and each pipeline prefix once."""

    name = "reference"

    def __init__(self, estimators: Sequence[Estimator], task: Task) -> None:
        super().__init__(estimators, task)
        self._prefixes: dict[Hashable, Prefix] = {}
        self._last_steps: dict[Hashable, dict[int, Step]] = defaultdict(dict)
        for setting, estimator in enumerate(estimators):
            transformers, last = split(estimator)
            key = parameter_key(transformers)
            self._prefixes[key] = Prefix(transformers)
            self._last_steps[key][setting] = Step(last)

    @classmethod
    def sharing_key(cls, estimator: Estimator, task: Task) -> Hashable | None:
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
                    try:
                        _, data = prefix.transform(data)
                    except Exception as error:
                        for setting in last_steps:
                            answers.fail(setting, index, error)
                    else:
                        self._fit_last_steps(last_steps, data, index, answers)
        return answers.predictions()

    def _fit_last_steps(
        self, steps: dict[int, Step], data: TrainingSet, index: int, answers: Answers
    ) -> None:
        for setting, step in steps.items():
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


def refit_unsound(
    engine: Engine,
    batch: Batch,
    predictions: Predictions,
    sound: Flags,
    stand_in: StandIn = predict_each_output,
) -> Predictions:
    """Overwrite the fits that an engine cannot vouch for. `sound` has shape (sets, settings)."""
    sound = sound & np.isfinite(batch.queries).all(axis=(1, 2)).repeat(batch.block_size)[:, None]
    at_once = _VALUES_AT_ONCE // (batch.X[0].size + batch.queries[0].size)
    for setting in np.flatnonzero(~sound.all(axis=0)).tolist():
        unsound = np.flatnonzero(~sound[:, setting])
        for sets in (unsound[run] for run in runs(len(unsound), at_once)):
            real = stand_in([engine.estimators[setting]], engine.task, take(batch, sets))
            predictions.train[setting, sets], predictions.new[setting, sets] = real.train[0], real.new[0]
            predictions.failures.update(
                {(setting, int(sets[i])): why for (_, i), why in real.failures.items()}
            )
            if predictions.coefficients and real.coefficients:
                mine, theirs = predictions.coefficients[setting], real.coefficients[0]
                if mine is not None and theirs is not None:
                    mine[sets] = theirs
    return predictions


def fit_one(estimator: Estimator, batch: Batch, set_index: int) -> Estimator:
    """Return the very fit that the loop makes to one training set, letting any exception through."""
    transformers, last = split(estimator)
    data = replace(TrainingSet.of(batch, set_index, together=False), asked=[])
    with global_generator_restored():
        fitted_transformers, data = Prefix(transformers).transform(data)
        fitted = Step(last).fit(data)
    return make_pipeline(*fitted_transformers, fitted) if transformers else fitted
