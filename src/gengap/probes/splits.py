"""Holding rows out of training sets, and judging the fits to the rest."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gengap.arrays import Array, Flags, Floats, Ints
from gengap.engines.base import Batch
from gengap.fitting import Fits
from gengap.probes.refits import failures, or_infinite, per_fit, row_mean


class Split(NamedTuple):
    """Both have the shape of a metric, and are infinite where the fit failed."""

    held_loss: Floats  # summed over the held rows
    e_new: Floats


def shuffled_places(fits: Fits, purpose: str) -> Ints:
    """Return each row's place in a random order of its set, (sets, n). A group's rows all have its first."""
    n = fits.batch.y.shape[1]
    keys = fits.fitter.source.stream(purpose).rows("random", fits.blocks, fits.batch.block_size, n)
    if (dataset := getattr(fits.fitter.source, "dataset", None)) is not None:
        for own, groups in zip(keys, dataset.groups[fits.sets.X[..., 0].astype(int)], strict=True):
            _, first, which = np.unique(groups, return_index=True, return_inverse=True)
            own[:] = own[first[which]]
    return ranks(keys)


def ranks(keys: Array) -> Ints:
    """Return how many keys of its row are below each."""
    order = np.argsort(keys, axis=1)
    starts = np.diff(np.take_along_axis(keys, order, 1), prepend=-1) != 0
    found = np.empty_like(order)
    np.put_along_axis(found, order, np.maximum.accumulate(starts * np.arange(keys.shape[1]), axis=1), 1)
    return found


def fit_split(fits: Fits, kept: Flags, held: Flags, *, judged: bool = True) -> Split:
    """Fit each set's `kept` rows. Both masks are (sets, n). Unless `judged`, the new error is left out."""
    fitter, batch = fits.fitter, fits.batch
    points = batch.queries if judged else batch.queries[:, :1]
    sizes = np.stack([kept.sum(axis=1), held.sum(axis=1)], axis=1)
    held_loss = np.zeros(fits.predictions.new.shape[:2])
    failed = np.ones(held_loss.shape, bool)
    new = np.zeros_like(fits.predictions.new, order="C") if judged else None
    # Only groups make the sizes differ from set to set.
    for size in np.unique(sizes[sizes[:, 0] > 0], axis=0):
        sets, count = np.flatnonzero((sizes == size).all(axis=1)), size[1]
        training, holding = _rows(batch, sets, kept), _rows(batch, sets, held)
        queries = np.concatenate([holding.X, points[sets // batch.block_size]], axis=1)
        predictions = fitter.predict(replace(training, queries=queries))
        failed[:, sets] = failures(predictions)
        if count:
            held_loss[:, sets] = count * row_mean(fitter.loss.at(predictions.new[:, :, :count], holding.y))
        if new is not None:
            new[:, sets] = predictions.new[:, :, count:]
    e_new = np.array(np.nan) if new is None else fits.new_error(fits.in_blocks(new), fits.points)
    return Split(
        *(or_infinite(errors, per_fit(fits, failed)) for errors in (per_fit(fits, held_loss), e_new))
    )


def _rows(batch: Batch, sets: Ints, chosen: Flags) -> Batch:
    """Return these sets cut down to their chosen rows, of which each has equally many."""
    rows = sets[:, None], np.nonzero(chosen[sets])[1].reshape(len(sets), chosen[sets[0]].sum())
    return replace(batch, X=batch.X[rows], y=batch.y[rows], seeds=batch.seeds[sets])
