"""The tables of single fits: per-replicate values, curves and the points of the first training set."""

import numpy as np
import pandas as pd

from gengap.arrays import Array
from gengap.simulate.units import CURVE, E_NEW, EARLY_BLOCKS, EARLY_E_TRAIN, PROBE
from gengap.sources.base import Source
from gengap.study.cells import Cell, settings_of
from gengap.summary.records import Records

REPLICATE_VALUES = 40_000  # of the whole study, but at least one block of each cell
CELLS_WITH_CURVES = 400


def replicates_table(records: Records, source: Source, cells: list[Cell], cell_count: int) -> pd.DataFrame:
    """Return the first replicates of cells that have one size."""
    probed = sorted(name for name in records.fields(cells[0]) if name.startswith(PROBE))
    fields = {"e_train": EARLY_E_TRAIN, "e_new": E_NEW} | {name.removeprefix(PROBE): name for name in probed}
    per_block = cell_count * len(fields) * source.block_size(cells[0].n_train)
    blocks = int(np.clip(REPLICATE_VALUES // per_block, 1, EARLY_BLOCKS))
    values = {name: records.read(field, cells, blocks).ravel() for name, field in fields.items()}
    count = len(values["e_new"]) // len(cells)
    keys = {
        "cell": np.repeat([cell.id for cell in cells], count),
        "replicate": np.tile(np.arange(count), len(cells)),
    }
    return pd.DataFrame(keys | values)


def curve_tables(records: Records, source: Source, cells: list[Cell]) -> tuple[pd.DataFrame, pd.DataFrame]:
    drawn = [cell for cell in cells if records.units[records.place(cell).unit].curve_blocks][
        :CELLS_WITH_CURVES
    ]
    settings = settings_of(source.study.data_sweep)
    curves, points = [], []
    for data, n in dict.fromkeys((cell.data, cell.n_train) for cell in drawn):
        alike = [cell for cell in drawn if (cell.data, cell.n_train) == (data, n)]
        grid = source.grid([settings[data]], n)
        truth = np.full(len(grid.X), np.nan) if grid.truth is None else grid.truth[0]
        curves.append(_long(alike, source, grid.X, _curves(records, source, alike, truth)))
        sets = source.draw([settings[data]], n, range(1))
        shown = {"train": (sets.X[0], sets.y[0, 0])}
        test = source.points([settings[data]], n, range(1), degree=None, observed=False)
        if test.noise is None:
            shown["test"] = (test.X[0], test.target[0, 0, 0])
        for split, (X, y) in shown.items():
            predictions = records.read(CURVE + split, alike, 1)[:, 0]
            count = predictions.shape[1]
            columns = {"split": np.array(split), "y": y[:count], "prediction": predictions}
            points.append(_long(alike, source, X[:count], columns))
    return (
        (pd.concat(curves, ignore_index=True), pd.concat(points, ignore_index=True))
        if drawn
        else (pd.DataFrame(),) * 2
    )


def _curves(records: Records, source: Source, cells: list[Cell], truth: Array) -> dict[str, Array]:
    fits = records.read(CURVE + "fits", cells, 2).reshape(len(cells), -1, len(truth))
    columns = {"truth": truth} | dict.fromkeys(["average", "variance", "bias2"], np.array(np.nan))
    if len(source.inputs) == 1 and not source.single_fit:
        blocks, sets = (
            records.units[records.place(cells[0]).unit].curve_blocks,
            source.block_size(cells[0].n_train),
        )
        average = records.read(CURVE + "average", cells, blocks)
        variance = records.read(CURVE + "variance", cells, blocks).mean(axis=1) * sets / (sets - 1)
        columns |= {"average": average.mean(axis=1), "variance": variance}
        columns["bias2"] = (columns["average"] - truth) ** 2 - variance / (average.shape[1] * sets)
    return columns | {f"fit_{index}": fits[:, index] for index in range(fits.shape[1])}


def _long(cells: list[Cell], source: Source, X: Array, columns: dict[str, Array]) -> pd.DataFrame:
    """Return a row for each cell and point, from columns that broadcast to (cells, points)."""
    keys = {"cell": np.array([[cell.id] for cell in cells])} | dict(
        zip(input_columns(source), X.T, strict=True)
    )
    shape = len(cells), len(X)
    return pd.DataFrame(
        {name: np.broadcast_to(values, shape).ravel() for name, values in (keys | columns).items()}
    )


def input_columns(source: Source) -> list[str]:
    taken = ("cell", "truth", "average", "variance", "bias2", "split", "y", "prediction")
    return [f"{name} (input)" if name in taken or name.startswith("fit_") else name for name in source.inputs]
