"""Units of work, and what is recorded of them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Protocol

# What a block records. Each array begins with the axes (rows of the unit, blocks).
E_NEW = "e_new"  # of every fit, NaN where it failed
BLOCK = "block."  # a metric's estimate from the block
PROBE = "probe."  # a metric of every fit
EARLY_E_TRAIN = "early.e_train"  # of every fit in the first EARLY_BLOCKS
POINT_LOSS = "point.loss"  # of a given sample's one fit, at each test point
CURVE = "curve."  # fits on a grid, in the first `Unit.curve_blocks`

EARLY_BLOCKS = 100
_FITS_PER_PIECE = 2**17


@dataclass(frozen=True)
class Unit:
    """The cells that are fitted together. Its rows run over `settings`, and within each over `data`."""

    learner: str
    n_train: int
    settings: tuple[int, ...]
    data: tuple[int, ...]
    engines: tuple[str, ...]  # for each setting
    batch_blocks: int
    curve_blocks: int

    @property
    def rows(self) -> int:
        return len(self.settings) * len(self.data)

    def batches(self, blocks: range) -> Iterator[range]:
        return _cut(blocks, self.batch_blocks, self.curve_blocks)

    def pieces(self, blocks: range) -> Iterator[range]:
        """Cut blocks into runs whose records are small enough to hold in memory."""
        return _cut(blocks, self.batch_blocks * max(_FITS_PER_PIECE // (self.rows * self.batch_blocks), 1))


def _cut(blocks: range, step: int, *also_at: int) -> Iterator[range]:
    multiples = range(-(-blocks.start // step) * step, blocks.stop, step)
    edges = {blocks.start, blocks.stop, *multiples, *(edge for edge in also_at if edge in blocks)}
    return (range(start, stop) for start, stop in pairwise(sorted(edges)))


# For each row with a failed fit: the first such replicate, and why.
Failures = dict[int, tuple[int, str]]


class Piece(Protocol):
    """What a run of blocks recorded for one unit, in memory or on disk."""

    @property
    def blocks(self) -> range: ...
    @property
    def arrays(self) -> Mapping[str, Any]: ...
    @property
    def failures(self) -> Failures: ...


@dataclass(frozen=True)
class Record:
    blocks: range
    arrays: dict[str, Any]
    failures: Failures
