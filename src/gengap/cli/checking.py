"""The verb that validates studies and predicts their work, writing nothing."""

from argparse import Namespace

from gengap.cli.headline import show_table
from gengap.cli.options import with_options
from gengap.errors import BadInput
from gengap.pipeline.jobs import START_SECONDS, pack
from gengap.pipeline.needs import Need, find_needs
from gengap.pipeline.progress import duration
from gengap.pipeline.request import Request, read_config
from gengap.pipeline.survey import Survey
from gengap.summary.precision import most_replicates

_AGGREGATING_SECONDS_PER_FIT = 1e-7
_REPORT_SECONDS = 10


def check(arguments: Namespace) -> None:
    survey = Survey(request := with_options(Request.of_files(arguments.files, read_config()), arguments))
    needs = find_needs(survey, list(survey.studies), {}, afresh=True)
    for name, need in needs.items():
        _show_learners(name, need)
    jobs = pack([need.tasks for need in needs.values()], request)
    seconds = sum(job.seconds + START_SECONDS for job in jobs)
    fits, at_once = sum(need.fits for need in needs.values()), min(request.cores, len(jobs))
    afterwards = fits * _AGGREGATING_SECONDS_PER_FIT + _REPORT_SECONDS
    if request.remote:
        wait = f"{duration(seconds / len(jobs) + afterwards)} if no job has to queue"
    else:
        wait = f"{duration(seconds / at_once + afterwards)} on {at_once} core(s)"
    predictions = {
        "Cells": f"{sum(unit.rows for need in needs.values() for unit in need.design.units):,}",
        "Fits": f"{fits:,}",
        "Jobs": f"{len(jobs):,}, of about {duration(seconds / len(jobs))} each",
        "CPU-hours": f"{float(f'{seconds / 3600:.2g}'):,g}",
        "Memory": f"up to {max(job.megabytes for job in jobs):,} MB a job",
        "Disk": f"about {_bytes(sum(need.disk_bytes for need in needs.values()))} of shards",
        "Expected time": f"about {wait}",
    }
    print("", *(f"{name + ':':<15}{text}" for name, text in predictions.items()), sep="\n")


def _show_learners(name: str, need: Need) -> None:
    study, rows = need.design.frozen.study, []
    for learner in study.learners:
        units = [
            pair
            for pair in zip(need.design.units, need.design.fingerprints, strict=True)
            if pair[0].learner == learner
        ]
        costs = [need.costs[fingerprint] for _, fingerprint in units]
        if all(cost.failure for cost in costs):
            raise BadInput(
                f"{study.file}: learners.{learner}: Every trial fit failed with {costs[0].failure}"
            )
        engines = ", ".join(sorted({engine for unit, _ in units for engine in unit.engines}))
        seconds = sum(cost.seconds for cost in costs) * need.design.blocks
        rows.append([learner, f"{sum(unit.rows for unit, _ in units):,}", engines, duration(seconds)])
    print(f"{study.file} is a valid study of {study.loss} loss.")
    show_table([f"Learners of {name}", "cells", "engine", "CPU time"], rows)
    for failure in dict.fromkeys(cost.failure for cost in need.costs.values() if cost.failure):
        print(f"Some trial fits failed with {failure}")
    if study.precision is not None:
        most = most_replicates(study)
        print(
            f"This is for the first {need.design.replicates:,} replicates. The precision may take {most:,}."
        )


def _bytes(count: float) -> str:
    unit, size = next(
        pair for pair in (("TB", 1e12), ("GB", 1e9), ("MB", 1e6), ("MB", 0)) if count >= pair[1]
    )
    return f"{count / size:.3g} {unit}" if size else "1 MB"
