"""What the figures over the inputs share: their axes, a cell's points, and rows for the data file."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from gengap.arrays import Floats
from gengap.figures.cells import Cell, thinned
from gengap.figures.marks import Axis
from gengap.figures.view import View

TRAINING_POINTS = "Training points"


def input_axis(view: View, index: int, values: Floats, limits: tuple[float, float] | None) -> Axis:
    """Return an axis for the index-th input that spans the values."""
    low, high = float(values.min()), float(values.max())
    span = (low, high) if low < high else (low - 1, high + 1)
    return Axis(view.renamed(view.results.tables.inputs[index]), limits=limits or span)


def points_of(view: View, cell: Cell, split: str, limit: int) -> pd.DataFrame:
    """Return at most `limit` of a cell's `train` or `test` points."""
    rows = view.results.rows("points", cell)
    points = rows.take(np.flatnonzero(rows["split"] == split))
    if len(points) > limit:
        view.notes.append(
            f"Only {limit:,} of the {'training' if split == 'train' else split} points are used."
        )
    return points.take(thinned(range(len(points)), limit))


def record(view: View, cell: Cell, layer: str, rows: pd.DataFrame, names: Sequence[str]) -> dict[str, object]:
    """Return the inputs and some other columns of rows, for a figure's data file."""
    columns = {name: rows[name].to_numpy() for name in (*view.results.tables.inputs, *names)}
    return {**view.identity(cell), "layer": layer, **columns}
