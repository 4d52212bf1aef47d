"""Running a command, with its wall time and the memory of the jobs that it starts."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

import psutil  # type: ignore[import-untyped]

from gengap.bundled_files import ROOT

SAMPLING_SECONDS = 0.1


@dataclass
class Usage:
    seconds: float = 0.0
    largest_megabytes: float = 0.0  # of any one process
    fit_megabytes: float = 0.0  # of any one fit job
    output: str = ""


def usage_of(program: str, *arguments: object) -> Usage:
    """Run a program of this Python environment in the project's folder. Stop the benchmarks if it fails."""
    command = [str(Path(sys.executable).with_name(program)), *map(str, arguments)]
    usage, start = Usage(), perf_counter()
    process = psutil.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    with ThreadPoolExecutor(1) as reader:
        finished = reader.submit(process.communicate)
        while wait([finished], SAMPLING_SECONDS).not_done:
            _sample(process, usage)
    usage.seconds, usage.output = perf_counter() - start, finished.result()[0]
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{usage.output}")
    return usage


def _sample(command: psutil.Process, usage: Usage) -> None:
    with suppress(psutil.NoSuchProcess):
        for process in command, *command.children(recursive=True):
            megabytes = process.memory_info().rss / 2**20
            usage.largest_megabytes = max(usage.largest_megabytes, megabytes)
            if str(ROOT / "scripts" / "fit.py") in process.cmdline():
                usage.fit_megabytes = max(usage.fit_megabytes, megabytes)
