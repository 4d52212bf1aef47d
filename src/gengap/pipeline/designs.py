"""A study as it was when a run was planned. Jobs read this, so later edits cannot reach them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from gengap.errors import RunFailed
from gengap.pipeline.fingerprints import StudyDigests
from gengap.simulate.units import Unit
from gengap.sources.base import Source
from gengap.sources.choice import open_source
from gengap.study.loading import blamed_on
from gengap.study.schema import Study


@dataclass(frozen=True)
class FrozenStudy:
    study: Study  # with its task and loss settled
    files: str  # the digest of what it points to

    @contextmanager
    def opened(self) -> Iterator[Source]:
        """Yield the study's source, and stop if a file that it rests on is no longer the one planned for."""
        self._require_same_files()
        with blamed_on(self.study):
            yield open_source(self.study)
        self._require_same_files()

    def _require_same_files(self) -> None:
        if StudyDigests(self.study).files != self.files:
            raise RunFailed(
                f"{self.study.file}: Its table, its modules or gengap itself changed during the run. "
                "Run the same command again."
            )


@dataclass(frozen=True)
class Design:
    frozen: FrozenStudy
    units: list[Unit]
    fingerprints: list[str]  # of each unit
    replicates: int | None  # to reach in this round
    blocks: int
