"""The template functions that give a number from the tables."""

import math
from collections.abc import Mapping
from typing import Any

from gengap.claims.estimate import estimate
from gengap.errors import RunFailed
from gengap.report.finished import FinishedRun
from gengap.report.listings import select, setting
from gengap.report.text import shown, with_error


class Numbers:
    def __init__(self, run: FinishedRun) -> None:
        self._run = run

    def number(self, study: str, formula: str) -> float:
        return self._estimate(study, formula)[0]

    def value(self, study: str, formula: str, format: str | None = None) -> str:
        return shown(self.number(study, formula), format)

    def value_se(self, study: str, formula: str, format: str | None = None) -> str:
        return with_error(*self._estimate(study, formula), format)

    def best(self, study: str, column: str, by: str = "e_new", where: Mapping[str, Any] | None = None) -> str:
        """Return `column` of the row with the least `by`."""
        rows = select(self._run.tables(study).summary, [column, by], where)
        return setting(rows.at[rows[by].idxmin(), column])

    def replicates(self, study: str) -> str:
        counts = self._run.tables(study).summary["replicates"]
        return " to ".join(shown(count) for count in sorted({int(counts.min()), int(counts.max())}))

    def seed(self, study: str) -> str:
        return str(self._run.record(study)["seed"])

    def _estimate(self, study: str, formula: str) -> tuple[float, float]:
        found = estimate(formula, self._run.tables(study))
        if found.value.size != 1:
            raise RunFailed(f"{study}: {formula} gives {found.value.size} numbers. Name one cell.")
        if math.isnan(found.value.item()):
            raise RunFailed(f"{study}: {formula} is not known in this run.")
        return float(found.value.item()), float(found.se.item())
