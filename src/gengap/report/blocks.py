"""The template functions that give a figure, a table or a list of claims.

Each puts only a marker in the Markdown and keeps its content as a *part*: plain data that layout/parts.html
and layout/parts.typ set. Pandoc never reads it, which keeps rendering fast and users' text inert.
"""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from gengap.errors import RunFailed
from gengap.report import listings
from gengap.report.finished import FinishedRun
from gengap.report.ledger import VERDICTS, Entry
from gengap.report.listings import Field, Listing
from gengap.report.text import Markdown, anchor, escape, plain

QUICK_NOTICE = (
    "This is a quick run, on few training sets. Its numbers are rough, and claims may be inconclusive that "
    "the full run decides. Run without --quick before you quote it."
)


class Blocks:
    def __init__(self, run: FinishedRun, document: str, parts: list[dict[str, Any]]) -> None:
        self._run, self._document, self._parts = run, document, parts
        self._labels: set[str] = set()
        self._places: dict[str, int] = {}  # of the studies whose claims the text has shown

    def title(self, title: str, subtitle: str = "", *, contents: bool = True) -> Markdown:
        notice = QUICK_NOTICE if self._run.provenance["quick"] else ""
        return self._part("title", title=plain(title), subtitle=subtitle, contents=contents, notice=notice)

    def figure(self, study: str, name: str) -> Markdown:
        about = self._run.figure(study, name)
        label = f"fig-{anchor(study)}-{name}"
        if label in self._labels:
            raise RunFailed(f"The figure {name} of {study} is shown twice. Refer to it as @{label}.")
        self._labels.add(label)
        file = self._run.record(study)["file"]
        words = ["report", "--only", study] if self._document == "lectures" else ["study", file]
        body = self._part(
            "figure",
            path=f"figures/{study}/{name}",
            download=f"{study}-{name}",
            alt=plain(about["alt"]),
            file=file,
            command=shlex.join(["gengap", *words]),
        )
        return Markdown(f"\n::: {{#{label}}}\n{body}\n{escape(about['caption'].strip() or name)}\n:::\n")

    def figures(self, study: str) -> Markdown:
        return Markdown("\n".join(self.figure(study, name) for name in self._run.figure_names(study)))

    def table(
        self,
        study: str,
        columns: Sequence[str],
        where: Mapping[str, Any] | None = None,
        labels: Mapping[str, str] | None = None,
        source: str = "summary",
    ) -> Markdown:
        return self.listing(listings.chosen(self._run.tables(study), columns, where, labels or {}, source))

    def listing(self, listing: Listing) -> Markdown:
        return self._part("table", **asdict(listing)) if listing.rows else Markdown()

    def text_table(self, header: list[str], rows: Sequence[Sequence[object]]) -> Markdown:
        return self.listing(listings.of_rows(header, rows))

    def command(self, line: str) -> Markdown:
        return self._part("command", line=line)

    def claims(self, *studies: str) -> Markdown:
        for study in studies:
            self._places.setdefault(study, len(self._places))
        return self._claims(self._run.ledger.of(studies))

    def errata(self) -> Markdown:
        return self._claims(self._as_read(self._run.ledger.errata()))

    def totals(self) -> Markdown:
        ledger = self._run.ledger
        surprises = self._claims([entry for entry in ledger.entries if entry.unexpected])
        return Markdown(self._part("totals", counts=ledger.counts()) + surprises)

    def ledger(self) -> Markdown:
        entries = self._as_read(self._run.ledger.entries)
        lectures = sorted({entry.lecture for entry in entries} - {""})
        return self._part("ledger", claims=list(map(asdict, entries)), lectures=lectures, verdicts=VERDICTS)

    def published(self) -> Markdown:
        rows = [
            [
                Field(entry.statement, entry.source),
                Field(entry.published),
                Field(entry.measured),
                Field(entry.verdict),
            ]
            for entry in self._as_read(self._run.ledger.entries)
            if entry.published
        ]
        return self.listing(Listing(["Statement", "Published", "Reproduced", "Verdict"], rows, [False] * 4))

    def _as_read(self, entries: list[Entry]) -> list[Entry]:
        return sorted(entries, key=lambda entry: self._places.get(entry.study, len(self._places)))

    def _claims(self, entries: list[Entry]) -> Markdown:
        return self._part("claims", claims=list(map(asdict, entries))) if entries else Markdown()

    def _part(self, kind: str, **content: object) -> Markdown:
        index = len(self._parts)
        self._parts.append({"kind": kind, **content})
        return Markdown(f"\n```{{=html}}\n<!--part {index}-->\n```\n\n```{{=typst}}\n#part({index})\n```\n")
