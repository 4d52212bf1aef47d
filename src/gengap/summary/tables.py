"""Assembling a study's tables from what its blocks recorded."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd

from gengap.sources.base import BLOCK_SIZE, Source
from gengap.study import columns
from gengap.study.cells import Cell, cells_of
from gengap.summary.details import curve_tables, input_columns, replicates_table
from gengap.summary.estimates import Estimates, estimate_cells, estimate_pairs
from gengap.summary.notes import note_on
from gengap.summary.records import Records
from gengap.summary.results import Tables

_FITS_AT_ONCE = 2**20


def summarise(source: Source, records: Records) -> Tables:
    cells = cells_of(source.study, source.sizes())
    with np.errstate(all="ignore"):
        found = [(chunk, estimate_cells(records, source, chunk)) for chunk in _chunks(records, cells)]
        summary = _summary(source, records, cells, found)
        paired, found_pairs = _paired(source, records, cells, summary)
        replicates = [replicates_table(records, source, chunk, len(cells)) for chunk, _ in found]
        curves, points = curve_tables(records, source, cells if source.study.shows_curves else [])
    return Tables(
        summary=summary,
        paired=paired,
        replicates=_in_order(pd.concat(replicates), cells),
        curves=curves,
        points=points,
        batches=_batches(cells, found + found_pairs),
        swept=source.study.swept,
        inputs=input_columns(source),
        account=source.account(),
    )


def _chunks(records: Records, cells: list[Cell]) -> Iterator[list[Cell]]:
    """Yield cells that recorded alike and lie together, few enough to hold all their replicates."""
    alike = defaultdict(list)
    fields = {}
    for cell in sorted(cells, key=records.place):
        if (unit := records.place(cell).unit) not in fields:
            fields[unit] = records.fields(cell)
        alike[cell.n_train, fields[unit]].append(cell)
    step = max(_FITS_AT_ONCE // (records.blocks * BLOCK_SIZE), 1)
    for group in alike.values():
        yield from (group[start : start + step] for start in range(0, len(group), step))


def _gathered(cells: list[Cell], found: list[tuple[list[Cell], Estimates]]) -> pd.DataFrame:
    parts = [pd.DataFrame({"cell": [cell.id for cell in chunk]} | own.columns()) for chunk, own in found]
    return _in_order(pd.concat(parts), cells)


def _in_order(frame: pd.DataFrame, cells: list[Cell]) -> pd.DataFrame:
    positions = pd.Index([cell.id for cell in cells]).get_indexer(pd.Index(frame["cell"]))
    return frame.iloc[np.argsort(positions, kind="stable")].reset_index(drop=True)


def _summary(
    source: Source, records: Records, cells: list[Cell], found: list[tuple[list[Cell], Estimates]]
) -> pd.DataFrame:
    study, measured = source.study, _gathered(cells, found)
    described = {
        "learner": [cell.learner for cell in cells],
        "n_train": [cell.n_train for cell in cells],
        **{
            name: pd.Series([cell.values.get(name, np.nan) for cell in cells], dtype=object)
            for name in study.swept
        },
        "loss": study.loss,
        "replicates": source.replicates_in(records.blocks),
        "engine": [records.engine(cell) for cell in cells],
    }
    rows = measured.reindex(columns=["failed", "clipped", "tail_k", "reliable", "e_new", "e_new_se"])
    pairs = zip(cells, rows.to_dict("records"), strict=True)
    notes = [note_on(cell, row, records, source) for cell, row in pairs]
    order = [*columns.LEADING, *study.swept, *columns.FIXED_COLUMNS[len(columns.LEADING) :]]
    further = sorted(set(measured) - {*order, "clipped"}, key=_metric_then_interval)
    return pd.concat([pd.DataFrame(described | {"note": notes}), measured], axis=1).reindex(
        columns=order + further
    )


def _metric_then_interval(column: object) -> tuple[str, int]:
    metric, _, suffix = str(column).rpartition("_")
    suffixes = ["se", "low", "high"]
    return (metric, 1 + suffixes.index(suffix)) if suffix in suffixes else (str(column), 0)


def _paired(
    source: Source, records: Records, cells: list[Cell], summary: pd.DataFrame
) -> tuple[pd.DataFrame, list[tuple[list[Cell], Estimates]]]:
    """Compare every cell with the first that has its data setting and size."""
    first = {(cell.data, cell.n_train): cell for cell in reversed(cells)}
    baseline = {cell.id: first[cell.data, cell.n_train] for cell in cells}
    others = [cell for cell in cells if baseline[cell.id] is not cell]
    if not others:
        return pd.DataFrame(columns=columns.PAIRED_COLUMNS), []
    reliable = dict(zip(summary["cell"], summary["reliable"], strict=True))
    found = []
    for chunk in _chunks(records, others):
        baselines = [baseline[cell.id] for cell in chunk]
        both = np.array([reliable[cell.id] and reliable[baseline[cell.id].id] for cell in chunk])
        found.append((chunk, estimate_pairs(records, source, chunk, baselines, both)))
    paired = _gathered(others, found)
    ends = paired.columns.intersection(["share_worse_low", "share_worse_high"])
    paired[ends] = paired[ends].clip(0, 1)
    paired["against"] = [baseline[cell.id].id for cell in others]
    paired["replicates"] = source.replicates_in(records.blocks)
    if source.independent_blocks:
        paired["replicates"] = (paired["replicates"] - paired["failed"]).clip(0)
    return paired.reindex(columns=columns.PAIRED_COLUMNS), found


def _batches(cells: list[Cell], found: list[tuple[list[Cell], Estimates]]) -> pd.DataFrame:
    """Return a row for each cell and batch, and a column for each metric."""
    position = {cell.id: index for index, cell in enumerate(cells)}
    count = found[0][1].means["e_new"].batches.shape[1]
    metrics: dict[str, np.ndarray] = defaultdict(lambda: np.full((len(cells), count), np.nan))
    for chunk, own in found:
        for name, batches in own.batches().items():
            metrics[name][[position[cell.id] for cell in chunk]] = batches
    keys = {
        "cell": pd.Categorical.from_codes(np.repeat(np.arange(len(cells)), count), pd.Index(position)),
        "batch": np.tile(np.arange(count), len(cells)),
    }
    return pd.DataFrame(keys | {name: metrics[name].ravel() for name in sorted(metrics)})
