"""Arrange the rows of claims.csv for the reader."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from gengap.report.text import with_error

VERDICTS = ("supported", "contradicted", "inconclusive")


@dataclass(frozen=True)
class Entry:
    """One claim as it is shown."""

    id: str
    study: str
    source: str
    lecture: str
    statement: str
    check: str
    measured: str
    evidence: str  # the measured and published values and the source, as one line
    published: str
    verdict: str
    expected: str
    unexpected: bool
    corrects: str
    corrections: tuple["Entry", ...] = ()


class Ledger:
    def __init__(self, rows: Iterable[Mapping[str, str]], *, quick: bool) -> None:
        self.entries = [_entry(row, quick) for row in rows]

    def counts(self) -> dict[str, int]:
        verdicts = Counter(entry.verdict for entry in self.entries)
        return {
            "claims": len(self.entries),
            **{verdict: verdicts[verdict] for verdict in VERDICTS},
            "unexpected": sum(entry.unexpected for entry in self.entries),
        }

    def of(self, studies: Sequence[str]) -> list[Entry]:
        """Return these studies' claims, each correction under the statement that it corrects."""
        own = [self._corrected(entry) for study in studies for entry in self.entries if entry.study == study]
        nested = {(fix.study, fix.id) for entry in own if not entry.corrects for fix in entry.corrections}
        return [entry for entry in own if (entry.study, entry.id) not in nested]

    def errata(self) -> list[Entry]:
        return [self._corrected(entry) for entry in self.entries if entry.expected == "contradicted"]

    def _corrected(self, wrong: Entry) -> Entry:
        fixes = (fix for fix in self.entries if (fix.study, fix.corrects) == (wrong.study, wrong.id))
        return replace(wrong, corrections=tuple(fixes))


def _entry(row: Mapping[str, str], quick: bool) -> Entry:
    estimate, se = (float(row[column] or "nan") for column in ("estimate", "se"))
    verdict, expected = row["verdict"], row["expected_verdict"]
    excused = quick and verdict == "inconclusive"
    measured = "" if math.isnan(estimate) else with_error(estimate, se)
    evidence = {"Measured ": measured, "Published ": row["published"], "": row["source"]}
    return Entry(
        id=row["id"],
        study=row["study"],
        source=row["source"],
        lecture=row["source"].partition(":")[0].strip(),
        statement=row["statement"],
        check=row["check"],
        measured=measured,
        evidence=" · ".join(label + text for label, text in evidence.items() if text),
        published=row["published"],
        verdict=verdict,
        expected=expected,
        unexpected=expected not in ("", verdict) and not excused,
        corrects=row["corrects"],
    )
