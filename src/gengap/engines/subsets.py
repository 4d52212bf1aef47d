"""Cutting a batch into pieces, and putting their predictions back together."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from gengap.arrays import Array, Floats, Ints
from gengap.engines.base import Batch, Predictions


def chunks(batch: Batch, at_most: int) -> Iterator[tuple[slice, Batch]]:
    """Yield runs of whole blocks, or parts of one, that hold `at_most` sets, each with its sets' positions.

    How a block is cut depends on its size alone, never on its neighbours.
    """
    size = batch.block_size
    for blocks in runs(len(batch.queries), at_most // size):
        for run in runs((blocks.stop - blocks.start) * size, at_most):
            sets = slice(blocks.start * size + run.start, blocks.start * size + run.stop)
            X, y, seeds = batch.X[sets], batch.y[sets], batch.seeds[sets]
            yield sets, replace(batch, X=X, y=y, queries=batch.queries[blocks], seeds=seeds)


def take(batch: Batch, sets: Ints) -> Batch:
    """Return some of the sets, each as a block of its own."""
    queries = batch.queries[sets // batch.block_size]
    return replace(batch, X=batch.X[sets], y=batch.y[sets], queries=queries, seeds=batch.seeds[sets])


def gather(pieces: Sequence[tuple[Ints, Predictions]]) -> Predictions:
    """Join the predictions for pieces of a batch, each given with the positions of its sets."""
    if len(pieces) == 1:
        return pieces[0][1]
    positions, parts = zip(*pieces, strict=True)
    sets, settings = sum(map(len, positions)), len(parts[0].train)

    def joined(arrays: Sequence[Array]) -> Array:
        whole = np.empty((settings, sets, *arrays[0].shape[2:]), np.result_type(*{a.dtype for a in arrays}))
        for where, array in zip(positions, arrays, strict=True):
            whole[:, where] = array
        return whole

    def joined_extra(extras: Sequence[list[Floats | None] | None]) -> list[Floats | None] | None:
        given = [(where, extra) for where, extra in zip(positions, extras, strict=True) if extra is not None]
        by_setting = ([(where, extra[setting]) for where, extra in given] for setting in range(settings))
        return [stacked(found, sets) for found in by_setting] if given else None

    return Predictions(
        joined([part.train for part in parts]),
        joined([part.new for part in parts]),
        {(s, int(where[i])): why for where, part in pieces for (s, i), why in part.failures.items()},
        joined_extra([part.coefficients for part in parts]),
        joined_extra([part.members for part in parts]),
    )


def stacked(found: Sequence[tuple[Ints, Floats | None]], sets: int) -> Floats | None:
    """Return one setting's extra for all sets, 0 where none is given, or None unless it has one shape."""
    given = [(where, values) for where, values in found if values is not None]
    shapes = {values.shape[1:] for _, values in given}
    if len(shapes) != 1:
        return None
    whole = np.zeros((sets, *shapes.pop()))
    for where, values in given:
        whole[where] = values
    return whole


def runs(total: int, at_most: int) -> Iterator[slice]:
    """Yield consecutive slices that cover `total` items, each of `at_most` items or else of one."""
    step = max(1, at_most)
    return (slice(start, min(start + step, total)) for start in range(0, total, step))
