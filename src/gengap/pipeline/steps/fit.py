"""Fit a job's blocks, and write its shard."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from time import monotonic

from gengap.pipeline.jobs import Job
from gengap.pipeline.plan import Plan
from gengap.pipeline.provenance import this_machine
from gengap.pipeline.shards import write_shard
from gengap.pipeline.steps.generate import generated
from gengap.simulate.simulation import Simulation
from gengap.simulate.units import Record
from gengap.sources.base import TrainingSets

_SECONDS_BETWEEN_REPORTS = 1


def fit(plan: Plan, name: str, sets: str) -> None:
    records = _records(plan.kept(name), generated(plan.folder.state / sets), _Progress(plan.progress(name)))
    write_shard(plan.shard(name), records, this_machine())


class _Progress:
    """Tells the terminal how many of the job's predicted seconds are done."""

    def __init__(self, path: Path) -> None:
        self._path, self._done, self._reported_at = path, 0.0, monotonic()

    def advance(self, block_seconds: float, blocks: int) -> None:
        self._done += block_seconds * blocks
        if monotonic() > self._reported_at + _SECONDS_BETWEEN_REPORTS:
            self._path.write_text(f"{self._done:.2f}")
            self._reported_at = monotonic()


def _records(job: Job, sets: Iterator[TrainingSets], progress: _Progress) -> Iterator[tuple[str, Record]]:
    for frozen, tasks in job.by_study():
        with frozen.opened() as source:
            simulation = Simulation(source)
            for task in tasks:
                advance = partial(progress.advance, task.block_seconds)
                for record in simulation.run(task.unit, task.blocks, sets, advance):
                    yield task.fingerprint, record
