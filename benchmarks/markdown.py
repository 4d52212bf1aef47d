"""Printing the results, a row at a time as they come."""

from collections.abc import Iterable, Sequence


def print_table(title: str, legend: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n## {title}\n\n{legend}\n")
    for cells in columns, ["---"] * len(columns):
        _print_row(cells)
    for row in rows:
        _print_row(row)


def rounded(value: float) -> str:
    """Return three significant digits, with no exponent."""
    return f"{float(f'{value:.3g}'):,.12g}"


def duration(seconds: float) -> str:
    unit, size = ("s", 1) if seconds >= 1 else ("ms", 1e-3) if seconds >= 1e-3 else ("µs", 1e-6)
    return f"{rounded(seconds / size)} {unit}"


def verdict(target: str, met: bool) -> str:
    return f"{target}: {'met' if met else '**missed**'}"


def _print_row(cells: Sequence[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
