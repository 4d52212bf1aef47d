"""The places in a run's folder, and writing to them so that no reader sees half a file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

UNFINISHED = ".gengap-unfinished"


@dataclass(frozen=True)
class RunFolder:
    path: Path

    @property
    def shards(self) -> Path:
        return self.path / "shards"

    @property
    def logs(self) -> Path:
        return self.path / "logs"

    @property
    def state(self) -> Path:
        """What gengap remembers between runs. It is also Snakemake's working directory."""
        return self.path / ".gengap"

    @property
    def work(self) -> Path:
        """What lasts for one plan only."""
        return self.state / "work"

    def tables(self, study: str) -> Path:
        return self.path / "tables" / study


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write, which takes the place of `path` once it is whole and on disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}{UNFINISHED}")
    try:
        yield draft
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)
