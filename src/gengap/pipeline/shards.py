"""Shards: what one fit job recorded, as one HDF5 file that lists the fingerprint of each piece in it."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import h5py

from gengap.arrays import Array
from gengap.pipeline.folder import replacing
from gengap.simulate.units import Failures, Record

_OPEN_FILES = 200  # below macOS's default limit


@dataclass(frozen=True, slots=True)
class _StoredArray:
    shard: Path
    name: str

    def __getitem__(self, part: Any) -> Array:
        values: Array = _opened(self.shard)[self.name][part]
        return values


@dataclass(frozen=True, slots=True)
class StoredPiece:
    """A Piece whose arrays are read only as far as they are asked for."""

    shard: Path
    number: int
    blocks: range
    fields: list[str]
    failures: Failures
    machine: dict[str, str]

    @property
    def arrays(self) -> dict[str, _StoredArray]:
        return {name: _StoredArray(self.shard, f"{self.number}.{name}") for name in self.fields}


def write_shard(path: Path, records: Iterable[tuple[str, Record]], machine: dict[str, str]) -> None:
    """Write records, each with its unit's fingerprint, as they come."""
    # Through a Python file, a full disk is an ordinary OSError.
    with replacing(path) as draft, draft.open("w+b") as stream, h5py.File(stream, "w") as file:
        pieces = []
        for number, (unit, record) in enumerate(records):
            for name, values in record.arrays.items():
                file[f"{number}.{name}"] = values
            blocks = record.blocks
            pieces.append(
                [unit, blocks.start, blocks.stop, list(record.arrays), list(record.failures.items())]
            )
        file["index"] = json.dumps({"machine": machine, "pieces": pieces})


def stored_pieces(folder: Path) -> dict[str, list[StoredPiece]]:
    """Return the pieces of every whole shard, by their unit's fingerprint."""
    found = defaultdict(list)
    for shard in sorted(folder.glob("*.h5")):
        try:
            with h5py.File(shard, locking=False) as file:
                index = json.loads(file["index"][()])
        except (OSError, KeyError):
            continue  # cut short, so its blocks count as missing
        for number, (unit, start, stop, fields, failures) in enumerate(index["pieces"]):
            failed = {row: tuple(first) for row, first in failures}
            found[unit].append(
                StoredPiece(shard, number, range(start, stop), fields, failed, index["machine"])
            )
    return found


@lru_cache(maxsize=_OPEN_FILES)
def _opened(shard: Path) -> h5py.File:
    # Shards never change, and many cluster file systems cannot lock.
    return h5py.File(shard, locking=False)
