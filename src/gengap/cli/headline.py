"""What the terminal shows of a finished run. It reads the files without pandas, which is slow to import."""

import csv
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table

from gengap.pipeline.survey import Survey
from gengap.report.text import shown, with_error

Row = dict[str, str]

_MOST_ROWS = 30
_MOST_NOTES = 5
_ROUNDING = 1e-20  # of the new error: an interpolator's training error is a zero
_METRICS = {"e_train": "train", "e_new": "new", "gap": "gap", "bias2": "bias²", "variance": "variance"}


def console() -> Console:
    """Users' text must not be read as markup, and a pipe has no width to fit."""
    plain = Console(markup=False, highlight=False, emoji=False)
    return plain if plain.is_terminal else Console(markup=False, highlight=False, emoji=False, width=200)


def show_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for position, name in enumerate(header):
        table.add_column(name, justify="right" if position else "left", overflow="fold", no_wrap=position > 0)
    for row in rows:
        table.add_row(*map(_printable, row))
    console().print(table)


def show_results(survey: Survey) -> None:
    folder, claims = survey.folder.path, _rows(survey.folder.path / "claims.csv")
    if survey.request.document == "lectures" and not survey.request.only:
        _show_ledger(claims)
    else:
        for name in survey.studies:
            _show_study(name, survey.folder.tables(name))
        for claim in claims:
            print(f"{claim['verdict']:>12}  {_printable(claim['statement'])}")
    print(f"\nTables: {folder / 'tables'}")
    for name in survey.report.receipt.files:
        print(f"Report: {folder / name}")


def unexpected_verdicts(survey: Survey) -> list[str]:
    excused = ["inconclusive"] * survey.request.quick
    claims = _rows(survey.folder.path / "claims.csv")
    return [claim["id"] for claim in claims if claim["verdict"] not in (claim["expected_verdict"], *excused)]


def _show_ledger(claims: list[Row]) -> None:
    verdicts = ["supported", "contradicted", "inconclusive"]
    lectures = [claim["source"].partition(":")[0] for claim in claims]
    counts = Counter(zip(lectures, (claim["verdict"] for claim in claims), strict=True))
    counts.update(("All", claim["verdict"]) for claim in claims)
    names = [*sorted(set(lectures)), "All"]
    show_table(
        ["Claims from", *verdicts],
        ([name, *(str(counts[name, kind]) for kind in verdicts)] for name in names),
    )
    wrong = sum(claim["expected_verdict"] == "contradicted" for claim in claims)
    print(f"{wrong} statements are wrong as written, and are expected to be contradicted.")


def _show_study(name: str, folder: Path) -> None:
    cells = listed = _rows(folder / "summary.csv")
    title = f"\n{name}: {cells[0]['loss']} loss, {int(cells[0]['replicates']):,} replicates"
    if len(cells) > _MOST_ROWS:
        usable = sorted((cell for cell in cells if cell["e_new"]), key=lambda cell: -float(cell["e_new"]))
        best = {(cell["learner"], cell["n_train"]): cell["cell"] for cell in usable}
        chosen = set(best.values())
        listed = [cell for cell in cells if cell["cell"] in chosen][-_MOST_ROWS:]
        title += f"; of {len(cells):,} cells, each learner's best at each size"
    print(title)
    metrics = [metric for metric in _METRICS if any(cell[metric] for cell in listed)]
    rows = ([cell["cell"], *(_number(cell, metric) for metric in metrics)] for cell in listed)
    show_table(["cell", *(_METRICS[metric] for metric in metrics)], rows)
    if any(cell["reliable"] == "false" for cell in listed):
        print("† This mean is unreliable: `note` in summary.csv says why.")
    failed = [cell for cell in cells if cell["failed"] != "0"]
    for cell in failed[:_MOST_NOTES]:
        print(_printable(f"{cell['cell']}: {cell['note']}"))
    if failed:
        print(f"Fits failed in {len(failed):,} cell(s). To repeat one, see: gengap replay --help")
    if (folder / "advice.json").exists():
        print(_printable(json.loads((folder / "advice.json").read_bytes())["headline"]))


def _number(cell: Row, metric: str) -> str:
    if not cell[metric]:
        return ""
    value = float(cell[metric])
    if metric != "e_new":
        return shown(0 if abs(value) < _ROUNDING * float(cell["e_new"] or 0) else value)
    return with_error(value, float(cell["e_new_se"] or "nan")) + " †" * (cell["reliable"] == "false")


def _rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
