"""What a user waits for: a study by each interface, the help, and the lecture report."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.markdown import duration, print_table, verdict
from benchmarks.processes import SAMPLING_SECONDS, Usage, usage_of
from gengap.bundled_files import ROOT

# Each study with its target in seconds, to the finished report.
_STUDIES = {
    "Small": (ROOT / "workflow" / "starter.yaml", 15),
    "Large": (Path(__file__).with_name("large.yaml"), None),
}
_MOST_MEGABYTES = 2000
_COLUMNS = ["Command", "Time", "Target", "Largest process, MB"]
_LEGEND = f"Wall time from a new process, on two cores. Memory is sampled every {SAMPLING_SECONDS} s."


def time_studies(scratch: Path) -> None:
    legend = f"{_LEGEND} The Python call stops at the tables; the commands also write the report."
    print_table("Interfaces", legend, _COLUMNS, _study_rows(scratch))


def time_report(scratch: Path) -> None:
    rows = (
        _row(f"`gengap report`, {state}", usage_of("gengap", "report", "-c2", "--out", scratch), target)
        for state, target in [("from empty", 120), ("with nothing to do", 3)]
    )
    print_table("The lecture report", _LEGEND, _COLUMNS, rows)


def _study_rows(scratch: Path) -> Iterator[list[str]]:
    yield _row("`gengap --help`", usage_of("gengap", "--help"), 0.3)
    for size, (file, target) in _STUDIES.items():
        call = usage_of("python", "-c", "import sys, gengap; gengap.run(sys.argv[1])", file)
        yield _row(f"{size} study, `gengap.run`", call, None)
        command = usage_of("gengap", "study", file, "-c2", "--out", scratch / size / "command")
        yield _row(f"{size} study, `gengap study`", command, target)
        config = f"studies=[{file}]", f"out={scratch / size / 'plain'}"
        yield _row(f"{size} study, `snakemake`", usage_of("snakemake", "-c2", "--config", *config), target)


def _row(label: str, usage: Usage, target: float | None) -> list[str]:
    peak = usage.largest_megabytes
    return [
        label,
        duration(usage.seconds),
        "" if target is None else verdict(f"{target} s", usage.seconds <= target),
        verdict(f"{peak:.0f} of {_MOST_MEGABYTES:,}", peak <= _MOST_MEGABYTES) if peak else "",
    ]
