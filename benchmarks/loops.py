"""The ways to get the two errors without gengap.

Each takes a workload and its samples, and returns errors of shape (samples, 2, settings): training, then new.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from mlxtend.evaluate import bias_variance_decomp  # type: ignore[import-untyped]
from sklearn.base import clone, is_classifier
from sklearn.metrics import mean_squared_error, zero_one_loss
from sklearn.model_selection import validation_curve
from sklearn.pipeline import Pipeline

from benchmarks.experts import Predictor
from benchmarks.perceptron import by_partial_fit, perceptron_like
from benchmarks.problems import Sample
from benchmarks.workload import Workload
from gengap.arrays import Estimator, Floats
from gengap.learners.network import Network

Loop = Callable[[Workload, Sequence[Sample]], Floats]


def plain_loop(workload: Workload, samples: Sequence[Sample]) -> Floats:
    """scikit-learn's `fit`, `predict` and metric. Steps before the swept one are fitted once a set."""
    estimator, parameter = _in_scikit_learn(workload)
    if isinstance(workload.estimator, Network):
        return _errors_of(by_partial_fit, estimator, workload, samples)
    metric = zero_one_loss if is_classifier(estimator) else mean_squared_error
    prefix = None
    if isinstance(estimator, Pipeline) and parameter.startswith(estimator.steps[-1][0]):
        prefix, estimator, parameter = estimator[:-1], estimator[-1], parameter.partition("__")[2]
    errors = np.empty((len(samples), len(workload.values), 2))
    for of_sample, sample in zip(errors, samples, strict=True):
        X, X_new = sample.X, sample.X_new
        if prefix is not None:
            X, X_new = prefix.fit_transform(X), prefix.transform(X_new)
        for of_fit, value in zip(of_sample, workload.values, strict=True):
            fit = estimator.set_params(**{parameter: value}).fit(X, sample.y)
            of_fit[:] = metric(sample.y, fit.predict(X)), metric(sample.y_new, fit.predict(X_new))
    return errors.mT


def by_validation_curve(workload: Workload, samples: Sequence[Sample]) -> Floats:
    """One call, with each sample as a split."""
    estimator, parameter = _in_scikit_learn(workload)
    inputs = [table for sample in samples for table in (sample.X, sample.X_new)]
    outputs = [column for sample in samples for column in (sample.y, sample.y_new)]
    rows = [np.arange(*ends) for ends in pairwise(np.cumsum([0, *map(len, outputs)]))]
    scores = validation_curve(
        estimator,
        np.concatenate(inputs),
        np.concatenate(outputs),
        param_name=parameter,
        param_range=workload.values,
        cv=list(zip(rows[::2], rows[1::2], strict=True)),
        scoring="accuracy" if is_classifier(estimator) else "neg_mean_squared_error",
    )
    return np.asarray(is_classifier(estimator) - np.array(scores).transpose(2, 0, 1))


def by_mlxtend(workload: Workload, samples: Sequence[Sample]) -> Floats:
    """As many fits, but to resamples of one set and with no training error: its errors are not comparable."""
    estimator, parameter = _in_scikit_learn(workload)
    loss, cases = "0-1_loss" if is_classifier(estimator) else "mse", len(workload.cases)
    for sample in samples[:cases]:
        for value in workload.values:
            estimator.set_params(**{parameter: value})
            data = sample.X, sample.y, sample.X_new, sample.y_new
            bias_variance_decomp(estimator, *data, loss, num_rounds=len(samples) // cases, random_seed=0)
    return np.empty((0, 2, len(workload.values)))


def expert_loop(workload: Workload, samples: Sequence[Sample]) -> Floats:
    assert workload.expert is not None
    return _errors_of(workload.expert, workload.estimator, workload, samples)


LOOPS: dict[str, Loop] = {
    "loop": plain_loop,
    "validation_curve": by_validation_curve,
    "mlxtend": by_mlxtend,
    "expert": expert_loop,
}


def _in_scikit_learn(workload: Workload) -> tuple[Estimator, str]:
    """Return a copy of the estimator, or what scikit-learn has in its place, and the swept parameter."""
    if isinstance(workload.estimator, Network):
        return perceptron_like(workload.estimator, workload.sizes[0]), "max_iter"
    return clone(workload.estimator), workload.parameter


def _errors_of(
    predict: Predictor, estimator: Estimator, workload: Workload, samples: Sequence[Sample]
) -> Floats:
    """With two classes, the squared error of the class is the zero-one loss."""
    errors = []
    for sample in samples:
        asked, n = np.concatenate([sample.X, sample.X_new]), len(sample.X)
        residuals = predict(estimator, workload.values, sample.X, sample.y, asked) - np.concatenate(
            [sample.y, sample.y_new]
        )
        errors.append(
            [np.vecdot(part, part) / part.shape[1] for part in (residuals[:, :n], residuals[:, n:])]
        )
    return np.array(errors)
