"""Read what a run left behind."""

import csv
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gengap.errors import RunFailed, suggest
from gengap.report.ledger import Ledger
from gengap.study.schema import Study
from gengap.summary.results import Tables
from gengap.tables.spreadsheet import unguarded


class FinishedRun:
    """The tables, figures, claims and provenance of some studies in a run's folder."""

    def __init__(self, folder: Path, studies: Sequence[Study]) -> None:
        self.folder = folder
        self.studies = {study.name: study for study in studies}
        self.provenance = _read_json(folder / "provenance.json")
        with (folder / "claims.csv").open(encoding="utf-8", newline="") as file:
            # As text, so that a published 0.050 keeps its digits.
            rows = [{key: str(unguarded(text)) for key, text in row.items()} for row in csv.DictReader(file)]
        self.ledger = Ledger(rows, quick=self.provenance["quick"])
        self._tables: dict[str, Tables] = {}

    def tables(self, study: str) -> Tables:
        if study not in self._tables:
            self._tables[study] = Tables.read(self._folder("tables", study))
        return self._tables[study]

    def advice(self, study: str) -> Any:
        """Return the answer that the study's report opens with, or None."""
        path = self._folder("tables", study) / "advice.json"
        return _read_json(path) if path.exists() else None

    def record(self, study: str) -> Any:
        """Return the study's entry in the provenance."""
        return {record["name"]: record for record in self.provenance["studies"]}[study]

    def figure_names(self, study: str) -> list[str]:
        return list(_read_json(self._folder("figures", study) / "index.json"))

    def figure(self, study: str, name: str) -> Any:
        """Return a figure's caption, alt text and explorer."""
        if name not in (names := self.figure_names(study)):
            raise RunFailed(f"{study} has no figure {name}. {suggest(name, names)}")
        return _read_json(self._folder("figures", study) / f"{name}.json")

    def _folder(self, kind: str, study: str) -> Path:
        if study not in self.studies:
            raise RunFailed(f"The study {study} did not run. {suggest(study, self.studies)}")
        return self.folder / kind / study


def _read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))
