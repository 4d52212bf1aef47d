"""Reading what the blocks recorded, a few cells at a time and always in block order."""

from collections.abc import Iterator, Sequence
from itertools import groupby, product
from typing import NamedTuple

import numpy as np

from gengap.arrays import Array
from gengap.simulate.units import Piece, Unit
from gengap.study.cells import Cell


class Place(NamedTuple):
    unit: int
    row: int


def cover(pieces: Sequence[Piece], blocks: int) -> tuple[list[tuple[Piece, range]], list[range]]:
    """Return which piece gives which of the first `blocks` blocks, and the runs that no piece has."""
    used, missing, done = [], [], 0
    for piece in sorted(pieces, key=lambda piece: (piece.blocks.start, -piece.blocks.stop)):
        start, stop = max(piece.blocks.start, done), min(piece.blocks.stop, blocks)
        if start < stop:
            missing += [range(done, start)] * (done < start)
            used.append((piece, range(start, done := stop)))
    return used, missing + [range(done, blocks)] * (done < blocks)


class Records:
    """The first `blocks` blocks of every unit of a study."""

    def __init__(self, units: Sequence[Unit], pieces: Sequence[Sequence[Piece]], blocks: int) -> None:
        self.units, self.blocks = units, blocks
        self._used = [cover(own, blocks)[0] for own in pieces]
        self._places = {
            (unit.learner, unit.n_train, setting, data): Place(index, row)
            for index, unit in enumerate(units)
            for row, (setting, data) in enumerate(product(unit.settings, unit.data))
        }

    def place(self, cell: Cell) -> Place:
        return self._places[cell.learner, cell.n_train, cell.setting, cell.data]

    def engine(self, cell: Cell) -> str:
        unit, row = self.place(cell)
        return self.units[unit].engines[row // len(self.units[unit].data)]

    def fields(self, cell: Cell) -> frozenset[str]:
        return frozenset(self._used[self.place(cell).unit][0][0].arrays)

    def first_failure(self, cell: Cell) -> tuple[int, str]:
        unit, row = self.place(cell)
        return min(piece.failures[row] for piece, _ in self._used[unit] if row in piece.failures)

    def read(self, field: str, cells: Sequence[Cell], blocks: int | None = None) -> Array:
        """Return shape (cells, blocks, …), for as many of the first `blocks` as recorded this field."""
        places = [self.place(cell) for cell in cells]
        distinct = sorted(set(places))
        parts = [self._rows(field, unit, rows, blocks or self.blocks) for unit, rows in _runs(distinct)]
        values = parts[0] if len(parts) == 1 else np.concatenate(parts)
        positions = {place: position for position, place in enumerate(distinct)}
        return values if places == distinct else values[[positions[place] for place in places]]

    def _rows(self, field: str, unit: int, rows: slice, blocks: int) -> Array:
        parts = [
            piece.arrays[field][
                rows, part.start - piece.blocks.start : min(part.stop, blocks) - piece.blocks.start
            ]
            for piece, part in self._used[unit]
            if part.start < blocks and field in piece.arrays
        ]
        # The order of sums follows the layout, which must not depend on where the pieces were kept.
        return np.ascontiguousarray(np.concatenate(parts, axis=1))


def _runs(places: list[Place]) -> Iterator[tuple[int, slice]]:
    for (unit, _), run in groupby(enumerate(places), key=lambda pair: (pair[1].unit, pair[1].row - pair[0])):
        rows = [place.row for _, place in run]
        yield unit, slice(rows[0], rows[-1] + 1)
