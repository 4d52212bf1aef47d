"""Packing the missing fits into jobs of about equal length."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from gengap.pipeline.designs import FrozenStudy
from gengap.pipeline.request import Request
from gengap.simulate.units import Unit

START_SECONDS = 2.5  # for a job to import its libraries
MOST_JOBS = 2000
_LOCAL_JOB_SECONDS = 60  # what an interruption may lose on each core
_SLICE_SECONDS = 3
_QUEUED_JOB_SECONDS = 120  # so that the scheduler's share stays small
_USUAL_MOST_JOBS = 200  # more only where each would otherwise take longer than:
_LONG_JOB_SECONDS = 1800


@dataclass(frozen=True)
class Task:
    """A run of blocks of one unit."""

    frozen: FrozenStudy
    unit: Unit
    fingerprint: str
    blocks: range
    block_seconds: float
    megabytes: float

    @property
    def seconds(self) -> float:
        return self.block_seconds * len(self.blocks)


@dataclass(frozen=True)
class Job:
    tasks: list[Task]

    @property
    def seconds(self) -> float:
        return sum(task.seconds for task in self.tasks)

    @property
    def megabytes(self) -> int:
        """A trial fits a small batch, and the job also keeps records until it writes them."""
        return round(1.5 * max(task.megabytes for task in self.tasks) + 400)

    @property
    def minutes(self) -> int:
        """A trial on one machine says only roughly what another will take."""
        return math.ceil(3 * self.seconds / 60) + 10

    def by_study(self) -> Iterator[tuple[FrozenStudy, Iterator[Task]]]:
        return groupby(self.tasks, key=lambda task: task.frozen)


def pack(tasks_by_study: Sequence[list[Task]], request: Request) -> list[Job]:
    if request.shards is not None:
        return [job for tasks in tasks_by_study for job in _cut(tasks, min(request.shards, MOST_JOBS))]
    tasks = [task for own in tasks_by_study for task in own]
    seconds = sum(task.seconds for task in tasks)
    count = _job_count(seconds, request)
    # Dealt out like cards, a study whose trial misjudged it is shared by all jobs, and leaves no core idle.
    rounds = 1 if request.remote else 1 + int(min(seconds / count, _LOCAL_JOB_SECONDS) / _SLICE_SECONDS)
    slices = _cut(tasks, count * rounds)
    hands = (slices[first::count] for first in range(count))
    return [Job([task for part in hand for task in part.tasks]) for hand in hands if hand]


def _job_count(seconds: float, request: Request) -> int:
    usual = min(seconds / (_QUEUED_JOB_SECONDS if request.remote else _LOCAL_JOB_SECONDS), _USUAL_MOST_JOBS)
    count = math.ceil(max(usual, seconds / _LONG_JOB_SECONDS, 1))
    if not request.remote:
        # Whole waves, so that no core idles through the last one.
        cores = max(min(request.cores, int(seconds)), 1)
        count = math.ceil(count / cores) * cores
    return min(count, MOST_JOBS)


def _cut(tasks: Sequence[Task], count: int) -> list[Job]:
    """Lay the tasks end to end, and cut between the blocks that are nearest to equal shares."""
    jobs: list[list[Task]] = [[] for _ in range(count)]
    share, before = sum(task.seconds for task in tasks) / count, 0.0
    for task in tasks:
        done = 0
        while done < len(task.blocks):
            job = min(int((before + (done + 0.5) * task.block_seconds) / share), count - 1)
            until = max(round(((job + 1) * share - before) / task.block_seconds), done + 1)
            jobs[job].append(replace(task, blocks=task.blocks[done:until]))
            done = until
        before += task.seconds
    return [Job(own) for own in jobs if own]
