"""What a reader must know about a row of the summary."""

from collections.abc import Iterator, Mapping
from typing import Any

from gengap.losses import LOSSES, SMALLEST_PROBABILITY
from gengap.sources.base import Source
from gengap.study.cells import Cell
from gengap.summary.anonymity import anonymous
from gengap.summary.precision import is_short, most_replicates
from gengap.summary.records import Records
from gengap.summary.tails import FEWEST_FOR_TAIL, SHORT_INTERVALS_TAIL, UNRELIABLE_TAIL


def note_on(cell: Cell, row: Mapping[Any, Any], records: Records, source: Source) -> str:
    return " ".join([*_on_fits(cell, row, records), *_on_estimates(cell, row, records, source)])


def _on_fits(cell: Cell, row: Mapping[Any, Any], records: Records) -> Iterator[str]:
    if row["failed"]:
        replicate, reason = records.first_failure(cell)
        reason = anonymous(reason).rstrip(".")
        yield f"{row['failed']:,} fit(s) failed, first at replicate {replicate}: {reason}."
    if row["clipped"] > 0:
        yield f"Probabilities were clipped at {SMALLEST_PROBABILITY:g} in {row['clipped']:,.0f} fit(s)."


def _on_estimates(cell: Cell, row: Mapping[Any, Any], records: Records, source: Source) -> Iterator[str]:
    loss, replicates = LOSSES[str(source.study.loss)], source.replicates_in(records.blocks)
    if row["tail_k"] > UNRELIABLE_TAIL:
        yield "A few wild fits decide the mean new error, so it has no interval: use the median."
    elif row["tail_k"] >= SHORT_INTERVALS_TAIL:
        yield "The new error has a heavy tail, so its intervals run short."
    if source.independent_blocks and not (source.single_fit or loss.bounded) and replicates < FEWEST_FOR_TAIL:
        yield f"The tail check needs {FEWEST_FOR_TAIL} replicates."
    if not source.independent_blocks and loss.decomposes and source.block_size(cell.n_train) == 1:
        yield "The table does not hold two disjoint training sets of this size, so there is no decomposition."
    if (precision := source.study.precision) is None:
        return
    if not row["reliable"]:
        yield "More replicates would not make this mean precise, so none were added for it."
    elif is_short(row["e_new"], row["e_new_se"], precision) and replicates >= most_replicates(source.study):
        yield "max_replicates was reached before the precision."
