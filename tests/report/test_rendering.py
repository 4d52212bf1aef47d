import shutil
import subprocess

import pytest

from gengap.errors import BadInput, RunFailed
from gengap.report import rendering
from gengap.report.rendering import render


def pdf_text(folder):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not on PATH")
    return subprocess.check_output(["pdftotext", "-raw", folder / "report.pdf", "-"], encoding="utf-8")


def test_the_pdf_has_the_numbers_references_and_verdicts(lecture_report):
    text = " ".join(pdf_text(lecture_report).split())
    assert "The training error is 0.0362 (Figure 1)" in text
    assert "See Section 2.1 and the study absent" in text
    assert "Expected to be supported. Noise is nil." in text
    assert "This is a quick run" in text
    assert "Never shown" not in text


def test_a_users_markup_stays_text_in_the_pdf(runs, hostile_report):
    def unbroken(text):
        return "".join(text.replace("\u00ad", "").split())

    text = unbroken(pdf_text(hostile_report))
    for before in ["gengap", "Question?", "Figure 1.", "came from", "classification of", "supported"]:
        assert unbroken(before + runs.hostile) in text
    assert unbroken("1. # = > - not a list") in text


def test_the_report_has_the_same_bytes_from_another_folder(lecture_report, tmp_path):
    again = render(shutil.copytree(lecture_report / "staged", tmp_path / "elsewhere"), ["html", "pdf"])
    assert set(again) == {"report.html", "report.pdf"}
    for name, content in again.items():
        assert content == (lecture_report / name).read_bytes()


@pytest.mark.parametrize(
    ("text", "message"),
    [("See @fig-nowhere.", "fig-nowhere"), (r"$\nosuchcommand$", "Could not convert TeX math")],
)
def test_a_broken_reference_or_formula_fails_the_render(runs, tmp_path, text, message):
    staged = runs.stage_chapters(tmp_path, runs.write(tmp_path), {"1.qmd": text})
    with pytest.raises(RunFailed, match=message):
        render(staged, ["pdf" if "$" in text else "html"])


def test_without_katex_the_maths_is_mathml(lecture_report, monkeypatch):
    monkeypatch.setattr(rendering, "find_katex", lambda say: None)
    page = render(lecture_report / "staged", ["html"])["report.html"].decode()
    assert "<mfrac>" in page
    assert "<script src" not in page


def test_an_unknown_format_is_bad_input(tmp_path):
    with pytest.raises(BadInput, match="Did you mean html"):
        render(tmp_path, ["htm"])
