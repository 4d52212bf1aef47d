"""Timing one contender on one workload, in a process of its own so that the peak memory is its own."""

import multiprocessing
import resource
import sys
import warnings
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from math import ceil
from time import process_time

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.loops import LOOPS, Loop
from benchmarks.workload import Workload
from gengap.api import run
from gengap.arrays import Floats

_LOOP_SECONDS = 0.6
_FEWEST_REPLICATES = 50  # for gengap, whose standard errors judge the agreement
_MOST_SAMPLES = 2000  # they are held in memory together


@dataclass(frozen=True)
class Timing:
    seconds: float  # of CPU, for one replicate of the whole workload
    peak_megabytes: float
    replicates: int
    # Both (cases, 2, settings), or empty: the mean training and new error, and their spread over replicates.
    errors: Floats
    spread: Floats
    engines: str = ""


def timed(contender: str, workload: Workload, effort: float) -> Timing:
    """`contender` is "gengap" or one of `LOOPS`. `effort` scales the number of replicates."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])
    with ProcessPoolExecutor(1, context) as process:
        return process.submit(_timed_here, contender, workload, effort).result()


def _timed_here(contender: str, workload: Workload, effort: float) -> Timing:
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        if contender == "gengap":
            return _time_gengap(workload, effort)
        return _time_loop(LOOPS[contender], workload, effort)


def _time_gengap(workload: Workload, effort: float) -> Timing:
    run(_first_setting(workload).study(10))
    start = process_time()
    summary = run(workload.study(max(ceil(effort * workload.replicates), _FEWEST_REPLICATES))).summary
    seconds, replicates = process_time() - start, int(summary["replicates"].iloc[0])
    cells = [
        summary[(summary[["n_train", *setting]] == [n, *setting.values()]).all(axis=1)]
        for n, setting in workload.cases
    ]
    errors, standard_errors = (
        np.array([rows[names].to_numpy(float).T for rows in cells])
        for names in (["e_train", "e_new"], ["e_train_se", "e_new_se"])
    )
    engines = ", ".join(summary["engine"].unique())
    return Timing(
        seconds / replicates, _peak(), replicates, errors, standard_errors * replicates**0.5, engines
    )


def _time_loop(loop: Loop, workload: Workload, effort: float) -> Timing:
    """Take more replicates until they fill the time. Drawing the samples is not timed."""
    rng, warm_up = np.random.default_rng(0), _first_setting(workload)
    loop(warm_up, warm_up.samples(rng, 1))
    cases, wanted, replicates = len(workload.cases), effort * _LOOP_SECONDS, 1
    while True:
        samples = workload.samples(rng, replicates)
        start = process_time()
        errors = loop(workload, samples)
        seconds = process_time() - start
        if (more := min(int(replicates * wanted / seconds), _MOST_SAMPLES // cases)) < 2 * replicates:
            break
        replicates = more
    seconds *= len(workload.all_cases) / cases / replicates
    if not len(errors):
        return Timing(seconds, _peak(), replicates, errors, errors)
    errors[:, 1] += [[sample.noise_variance] for sample in samples]
    errors = errors.reshape(replicates, cases, *errors.shape[1:])
    return Timing(seconds, _peak(), replicates, errors.mean(axis=0), errors.std(axis=0))


def _first_setting(workload: Workload) -> Workload:
    """Return a little of the work, enough to get late imports out of the way."""
    return replace(workload, sizes=workload.sizes[:1], values=workload.values[:1])


def _peak() -> float:
    """Return the peak resident memory, which macOS counts in bytes and Linux in kilobytes."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
