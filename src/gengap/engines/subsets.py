"""Cutting a batch into pieces, and putting their predictions back together."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from gengap.arrays import Array, Floats, Ints
from gengap.engines.base import Batch, Predictions


def whole_blocks(batch: Batch, at_most: int) -> Iterator[tuple[slice, Batch]]:
    """Yield runs of blocks that hold `at_most` sets, or else one block, each with its sets' positions."""
    size = batch.block_size
    step = max(1, at_most // size)
    for start in range(0, len(batch.queries), step):
        sets, queries = slice(start * size, (start + step) * size), batch.queries[start : start + step]
        yield sets, replace(batch, X=batch.X[sets], y=batch.y[sets], queries=queries, seeds=batch.seeds[sets])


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
        whole = np.empty((settings, sets, *arrays[0].shape[2:]), arrays[0].dtype)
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
