from dataclasses import replace

import numpy as np
import pytest

from gengap.pipeline.jobs import MOST_JOBS, Task, pack
from gengap.pipeline.planning import make_plan
from gengap.pipeline.request import Request
from gengap.pipeline.survey import Survey

LAPTOP = Request((), cores=4)
CLUSTER = replace(LAPTOP, remote=True)


def tasks(*sizes):
    return [
        Task(None, None, str(unit), range(blocks), seconds, 100)
        for unit, (blocks, seconds) in enumerate(sizes)
    ]


@pytest.mark.parametrize("seed", range(30))
def test_jobs_hold_every_block_once_and_are_within_a_block_of_equal(seed):
    rng = np.random.default_rng(seed)
    work = tasks(*((int(rng.integers(1, 300)), 10 ** rng.uniform(-5, 1)) for _ in range(rng.integers(1, 20))))
    shards = int(rng.integers(1, 30))
    jobs = pack([work], replace(LAPTOP, shards=shards))
    packed = [(task.fingerprint, block) for job in jobs for task in job.tasks for block in task.blocks]
    assert packed == [(task.fingerprint, block) for task in work for block in task.blocks]
    share, longest = sum(task.seconds for task in work) / shards, max(task.block_seconds for task in work)
    assert len(jobs) <= shards and max(job.seconds for job in jobs) <= share + longest


def test_little_work_is_one_job_and_more_fills_every_core():
    assert len(pack([tasks((100, 0.001))], LAPTOP)) == 1
    assert len(pack([tasks((100, 1))], LAPTOP)) % 4 == 0


def test_on_a_laptop_every_job_takes_a_part_of_each_large_study_and_no_block_is_lost():
    work = tasks((1000, 0.1), (7, 0.01), (500, 0.1), (3000, 0.02))
    jobs = pack([work], LAPTOP)
    assert all({"0", "2", "3"} <= {task.fingerprint for task in job.tasks} for job in jobs)
    packed = [(task.fingerprint, block) for job in jobs for task in job.tasks for block in task.blocks]
    assert sorted(packed) == [(task.fingerprint, block) for task in work for block in task.blocks]


def test_one_slow_model_and_a_huge_grid_both_spread_over_a_cluster():
    assert 50 <= len(pack([tasks((100, 600))], CLUSTER)) <= 100
    assert 50 <= len(pack([tasks(*[(1, 1)] * 20_000)], CLUSTER)) <= 200
    assert len(pack([tasks((10**7, 100))], CLUSTER)) == MOST_JOBS


def test_ten_thousand_million_fits_plan_into_at_most_two_thousand_jobs(project, tmp_path):
    project.edit("model.Spy", "sklearn.linear_model.Ridge, sweep: {alpha: {from: 1, to: 100}}")
    project.edit("[8]", "{from: 11, to: 110}")
    project.edit("replicates: 40", "replicates: 1000000")
    plan = make_plan(Survey(project.request(remote=True, out=tmp_path / "out")))
    fits = sum(10 * task.unit.rows * len(task.blocks) for job in plan.jobs for task in plan.kept(job).tasks)
    assert fits == 10**10 and 1 < len(plan.jobs) <= 2000
