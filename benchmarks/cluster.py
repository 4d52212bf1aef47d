"""Large sweeps: one that runs, one that is only planned, and what a job on Slurm costs."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

from benchmarks.markdown import duration, print_table
from benchmarks.processes import usage_of
from gengap.bundled_files import ROOT

_CELLS = 1000
_FEW_JOBS, _MANY_JOBS, _SLURM_CORES = 2, 22, 2
_LEGEND = f"Ridge on {_CELLS:,} cells. The cost of a job compares runs of {_FEW_JOBS} and {_MANY_JOBS} jobs."


def time_cluster(scratch: Path) -> None:
    print_table("Large sweeps", _LEGEND, ["Work", "Time", "Largest process, MB", "Detail"], _rows(scratch))


def _rows(scratch: Path) -> Iterator[list[str]]:
    usage = usage_of("gengap", "study", _sweep(scratch, 10**8), "--no-report", "--out", scratch / "run")
    shards = sum(path.stat().st_size for path in scratch.glob("run/shards/*"))
    yield [
        "10⁸ fits, run",
        duration(usage.seconds),
        f"{usage.largest_megabytes:.0f}",
        f"{shards / 1e9:.1f} GB of shards",
    ]
    usage = usage_of("gengap", "check", _sweep(scratch, 10**10), "--profile", "slurm")
    jobs = next(line for line in usage.output.splitlines() if line.startswith("Jobs"))
    yield [
        "10¹⁰ fits, planned",
        duration(usage.seconds),
        f"{usage.largest_megabytes:.0f}",
        " ".join(jobs.split()),
    ]
    if shutil.which("slurmctld"):
        few, many = (_on_slurm(scratch, jobs) for jobs in (_FEW_JOBS, _MANY_JOBS))
        yield ["One job on Slurm", duration((many - few) * _SLURM_CORES / (_MANY_JOBS - _FEW_JOBS)), "", ""]


def _sweep(scratch: Path, fits: int) -> Path:
    study = {
        "data": {"x": "normal(0, 1)", "dim": 3, "f": "x1 * x2 + x3", "noise": "normal(0, 1)"},
        "n_train": {"from": 10, "to": 55, "step": 5},
        "n_test": 32,
        "replicates": fits // _CELLS,
        "learners": {
            "ridge": {
                "estimator": "sklearn.linear_model.Ridge",
                "sweep": {"alpha": {"from": 0.01, "to": 1000, "log_count": _CELLS // 10}},
            }
        },
    }
    (file := scratch / f"sweep-{fits}.yaml").write_text(json.dumps(study))
    return file


def _on_slurm(scratch: Path, jobs: int) -> float:
    study = _sweep(scratch, 100 * _CELLS), "--no-report", "--out", scratch / f"slurm-{jobs}"
    command = [sys.executable, "-m", "gengap", "study", *study, "--profile=slurm", f"--shards={jobs}"]
    start = perf_counter()
    subprocess.run([ROOT / "tests/workflow/private-slurm", *command], check=True, capture_output=True)
    return perf_counter() - start
