"""`gengap.run` against the loops, workload by workload."""

from collections.abc import Iterator, Sequence

import numpy as np

from benchmarks.loops import LOOPS
from benchmarks.markdown import duration, print_table, rounded, verdict
from benchmarks.timing import Timing, timed
from benchmarks.workload import Workload

# Thousands of means are compared, some of them over a few skewed errors.
_MOST_STANDARD_ERRORS = 5
_ROUNDING = 1e-9

_SPEED_LEGEND = """\
CPU time for one replicate of the whole sweep, on one thread, and each rival's time over gengap's. gengap's
time covers all of `gengap.run`: drawing the data, fitting, and every statistic. The rivals are given their
data and compute the errors alone. Targets are against the plain loop, or against `validation_curve` where
gengap has no fast engine. Everyone measures the new error on as many points as gengap does. On a map, the
rivals run four cells and their time is scaled to all."""

_CHECK_LEGEND = f"""\
Peak memory of the whole process in MB, imports included. The last column is the largest distance of any
rival's mean error from gengap's, in standard errors; up to {_MOST_STANDARD_ERRORS} counts as agreement.
mlxtend resamples one training set, which is another quantity, so it is left out of that; so are
the means whose tails are too heavy for gengap to give a standard error."""


def compare(workloads: Sequence[Workload], effort: float) -> bool:
    """Print the tables, and return whether the contenders agreed on every error."""
    results: list[tuple[Workload, dict[str, Timing]]] = []

    def speed_rows() -> Iterator[list[str]]:
        for workload in workloads:
            contenders = ["gengap", *(name for name in LOOPS if workload.expert or name != "expert")]
            results.append((workload, {name: timed(name, workload, effort) for name in contenders}))
            yield _speed_row(*results[-1])

    columns = [
        "Workload",
        "Engine",
        "Points",
        "Replicates",
        "gengap",
        "Loop",
        *(f"÷ {name}" for name in LOOPS),
    ]
    print_table("Engines", _SPEED_LEGEND, [*columns, "Target"], speed_rows())
    columns = ["Workload", "gengap", *LOOPS, "Agreement"]
    print_table("Memory and agreement", _CHECK_LEGEND, columns, (_check_row(*result) for result in results))
    return all(_disagreement(timings) <= _MOST_STANDARD_ERRORS for _, timings in results)


def _speed_row(workload: Workload, timings: dict[str, Timing]) -> list[str]:
    own, target = timings["gengap"], workload.target
    ratios = {name: timing.seconds / own.seconds for name, timing in timings.items()}
    # A target also asks for more speed than the expert's.
    met = target is not None and ratios[workload.rival] >= target and ratios.get("expert", np.inf) > 1
    return [
        workload.name,
        own.engines,
        f"{workload.points:,}",
        f"{own.replicates:,}",
        duration(own.seconds),
        duration(timings["loop"].seconds),
        *(f"{rounded(ratios[name])}×" if name in ratios else "" for name in LOOPS),
        "" if target is None else verdict(f"{rounded(target)}×", met),
    ]


def _check_row(workload: Workload, timings: dict[str, Timing]) -> list[str]:
    peaks = (f"{timings[name].peak_megabytes:.0f}" if name in timings else "" for name in ["gengap", *LOOPS])
    distance = _disagreement(timings)
    return [workload.name, *peaks, verdict(f"{distance:.1f}", distance <= _MOST_STANDARD_ERRORS)]


def _disagreement(timings: dict[str, Timing]) -> float:
    own, compared = timings["gengap"], [timing for timing in timings.values() if timing.errors.size]
    # A slow contender has too few replicates to show the spread, which is the same for all.
    spread = np.max([timing.spread for timing in compared], axis=0)
    distances = [
        np.abs(other.errors - own.errors)
        / (spread * np.sqrt(1 / own.replicates + 1 / other.replicates) + _ROUNDING)
        for other in compared
    ]
    return float(np.nanmax(distances))
