"""How time and memory grow with the replicates, and how time falls with a second core."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.markdown import duration, print_table, rounded, verdict
from benchmarks.processes import Usage, usage_of
from benchmarks.timing import timed
from benchmarks.workloads import WORKLOADS

# Many cheap fits strain the records, and few costly ones the engines.
_CHEAP, _COSTLY = "tree-10", "tree-1000"
_FIT_BOUND_EFFORT = 160  # minutes of fitting, beside which the seconds of starting up are small
_LEAST_SPEED_UP = 1.8
_MOST_TIME, _MOST_MEMORY = 11, 1.1  # as ratios, for ten times the replicates
_LEGEND = """\
The command is `gengap study --no-report`. For the replicates it runs as one fit job on one core. Its wall
time includes starting up, which flatters the ratio; the CPU time of `gengap.run` does not."""


def time_scaling(scratch: Path) -> None:
    print_table(
        "Scaling", _LEGEND, ["Change", "Measure", "Before", "After", "Ratio", "Target"], _rows(scratch)
    )


def _rows(scratch: Path) -> Iterator[list[str]]:
    for name in _CHEAP, _COSTLY:
        change = f"{name}, from {WORKLOADS[name].replicates:,} to ten times the replicates"
        calls = [timed("gengap", WORKLOADS[name], effort) for effort in (1, 10)]
        few, many = (_command(scratch, name, effort, "--cores=1", "--shards=1") for effort in (1, 10))
        yield _row(
            change, "`gengap.run`", *(call.seconds * call.replicates for call in calls), most=_MOST_TIME
        )
        yield _row(change, "Command", few.seconds, many.seconds, most=_MOST_TIME)
        peaks = few.fit_megabytes, many.fit_megabytes
        yield [
            change,
            "Fit job's memory",
            *(f"{peak:.0f} MB" for peak in peaks),
            *_ratio(*peaks, _MOST_MEMORY),
        ]
    one, two = (_command(scratch, _COSTLY, _FIT_BOUND_EFFORT, f"--cores={cores}") for cores in (1, 2))
    change = f"{_COSTLY}, from two cores to one"
    target = verdict(f"≥ {_LEAST_SPEED_UP}", one.seconds >= _LEAST_SPEED_UP * two.seconds)
    yield [*_row(change, "Command", two.seconds, one.seconds)[:-1], target]
    yield from _table_rows(scratch)


def _command(scratch: Path, name: str, effort: int, *flags: str) -> Usage:
    workload, file = WORKLOADS[name], scratch / f"{name}.yaml"
    study = workload.study(effort * workload.replicates)
    file.write_text(json.dumps(study, default=lambda plain: f"{plain.__module__}.{type(plain).__name__}"))
    out = scratch / "".join([f"{name}-{effort}", *flags])
    return usage_of("gengap", "study", file, "--no-report", "--out", out, *flags)


def _row(change: str, measure: str, before: float, after: float, *, most: float | None = None) -> list[str]:
    return [change, measure, duration(before), duration(after), *_ratio(before, after, most)]


def _ratio(before: float, after: float, most: float | None) -> list[str]:
    return [rounded(after / before), "" if most is None else verdict(f"≤ {most}", after <= most * before)]


def _table_rows(scratch: Path) -> Iterator[list[str]]:
    """Ridge at ten penalties on a CSV file of 20 inputs, at the default sizes, which grow with the rows."""
    usages = []
    for rows in 100_000, 1_000_000:
        values = np.random.default_rng(0).normal(size=(rows, 21))
        values[:, 20] += values[:, :3].sum(axis=1)
        names = ",".join([*(f"x{column}" for column in range(20)), "y"])
        np.savetxt(scratch / f"{rows}.csv", values, "%.5f", ",", header=names, comments="")
        sweep = {"alpha": {"from": 0.1, "to": 1e5, "log_count": 10}}
        ridge = {"estimator": "sklearn.linear_model.Ridge", "sweep": sweep}
        study = {"data": {"table": f"{rows}.csv", "target": "y"}, "learners": {"ridge": ridge}}
        (file := scratch / f"table-{rows}.yaml").write_text(json.dumps(study))
        usages.append(usage_of("gengap", "study", file, "--no-report", "--out", scratch / file.stem))
    change, (few, many) = "A table, from 100,000 to 1,000,000 rows", usages
    yield _row(change, "Command", few.seconds, many.seconds, most=_MOST_TIME)
    peaks = [usage.largest_megabytes for usage in usages]
    limit = verdict("≤ 2,000 MB", peaks[1] <= 2000)
    yield [
        change,
        "Largest process",
        *(f"{peak:.0f} MB" for peak in peaks),
        rounded(peaks[1] / peaks[0]),
        limit,
    ]
