"""Timing one contender on one workload, in a process of its own so that the peak memory is its own."""

import multiprocessing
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
from gengap.pipeline.trials import peak_megabytes

_LOOP_SECONDS = 0.5
_FEWEST_REPLICATES = 50  # for gengap, whose standard errors judge the agreement
_VALUES_HELD = 2**19  # in a round's samples, which would otherwise set a loop's peak memory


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
        seconds / replicates, peak_megabytes(), replicates, errors, standard_errors * replicates**0.5, engines
    )


def _time_loop(loop: Loop, workload: Workload, effort: float) -> Timing:
    """Run rounds of replicates until they fill the time."""
    rng, wanted, cases = np.random.default_rng(0), effort * _LOOP_SECONDS, len(workload.cases)
    _round(loop, _first_setting(workload), rng, 1)
    replicates, (seconds, errors) = 1, _round(loop, workload, rng, 1)
    if (fitting := int(wanted / seconds)) > 1:
        # That round only finds the pace: it would charge a call's fixed cost to one replicate.
        values = cases * (max(workload.sizes) + workload.points) * workload.problem.inputs
        size = max(1, min(fitting, _VALUES_HELD // values))
        times, found = zip(*(_round(loop, workload, rng, size) for _ in range(fitting // size)), strict=True)
        replicates, seconds, errors = size * len(times), sum(times), np.concatenate(found)
    seconds *= len(workload.all_cases) / cases / replicates
    if not len(errors):
        return Timing(seconds, peak_megabytes(), replicates, errors, errors)
    errors = errors.reshape(replicates, cases, *errors.shape[1:])
    return Timing(seconds, peak_megabytes(), replicates, errors.mean(axis=0), errors.std(axis=0))


def _round(loop: Loop, workload: Workload, rng: np.random.Generator, replicates: int) -> tuple[float, Floats]:
    """Return the CPU time, which leaves out drawing the samples, and the errors."""
    samples = workload.samples(rng, replicates)
    start = process_time()
    errors = loop(workload, samples)
    seconds = process_time() - start
    for (_, new), sample in zip(errors, samples, strict=False):
        new += sample.noise_variance
    return seconds, errors


def _first_setting(workload: Workload) -> Workload:
    """Return a little of the work, enough to get late imports out of the way."""
    return replace(workload, sizes=workload.sizes[:1], values=workload.values[:1])
