"""Turn a study's tables into short ones for the page."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from gengap.errors import RunFailed, suggest
from gengap.report.text import counted, plain, shown, some, with_error
from gengap.summary.metrics import LABELS, WITH_NEW_ERROR
from gengap.summary.results import Tables

MAX_ROWS = 40
MAX_NOTES = 10
HEADLINE = ("e_train", "e_new", "gap", "bias2", "variance", "noise")
DAGGER = "† This mean is unreliable, so it has no interval: go by the median."

Row = Mapping[Any, Any]


@dataclass(frozen=True)
class Field:
    text: str
    detail: str = ""  # in small type, underneath


@dataclass(frozen=True)
class Listing:
    header: list[str]
    rows: list[list[Field]]
    numeric: list[bool]  # which columns are set flush right
    note: str = ""


def select(frame: pd.DataFrame, columns: Sequence[str], where: Mapping[str, Any] | None) -> pd.DataFrame:
    """Return the rows that have the value, or one of the values, that `where` gives for each column."""
    for column in [*columns, *(where or {})]:
        if column not in frame:
            raise RunFailed(f"There is no column {column}. {suggest(column, frame.columns)}")
    for column, wanted in (where or {}).items():
        values = wanted if isinstance(wanted, list | tuple) else [wanted]
        frame = frame[frame[column].isin(["None" if value is None else value for value in values])]
    if frame.empty:
        raise RunFailed(f"No row has {where}.")
    return frame


def chosen(
    tables: Tables,
    columns: Sequence[str],
    where: Mapping[str, Any] | None,
    labels: Mapping[str, str],
    source: str,
) -> Listing:
    """Return chosen columns of summary or paired, with standard errors."""
    settings = ["learner", "n_train", *tables.swept]
    paired = tables.summary[["cell", *settings]].merge(tables.paired) if source == "paired" else None
    frame = select(tables.summary if paired is None else paired, columns, where)
    rows = [
        [Field(setting(row[name]) if name in settings else _measured(row, name)) for name in columns]
        for row in frame.head(MAX_ROWS).to_dict("records")
    ]
    header = [labels.get(name, LABELS.get(name, name)) for name in columns]
    cut = f"The first {MAX_ROWS} of {len(frame):,} rows." if len(frame) > MAX_ROWS else ""
    return Listing(header, rows, [name != "learner" for name in columns], _footnote(rows, cut))


def headline(tables: Tables, data_settings: Iterable[str]) -> Listing:
    """Return the errors and their parts with 95% intervals; of many cells, the best of each kind."""
    summary = tables.summary
    metrics = [name for name in HEADLINE if summary[name].notna().any()]
    if "bias2" not in metrics and summary["bias2_plus_noise"].notna().any():
        metrics.append("bias2_plus_noise")
    cut = ""
    if len(summary) > MAX_ROWS:
        kinds = summary.groupby(["learner", "n_train", *data_settings], sort=False, dropna=False)
        order = summary.assign(_place=kinds["e_new"].rank(method="first", na_option="bottom"))
        kept = order.sort_values(["_place", "n_train"], ascending=[True, False]).index[:MAX_ROWS]
        cut = (
            f"{MAX_ROWS} of {len(summary):,} cells: those with the lowest new error for their learner and "
            "data, larger sizes first. Picking the lowest flatters them a little. summary.csv has them all."
        )
        summary = summary[summary.index.isin(kept)]
    rows = [
        [_learner(row, tables), Field(setting(row["n_train"])), *(_interval(row, name) for name in metrics)]
        for row in summary.to_dict("records")
    ]
    header = ["Learner", "n", *(LABELS.get(name, name) for name in metrics)]
    return Listing(header, rows, [False] + [True] * (len(header) - 1), _footnote(rows, cut))


def differences(tables: Tables) -> Listing:
    """Return each cell's new error less its baseline's, on the same training sets."""
    if tables.paired.empty:
        return Listing([], [], [])
    cells = {row["cell"]: row for row in tables.summary.to_dict("records")}
    paired = tables.paired[tables.paired["cell"] != tables.paired["against"]]
    kept = paired.sort_values("difference", kind="stable").index[:MAX_ROWS]
    rows = [
        [
            _learner(cells[row["cell"]], tables),
            _learner(cells[row["against"]], tables),
            Field(setting(cells[row["cell"]]["n_train"])),
            _interval(row, "difference"),
            Field(_measured(row, "difference_median")),
            _interval(row, "share_worse", ".0%"),
        ]
        for row in paired[paired.index.isin(kept)].to_dict("records")
    ]
    header = ["Learner", "Against", "n", "Mean difference", "Median", "Share worse"]
    cut = f"The {MAX_ROWS} lowest of {len(paired):,} differences. paired.csv has them all."
    note = _footnote(rows, cut if len(paired) > MAX_ROWS else "")
    return Listing(header, rows, [False, False, True, True, True, True], note)


def notes(tables: Tables) -> Listing:
    """Return each distinct note with the cells that it concerns, failed fits first."""
    summary = tables.summary
    noted = summary[summary["note"] != ""]
    noted = noted.sort_values(["failed", "reliable"], ascending=[False, True], kind="stable")
    cells: dict[str, list[str]] = {}
    for row in noted.to_dict("records"):
        name = [row["learner"], f"n = {setting(row['n_train'])}", _learner(row, tables).detail]
        cells.setdefault(row["note"], []).append(", ".join(filter(None, name)))
    rows = [[Field(some(names, 3, "; ")), Field(plain(note))] for note, names in cells.items()]
    left = len(rows) - MAX_NOTES
    cut = f"summary.csv has {counted(left, 'more note')}." if left > 0 else ""
    return Listing(["Cells", "Note"], rows[:MAX_NOTES], [False, False], cut)


def columns_used(columns: Sequence[Row]) -> Listing:
    """Return what was done with each column of a user's table; of many, the exceptions first."""
    if len(columns) > MAX_ROWS:
        columns = sorted(columns, key=lambda column: (column["role"] == "input", not column["missing"]))
    rows = [
        [use["name"], use["role"], use["kind"] or "", use["missing"] or "", use["reason"]] for use in columns
    ]
    return of_rows(["Column", "Used as", "Holds", "Missing", "Why"], rows)


def classes(counts: Sequence[Row]) -> Listing:
    warning = "So rare that many training sets lack it"
    rows = [[count["label"], count["rows"], warning if count["rare"] else ""] for count in counts]
    return of_rows(["Class", "Rows", "Note"], rows)


def studies_run(records: Sequence[Row]) -> Listing:
    rows = [
        [
            Field(record["name"], record["file"]),
            Field(str(record["seed"])),
            *(Field(plain(record[key])) for key in ("cells", "replicates", "fits")),
            Field(", ".join(record["engines"])),
        ]
        for record in records
    ]
    return Listing(
        ["Study", "Seed", "Cells", "Replicates", "Fits", "Engines"], rows, [False, *[True] * 4, False]
    )


def of_rows(header: Sequence[str], rows: Sequence[Sequence[object]]) -> Listing:
    """Return the first rows as text, without the columns that are empty."""
    used = [index for index in range(len(header)) if any(row[index] != "" for row in rows[:MAX_ROWS])]
    fields = [[Field(plain(row[index])) for index in used] for row in rows[:MAX_ROWS]]
    cut = f"The first {MAX_ROWS} of {len(rows):,}." if len(rows) > MAX_ROWS else ""
    return Listing([header[index] for index in used], fields, [False] * len(used), cut)


def setting(value: Any) -> str:
    """Return a setting as the study file has it, not rounded like a measurement."""
    if isinstance(value, float):
        return "" if pd.isna(value) else shown(value, ",.6g")
    return plain(value)


def _learner(row: Row, tables: Tables) -> Field:
    swept = (f"{name}\u00a0=\u00a0{setting(row[name])}" for name in tables.swept if pd.notna(row[name]))
    return Field(plain(row["learner"]), ", ".join(swept))


def _doubted(row: Row, name: str) -> bool:
    return name in (*WITH_NEW_ERROR, "difference") and not row["reliable"]


def _measured(row: Row, name: str) -> str:
    value = row[name]
    if pd.isna(value):
        return ""
    if _doubted(row, name):
        return f"{shown(value)}†"
    return with_error(value, row[f"{name}_se"]) if f"{name}_se" in row else plain(value)


def _interval(row: Row, name: str, style: str | None = None) -> Field:
    value, low, high = row[name], row[f"{name}_low"], row[f"{name}_high"]
    if pd.isna(value):
        return Field("")
    if _doubted(row, name):
        has_median = name == "e_new" and pd.notna(row["e_new_median"])
        return Field(_measured(row, name), f"median {shown(row['e_new_median'])}" if has_median else "")
    # A narrow interval takes more digits, and an exact value has none.
    for digits in [style] if style else [None, "#.4g", "#.5g", "#.6g"]:
        if shown(low, digits) != shown(high, digits):
            return Field(shown(value, digits), f"{shown(low, digits)} to {shown(high, digits)}")
    return Field(shown(value, style))


def _footnote(rows: list[list[Field]], cut: str) -> str:
    flagged = any(field.text.endswith("†") for row in rows for field in row)
    return f"{DAGGER if flagged else ''} {cut}".strip()
