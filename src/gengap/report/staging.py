"""Fill the report's templates from a finished run, into a folder that holds all that rendering needs."""

import json
import re
import shutil
import traceback
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

import jinja2

from gengap.bundled_files import ROOT
from gengap.errors import BadInput, RunFailed
from gengap.report import listings
from gengap.report.blocks import Blocks
from gengap.report.finished import FinishedRun
from gengap.report.numbers import Numbers
from gengap.report.set_up import set_up
from gengap.report.text import Markdown, anchor, counted, escape, shown, some
from gengap.study.schema import Study

TEMPLATES = ROOT / "report"


def stage(run: Path, studies: Sequence[Study], document: str, into: Path) -> None:
    """Write the document "lectures" or "studies" to `into`, with its parts, figures and layout."""
    parts: list[dict[str, Any]] = []
    try:
        text = _fill(FinishedRun(run, studies), document, parts)
    except (jinja2.TemplateError, BadInput, RunFailed) as error:
        raise RunFailed(f"{_place(error)}{error}") from error
    # File by file, since an installed gengap's read-only permissions must not come along.
    into.mkdir(parents=True, exist_ok=True)
    for source in (TEMPLATES / "layout").iterdir():
        shutil.copyfile(source, into / source.name)
    for path in (part["path"] for part in parts if part["kind"] == "figure"):
        (into / path).parent.mkdir(parents=True, exist_ok=True)
        for suffix in (".svg", ".csv", ".json"):
            shutil.copyfile(run / (path + suffix), into / (path + suffix))
    (into / "parts.json").write_text(json.dumps(parts), encoding="utf-8")
    (into / "report.qmd").write_text(text, encoding="utf-8")


class Sections:
    """The template functions that fit the text to the studies that ran."""

    def __init__(self, environment: jinja2.Environment, studies: Collection[str]) -> None:
        self._environment, self._studies = environment, studies
        self._answers: list[bool] = []
        self._shown: set[str] = set()

    def ran(self, *studies: str) -> bool:
        return all(study in self._studies for study in studies)

    def section(self, *studies: str) -> bool:
        """Say whether to show a section on these studies, and remember it."""
        self._answers.append(self.ran(*studies))
        if self._answers[-1]:
            self._shown.update(studies)
        return self._answers[-1]

    def see(self, study: str) -> Markdown:
        """Return a mark for `_link`, which runs when the later sections are known too."""
        return Markdown(f"\0{study}\0")

    def chapters(self) -> Iterator[Markdown]:
        """Yield the chapters, except those whose sections were all left out."""
        for path in sorted((TEMPLATES / "chapters").glob("*.qmd")):
            self._answers = []
            text = self._environment.get_template(f"chapters/{path.name}").render()
            if any(self._answers) or not self._answers:
                yield Markdown(text)

    def without_section(self) -> list[str]:
        return [study for study in self._studies if study not in self._shown]


def _fill(run: FinishedRun, document: str, parts: list[dict[str, Any]]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        undefined=jinja2.StrictUndefined,
        finalize=escape,
        # Braces belong to LaTeX and to Quarto.
        block_start_string="<%",
        block_end_string="%>",
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="<#",
        comment_end_string="#>",
    )
    environment.filters.update(shown=shown, counted=counted, some=some)
    for functions in (Numbers(run), Blocks(run, document, parts), Sections(environment, run.studies)):
        environment.globals.update(
            {name: getattr(functions, name) for name in dir(functions) if name[0] != "_"}
        )
    records = run.provenance["studies"]
    sizes = {key: sum(record[key] for record in records) for key in ("cells", "fits")}
    environment.globals.update(
        run=run,
        listings=listings,
        set_up=set_up,
        anchor=anchor,
        marks=lambda depth: Markdown("#" * depth),
        quick=run.provenance["quick"],
        counts={**run.ledger.counts(), **sizes, "studies": len(records)},
    )
    return _link(environment.get_template(f"{document}.qmd").render())


def _link(text: str) -> str:
    def reference(mark: re.Match[str]) -> str:
        return f"@sec-{mark[1]}" if f"{{#sec-{mark[1]}}}" in text else f"the study *{escape(mark[1])}*"

    return re.sub("\0(.*?)\0", reference, text)


def _place(error: Exception) -> str:
    """Return "file:line: " for the template in which `error` arose."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith(".qmd")]
    return f"{Path(frames[-1].filename).name}:{frames[-1].lineno}: " if frames else ""
