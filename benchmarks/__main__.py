"""The command line of the benchmarks."""

import argparse
import platform
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.cluster import time_cluster
from benchmarks.engines import compare
from benchmarks.interfaces import time_report, time_studies
from benchmarks.scaling import time_scaling
from benchmarks.workloads import WORKLOADS
from gengap.errors import suggest

_COMMAND_PARTS = {
    "interfaces": time_studies,
    "report": time_report,
    "scaling": time_scaling,
    "cluster": time_cluster,
}
_PARTS = ["engines", *_COMMAND_PARTS]


def main() -> int:
    options = _options()
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "scipy", "scikit-learn", "mlxtend"))
    print(f"{platform.system()} on {platform.machine()}, Python {platform.python_version()}, {libraries}.")
    chosen = [work for name, work in WORKLOADS.items() if _selectors(name) & set(options.names)]
    agreed = not chosen or compare(chosen, options.effort)
    for name, part in _COMMAND_PARTS.items():
        if name in options.names:
            with TemporaryDirectory() as scratch:
                part(Path(scratch))
    return 0 if agreed else 1


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description="Time gengap, and print Markdown tables. Exits with 1 if the contenders disagree.",
        epilog=f"Parts: {', '.join(_PARTS)}. Workloads of the first: {', '.join(WORKLOADS)}.",
    )
    parser.add_argument(
        "names",
        nargs="*",
        default=_PARTS,
        metavar="NAME",
        help="a part, a workload, or a family of workloads such as knn (default: every part)",
    )
    parser.add_argument("--effort", type=float, default=1, help="scales the replicates of the workloads")
    options = parser.parse_args()
    known = sorted(set(_PARTS).union(*map(_selectors, WORKLOADS)))
    for name in options.names:
        if name not in known:
            parser.error(f"{name}: No such part or workload. {suggest(name, known)}")
    if not options.effort > 0:
        parser.error(f"--effort {options.effort}: Give a positive number.")
    return options


def _selectors(workload: str) -> set[str]:
    return {"engines", workload.partition("-")[0], workload}


if __name__ == "__main__":
    sys.exit(main())
