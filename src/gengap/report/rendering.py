"""Render a staged document with Quarto, to one self-contained HTML page and to a PDF."""

import re
import shutil
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from gengap.errors import BadInput, RunFailed, suggest
from gengap.report.page import complete_page
from gengap.report.quarto import Quarto, Say, find_katex, find_quarto, to_stderr

# Quarto reports these and then exits with status 0.
_FAULTS = re.compile(r"(?:Unable to resolve crossref|Could not convert TeX math|Duplicate identifier).*")


def render(
    staged: Path, formats: Sequence[str], quarto: str | None = None, say: Say = to_stderr
) -> dict[str, bytes]:
    """Return the content of report.html and report.pdf, or of those in `formats`. `staged` is only read."""
    makers = {"html": _html, "pdf": _pdf}
    for name in formats:
        if name not in makers:
            raise BadInput(f"config.yaml: formats: {name!r} is not a format. {suggest(name, makers)}")
    program = find_quarto(quarto, say)

    def make(name: str) -> bytes:
        # Quarto writes beside the source, so each format gets its own copy.
        with tempfile.TemporaryDirectory(prefix="gengap-") as scratch:
            return makers[name](shutil.copytree(staged, Path(scratch, "report")), program, say)

    with ThreadPoolExecutor() as pool:
        return dict(zip((f"report.{name}" for name in formats), pool.map(make, formats), strict=True))


def _html(folder: Path, quarto: Quarto, say: Say) -> bytes:
    has_maths = re.search(r"(?<!\\)\$", (folder / "report.qmd").read_text(encoding="utf-8"))
    katex = find_katex(say) if has_maths else None
    _convert(folder, quarto, "html", "--metadata", f"html-math-method:{'katex' if katex else 'mathml'}")
    return complete_page(folder, katex).encode()


def _pdf(folder: Path, quarto: Quarto, say: Say) -> bytes:
    _convert(folder, quarto, "typst")
    return (folder / "report.pdf").read_bytes()


def _convert(folder: Path, quarto: Quarto, to: str, *options: str) -> None:
    if faults := _FAULTS.findall(quarto.run("render", "report.qmd", "--to", to, *options, folder=folder)):
        raise RunFailed(f"The report's text has faults: {'; '.join(faults[:10])}")
