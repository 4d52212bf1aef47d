"""Figures and a report from tables that are held in memory, without fitting."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from gengap.figures.files import study_files
from gengap.report.rendering import render
from gengap.report.staging import stage
from gengap.study.schema import Study
from gengap.summary.results import Tables


def figures_of(studies: Sequence[Study], results: Mapping[str, bytes]) -> dict[str, bytes]:
    """Figures of single fits are passed over where the tables hold no curves."""
    files: dict[str, bytes] = {}
    with _on_disk(results) as run:
        for study in studies:
            tables = Tables.read(run / "tables" / study.name)
            asked = [figure for figure in study.figures if not (figure.curve_inputs and tables.curves.empty)]
            files |= study_files(study.name, asked, tables)
    return files


def report_of(
    studies: Sequence[Study],
    results: Mapping[str, bytes],
    document: str,
    formats: Sequence[str],
    quarto: str | None,
) -> dict[str, bytes]:
    with _on_disk(results) as run:
        stage(run, studies, document, run / "staged")
        return render(run / "staged", formats, quarto)


@contextmanager
def _on_disk(files: Mapping[str, bytes]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="gengap-") as scratch:
        for name, content in files.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(content)
        yield Path(scratch)
