"""Fitting the same settings again, to changed training sets."""

from dataclasses import replace

import numpy as np

from gengap.arrays import Array, Flags, Floats
from gengap.engines.base import Batch, Predictions
from gengap.fitting import Fits, Fitter


def per_fit(fits: Fits, values: Array) -> Array:
    """Reshape (settings or 1, sets) to the shape of a metric."""
    return values.reshape(len(values), len(fits.blocks), -1, 1)


def absent(fits: Fits) -> Floats:
    return np.full(fits.failed.shape, np.nan)


def row_mean(values: Array) -> Floats:
    """Average over the last axis, in an order that does not depend on the strides that an engine chose."""
    return np.asarray(np.ascontiguousarray(values, dtype=float).mean(axis=-1))


def failures(predictions: Predictions) -> Flags:
    """Return which fits failed, with shape (settings, sets)."""
    failed = np.zeros(predictions.train.shape[:2], bool)
    for fit in predictions.failures:
        failed[fit] = True
    return failed


def or_infinite(errors: Floats, failed: Flags) -> Floats:
    """NaN would drop a failed fit from the mean, which would then flatter the learner."""
    return np.where(failed | np.isnan(errors), np.inf, errors)


def outputs_moved(fits: Fits, moves: Floats) -> Floats:
    """Return the predictions at the training inputs after each of `moves` (sets, moves, n) is added to y."""
    fitter, n = fits.fitter, moves.shape[-1]
    batch = replace(fits.batch, queries=fits.batch.queries[:, :1])
    outputs = batch.y[:, None] + moves
    if is_linear(fitter, n):
        return _at_training_inputs(fitter, replace(batch, y=outputs))
    return np.stack([_at_training_inputs(fitter, replace(batch, y=y)) for y in outputs.swapaxes(0, 1)], 2)


def is_linear(fitter: Fitter, n: int) -> bool:
    return all(engine.linear for engine, _ in fitter.groups(n))


def _at_training_inputs(fitter: Fitter, batch: Batch) -> Floats:
    predictions = fitter.predict(replace(batch, y=np.ascontiguousarray(batch.y)))
    train = np.array(predictions.train, dtype=float, order="C")
    train[failures(predictions)] = np.nan
    return train
