"""Every estimate for some cells of one size: the only place where the statistics are written."""

from dataclasses import dataclass, field, replace

import numpy as np

from gengap.arrays import Array, Flags, Floats
from gengap.losses import LOSSES
from gengap.simulate.units import BLOCK, E_NEW, POINT_LOSS, PROBE
from gengap.sources.base import Source
from gengap.study.cells import Cell
from gengap.summary.means import Mean, block_means, mean_over_blocks, mean_over_fits
from gengap.summary.metrics import HEAVY_TAILED, WITH_NEW_ERROR
from gengap.summary.records import Records
from gengap.summary.tails import UNRELIABLE_TAIL, Ordered


@dataclass
class Estimates:
    """`means` have intervals, `medians` have batches only, and `plain` columns have neither."""

    means: dict[str, Mean] = field(default_factory=dict)
    medians: dict[str, Mean] = field(default_factory=dict)
    plain: dict[str, Array] = field(default_factory=dict)

    def columns(self) -> dict[str, Array]:
        means = {
            key: column for name, mean in self.means.items() for key, column in mean.columns(name).items()
        }
        return means | {name: median.value for name, median in self.medians.items()} | self.plain

    def batches(self) -> dict[str, Floats]:
        """A mean over the fits that happened to work answers another question, so no claim rests on it."""
        failed = self.plain["failed"][:, None] > 0
        return {
            name: np.where(failed, np.nan, mean.batches) for name, mean in (self.means | self.medians).items()
        }


def estimate_cells(records: Records, source: Source, cells: list[Cell]) -> Estimates:
    e_new = records.read(E_NEW, cells)
    names = [name.removeprefix(BLOCK) for name in records.fields(cells[0]) if name.startswith(BLOCK)]
    blocks = {name: records.read(BLOCK + name, cells) for name in names}
    blocks["e_new"], fits = block_means(e_new)
    found = Estimates(plain={"failed": (e_new[0].size - fits.sum(axis=1)).astype(int)})
    if "clipped" in blocks:
        found.plain["clipped"] = blocks.pop("clipped").sum(axis=1)
    on_training, on_new = source.overlap(cells[0].n_train)
    for name, values in _with_differences(blocks).items():
        found.means[name] = mean_over_blocks(values, fits, on_training if name == "e_train" else on_new)
    heavy = (
        _add_single_fit(found, records, cells)
        if source.single_fit
        else _add_spread(found, e_new, source, on_new)
    )
    found.plain["reliable"] = ~heavy & (found.plain["failed"] == 0)
    for name in found.means.keys() & WITH_NEW_ERROR:
        found.means[name] = found.means[name].withheld(heavy)
    for name in sorted(
        name.removeprefix(PROBE) for name in records.fields(cells[0]) if name.startswith(PROBE)
    ):
        values = records.read(PROBE + name, cells)
        found.means[name] = mean_over_fits(values, on_new)
        if name in HEAVY_TAILED and not source.single_fit:
            ordered = Ordered(values)
            found.medians[f"{name}_median"] = ordered.median(on_new)
            found.means[name] = found.means[name].withheld(_tail_index(ordered, source) > UNRELIABLE_TAIL)
    return found


def estimate_pairs(
    records: Records, source: Source, cells: list[Cell], baselines: list[Cell], reliable: Flags
) -> Estimates:
    """Return each cell's new error less its baseline's, on the training sets where both fits worked."""
    if source.single_fit:
        differences = (records.read(POINT_LOSS, cells) - records.read(POINT_LOSS, baselines)).swapaxes(1, 2)
    else:
        differences = records.read(E_NEW, cells) - records.read(E_NEW, baselines)
    _, overlap = source.overlap(cells[0].n_train)
    means, fits = block_means(differences)
    failed = (differences[0].size - fits.sum(axis=1)).astype(int)
    found = Estimates(plain={"failed": failed, "reliable": reliable})
    found.means["difference"] = mean_over_blocks(means, fits, overlap).withheld(~reliable & (failed == 0))
    if not source.single_fit:
        found.means["share_worse"] = mean_over_blocks((differences > 0).sum(axis=2) / fits, fits, overlap)
        found.medians["difference_median"] = Ordered(differences).median(overlap)
    return found


def _with_differences(blocks: dict[str, Floats]) -> dict[str, Floats]:
    """A block's variance is unbiased, so what it leaves of the new error is too. Bias² may fall below 0."""
    derived = {"gap": blocks["e_new"] - blocks["e_train"]}
    if "variance" in blocks:
        derived["bias2_plus_noise"] = blocks["e_new"] - blocks["variance"]
        if "noise" in blocks:
            derived["bias2"] = derived["bias2_plus_noise"] - blocks["noise"]
    if "main_bias" in blocks:
        derived["net_variance"] = blocks["e_new"] - blocks["main_bias"]
    return blocks | derived


def _add_spread(found: Estimates, e_new: Floats, source: Source, overlap: float) -> Flags:
    """Add the quantiles and the tail of the new error, and return where that tail is too heavy."""
    ordered = Ordered(e_new)
    found.medians["e_new_median"] = ordered.median(overlap)
    tail = _tail_index(ordered, source)
    found.plain |= {"e_new_q05": ordered.quantile(0.05), "e_new_q95": ordered.quantile(0.95), "tail_k": tail}
    return tail > UNRELIABLE_TAIL


def _tail_index(ordered: Ordered, source: Source) -> Floats:
    if LOSSES[str(source.study.loss)].bounded or not source.independent_blocks:
        return np.full(len(ordered.quantile(1)), np.nan)
    return ordered.tail_index()


def _add_single_fit(found: Estimates, records: Records, cells: list[Cell]) -> Flags:
    """With one fit, the only sampling error is that of the test points."""
    losses = records.read(POINT_LOSS, cells)[:, 0]
    e_train = found.means["e_train"]
    found.means["e_new"] = e_new = mean_over_fits(losses[..., None])
    found.means["gap"] = mean_over_fits((losses - e_train.value[:, None])[..., None])
    found.means["e_train"] = replace(e_train, batches=np.broadcast_to(e_train.batches, e_new.batches.shape))
    found.plain["worst_point_share"] = losses.max(axis=1) / losses.sum(axis=1)
    return np.zeros(len(cells), dtype=bool)
