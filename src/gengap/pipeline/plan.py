"""The plan of one pass through the workflow, kept in the run's folder for Snakemake and its jobs."""

import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from gengap.pipeline.folder import RunFolder

# The rules after `fit` that each goal needs, in order.
RULES = {
    "aggregate": ["aggregate"],
    "tables": ["aggregate", "check"],
    "figures": ["aggregate", "check", "plot"],
    "report": ["aggregate", "check", "plot", "stage", "render"],
}


class JobSize(NamedTuple):
    seconds: float
    minutes: int
    megabytes: int


@dataclass(frozen=True)
class Plan:
    """It is small, since every cluster job reads it. Studies and tasks are in files beside it."""

    name: str
    folder: RunFolder  # absolute
    started_in: Path
    cores: int
    remote: bool
    studies: int
    rules: list[str]
    jobs: dict[str, JobSize]
    # Some study has yet to reach its precision, so the pass ends at `aggregate` and another follows.
    continues: bool

    @property
    def logs(self) -> Path:
        return self.folder.logs / self.name

    def stamp(self, rule: str) -> Path:
        return self.folder.work / f"{rule}.done"

    def shard(self, job: str) -> Path:
        return self.folder.shards / f"{job}.h5"

    def progress(self, job: str) -> Path:
        return self.folder.work / f"{job}.progress"

    def keep(self, name: str, value: object) -> None:
        (self.folder.work / f"{name}.pickle").write_bytes(pickle.dumps(value))

    def kept(self, name: str) -> Any:
        return _kept(self.folder, name)

    @staticmethod
    def read(folder: RunFolder) -> "Plan":
        plan: Plan = _kept(folder, "plan")
        return plan


def _kept(folder: RunFolder, name: str) -> Any:
    return pickle.loads((folder.work / f"{name}.pickle").read_bytes())
