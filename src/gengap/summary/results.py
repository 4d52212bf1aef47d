"""A study's tables, and the files in which they are kept."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from gengap.tables.spreadsheet import from_csv, to_csv

_DRAWING_DIGITS = "%.6g"


@dataclass(frozen=True, eq=False)
class Tables:
    summary: pd.DataFrame
    paired: pd.DataFrame = field(default_factory=pd.DataFrame)
    replicates: pd.DataFrame = field(default_factory=pd.DataFrame)
    curves: pd.DataFrame = field(default_factory=pd.DataFrame)
    points: pd.DataFrame = field(default_factory=pd.DataFrame)
    batches: pd.DataFrame = field(default_factory=pd.DataFrame)
    swept: list[str] = field(default_factory=list)
    inputs: list[str] = field(default_factory=list)
    account: dict[str, Any] | None = None  # of how a user's table was read

    def files(self) -> dict[str, bytes]:
        files = {
            "summary.csv": to_csv(self.summary),
            "paired.csv": to_csv(self.paired),
            "replicates.csv": to_csv(self.replicates, _DRAWING_DIGITS),
            "batches.parquet": self.batches.to_parquet(compression="zstd", use_dictionary=["cell", "batch"]),
            "columns.json": as_json({"swept": self.swept, "inputs": self.inputs}),
        }
        if not self.curves.empty:
            files["curves.csv"] = to_csv(self.curves, _DRAWING_DIGITS)
            files["points.csv"] = to_csv(self.points, _DRAWING_DIGITS)
        if self.account is not None:
            files["data.json"] = as_json(self.account)
        return files

    @classmethod
    def read(cls, folder: Path) -> "Tables":
        names = json.loads((folder / "columns.json").read_bytes())
        paths = (folder / f"{name}.csv" for name in ("summary", "paired", "replicates", "curves", "points"))
        frames: dict[str, Any] = {path.stem: from_csv(path) for path in paths if path.exists()}
        texts = pd.read_csv(folder / "summary.csv", usecols=["learner"], dtype=str, na_filter=False)
        summary = frames["summary"]
        if not all(isinstance(name, str) for name in summary["learner"]):
            summary["learner"] = texts["learner"]
        summary["note"] = summary["note"].astype(object).fillna("").astype(str)
        for name in names["swept"]:
            summary[name] = pd.Series([_swept_value(value) for value in summary[name]], dtype=object)
        account = json.loads((folder / "data.json").read_bytes()) if (folder / "data.json").exists() else None
        return cls(**frames, batches=pd.read_parquet(folder / "batches.parquet"), **names, account=account)


def as_json(value: object) -> bytes:
    return (json.dumps(value, indent=2, ensure_ascii=False) + "\n").encode()


def _swept_value(value: Any) -> Any:
    """Undo what CSV does to a column of mixed values: numbers become text, or integers floats."""
    if isinstance(value, bool):
        return str(value)
    try:
        number = float(value)
    except ValueError:
        return value
    return int(number) if number.is_integer() and abs(number) < 1e15 else number
