"""What each block records of its fits."""

from collections.abc import Callable, Sequence

import numpy as np

from gengap.arrays import Array, Floats
from gengap.fitting import Fits, weighted
from gengap.losses import SMALLEST_PROBABILITY, Log, ZeroOne
from gengap.probes.base import Probe
from gengap.simulate.units import (
    BLOCK,
    CURVE,
    E_NEW,
    EARLY_BLOCKS,
    EARLY_E_TRAIN,
    POINT_LOSS,
    PROBE,
    Failures,
    Record,
)

SETS = 2  # the axis of a block's training sets
_BLOCKS_OF_SINGLE_CURVES = 2
_TEST_POINTS_SHOWN = 5000


def record(fits: Fits, probes: Sequence[Probe]) -> Record:
    per_fit = {E_NEW: fits.e_new}
    for probe in probes:
        for name, values in probe.measure(fits).items():
            per_fit[PROBE + name] = np.where(fits.failed, np.nan, values)
    if fits.blocks.start < EARLY_BLOCKS:
        per_fit[EARLY_E_TRAIN] = fits.e_train[:, : EARLY_BLOCKS - fits.blocks.start]
    arrays = {name: _by_row(values, outputs=3) for name, values in per_fit.items()}
    with np.errstate(all="ignore"):
        arrays |= {BLOCK + name: _by_row(values, outputs=2) for name, values in _per_block(fits).items()}
        arrays |= {CURVE + name: _by_row(values, outputs=2) for name, values in _curves(fits).items()}
    if fits.fitter.source.single_fit:
        losses = fits.fitter.loss.at(fits.in_blocks(fits.predictions.new), fits.points.target)
        arrays[POINT_LOSS] = np.where(fits.failed[..., None], np.nan, losses)[:, :, 0, 0]
    return Record(fits.blocks, arrays, _first_failures(fits))


def _by_row(values: Array, outputs: int) -> Array:
    """Merge the axes of settings and outputs into the unit's rows."""
    moved = np.moveaxis(values, outputs, 1)
    return moved.reshape(-1, *moved.shape[2:])


def _per_block(fits: Fits) -> dict[str, Floats]:
    """Return arrays of shape (settings, blocks, outputs)."""
    loss, points, source = fits.fitter.loss, fits.points, fits.fitter.source
    worked = (~fits.failed).sum(axis=SETS)
    measures = {"e_train": np.where(fits.failed, 0, fits.e_train).sum(axis=SETS) / worked}
    if loss.decomposes and source.decomposes(fits.fitter.data[0]) and fits.batch.block_size > 1:
        measures["variance"] = _among_fits(fits, lambda new, _: loss.spread(new, SETS), fewest=2)
    if loss.decomposes and points.noise is not None:
        noise = (
            np.vecdot(loss.noise(points.target), points.weights)[:, 0] if loss.for_classes else points.noise
        )
        measures["noise"] = np.broadcast_to(noise, worked.shape)
    if isinstance(loss, ZeroOne) and fits.batch.block_size > 2:
        known = points.noise is not None
        measures["main_bias"] = _among_fits(
            fits, lambda new, y: _majority_loss(loss, new, y, known), fewest=3
        )
    if isinstance(loss, Log):
        clipped = (fits.in_blocks(fits.predictions.new) < SMALLEST_PROBABILITY).any(axis=(-2, -1))
        measures["clipped"] = (clipped & ~fits.failed).sum(axis=SETS).astype(float)
    return measures


def _among_fits(fits: Fits, per_point: Callable[[Array, Array], Floats], fewest: int) -> Floats:
    """Average over the points a measure that takes all of a block's fits, leaving out those that failed."""
    new, target, weights = fits.in_blocks(fits.predictions.new), fits.points.target, fits.points.weights[:, 0]
    values = weighted(lambda part: per_point(part, target[:, 0]), new, weights)
    worked = ~fits.failed
    counts = worked.sum(axis=SETS)
    for setting, block, output in np.argwhere((counts >= fewest) & (counts < fits.batch.block_size)):
        kept = new[setting, block, worked[setting, block, :, output], output]
        own_target = target[block % len(target), 0, output % target.shape[2]]
        per_own_point = per_point(kept[None, None, :, None], own_target).ravel()
        values[setting, block, output] = per_own_point @ weights[block % len(weights), 0]
    return np.where(counts >= fewest, values, np.nan)


def _majority_loss(loss: ZeroOne, new: Array, target: Array, target_is_chance: bool) -> Floats:
    """Return the loss of the fits' most common class, which is Domingos' main prediction. Ties share it."""
    votes = loss.votes(new, SETS)
    most = np.maximum.reduce(votes)
    chances = [1 - target, target] if target_is_chance else [target == code for code in range(loss.classes)]
    right = sum((count == most) * chance for count, chance in zip(votes, chances, strict=True))
    return np.asarray(1 - right / sum(count == most for count in votes))


def _curves(fits: Fits) -> dict[str, Array]:
    """Return arrays that begin with (settings, blocks, outputs)."""
    if fits.on_grid is None:
        return {}
    one_input = len(fits.fitter.source.inputs) == 1

    def drawn(predictions: Array) -> Array:
        values = fits.in_blocks(predictions)
        if fits.fitter.loss.takes_probabilities:
            values = values[..., -1] if one_input else values.argmax(axis=-1)
        return np.where(fits.failed[..., None], np.nan, values)

    on_grid = drawn(fits.on_grid)
    curves = {"average": on_grid.mean(axis=SETS), "variance": on_grid.var(axis=SETS)} if one_input else {}
    if (shown := _BLOCKS_OF_SINGLE_CURVES - fits.blocks.start) > 0:
        curves["fits"] = on_grid[:, :shown, : None if one_input else 1].swapaxes(2, 3)
    if fits.blocks.start == 0:
        curves["train"] = drawn(fits.predictions.train)[:, :1, 0]
        curves["test"] = drawn(fits.predictions.new)[:, :1, 0, :, :_TEST_POINTS_SHOWN]
    return curves


def _first_failures(fits: Fits) -> Failures:
    failed = _by_row(fits.failed, outputs=3).reshape(-1, len(fits.batch.X))
    outputs, first_replicate = fits.sets.y.shape[1], fits.blocks.start * fits.batch.block_size
    failures = {}
    for row in np.flatnonzero(failed.any(axis=1)).tolist():
        index = int(failed[row].argmax())
        reason = fits.predictions.failures.get((row // outputs, index), "it predicted a non-finite value")
        failures[row] = (first_replicate + index, reason)
    return failures
