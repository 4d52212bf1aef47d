import subprocess
import sys
import time
from importlib import import_module

import pytest
from threadpoolctl import threadpool_limits

from gengap.pipeline.planning import has_work, make_plan
from gengap.pipeline.request import Request
from gengap.pipeline.steps.fit import fit
from gengap.pipeline.steps.generate import generate
from gengap.pipeline.survey import Survey

STUDY = """\
title: A first title
data: {f: sin(pi * x), x: "uniform(-1, 1)", noise: "normal(0, 0.3)"}
n_train: [8]
replicates: 40
learners:
  spy: {estimator: model.Spy}
"""

# Logs the fits of real jobs, and can be made to wait in one, or to take the whole process down.
MODEL = """\
import os, sys, time
from pathlib import Path
import numpy as np

HERE = Path(__file__).parent

class Spy:
    def fit(self, X, y):
        if sys.argv[0].endswith("fit.py"):
            with open(HERE / "fits.log", "a") as log:
                print(os.getpid(), os.environ.get("SLURM_JOB_ID"), file=log)
            hold = HERE / "hold"
            while hold.exists() and len((HERE / "fits.log").read_text().splitlines()) > int(hold.read_text()):
                time.sleep(0.05)
        self.mean = y.mean()

    def predict(self, X):
        return np.full(len(X), self.mean)
"""


class Project:
    """A user's folder, with a study and a model beside it."""

    def __init__(self, folder):
        self.folder, self.file, self.out = folder, folder / "demo.yaml", folder / "results/demo"
        self.started = []
        folder.mkdir()
        self.file.write_text(STUDY)
        (folder / "model.py").write_text(MODEL)

    def edit(self, old, new, name="demo.yaml"):
        text = (self.folder / name).read_text()
        assert old in text
        (self.folder / name).write_text(text.replace(old, new))

    def tables(self, out=None):
        folder = (out or self.out) / "tables"
        return {str(path.relative_to(folder)): path.read_bytes() for path in folder.glob("*/*")}

    def request(self, **changes):
        return Request(**{"files": (self.file,), "out": self.out, "goal": "tables", "cores": 1} | changes)

    @threadpool_limits.wrap(1)  # as in real jobs: the last bit of a sum depends on the threads
    def build(self, between=lambda: None, **changes):
        """Do in this process what Snakemake would, and return how many fits that took."""
        fits = 0
        while has_work(survey := Survey(self.request(**changes))):
            plan = make_plan(survey)
            between()
            for job in plan.jobs:
                fits += 10 * sum(task.unit.rows * len(task.blocks) for task in plan.kept(job).tasks)
                generate(plan, job, "work/sets")
                fit(plan, job, "work/sets")
            for rule in plan.rules:
                if not plan.stamp(rule).exists():
                    getattr(import_module(f"gengap.pipeline.steps.{rule}"), rule)(plan)
        return fits

    def start(self, *arguments, program="gengap", **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = [sys.executable, "-m", program, *map(str, arguments)]
        self.started.append(subprocess.Popen(command, cwd=self.folder, **pipes, **options))
        return self.started[-1]

    def run(self, *arguments, status=0, **options):
        """Return what the command printed, on both streams."""
        process = self.start(*arguments, **options)
        printed = "".join(process.communicate(timeout=600))
        assert process.returncode == status and "Traceback" not in printed, printed
        return printed

    def fits(self):
        """Return the process and the Slurm job of each fit that a real job has begun."""
        log = self.folder / "fits.log"
        return [line.split() for line in log.read_text().splitlines()] if log.exists() else []

    def start_and_hold(self, fits, *arguments, **options):
        """Start the command, and return once it hangs in the fit after this many."""
        (self.folder / "hold").write_text(str(fits))
        process = self.start(*arguments, **options)
        for _ in range(3000):
            if len(self.fits()) > fits:
                return process
            assert process.poll() is None, process.communicate()
            time.sleep(0.1)
        raise TimeoutError

    def release(self):
        (self.folder / "hold").unlink(missing_ok=True)


@pytest.fixture
def folder_name():
    return "my {project}'s $HOME"


@pytest.fixture
def project(tmp_path, folder_name):
    project = Project(tmp_path / folder_name)
    yield project
    project.release()
    for process in project.started:
        process.kill()
        process.communicate()


@pytest.fixture(scope="session")
def undisturbed(tmp_path_factory):
    """The tables of the project's study, from one job that nothing interrupted."""
    project = Project(tmp_path_factory.mktemp("undisturbed") / "project")
    project.build(shards=1)
    return project.tables()
