"""The command line of the benchmarks."""

import argparse
import sys

from benchmarks import engines
from benchmarks.workloads import WORKLOADS


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*")
    parser.add_argument("--effort", type=float, default=1)
    options = parser.parse_args()
    chosen = [w for w in WORKLOADS if any(w.name.startswith(name) for name in options.names)]
    return 0 if engines.compare(chosen, options.effort) else 1


if __name__ == "__main__":
    sys.exit(main())
