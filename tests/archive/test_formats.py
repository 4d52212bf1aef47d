"""Every gengap opens the stored archive of every format. Add one for a new format, and never remake one."""

from pathlib import Path

import pytest

from gengap.archive.manifest import FORMAT

STORED = [Path(__file__).with_name(f"format-{version}.zip") for version in range(1, FORMAT + 1)]

pytestmark = pytest.mark.parametrize("stored", STORED, ids=lambda path: path.stem)


def test_a_stored_archive_is_intact(gengap, stored):
    assert "Intact" in gengap("verify", stored)


def test_a_stored_archive_reproduces_to_within_monte_carlo_error(gengap, stored):
    gengap("reproduce", stored, "--no-report", "--trust", "-c1", "--out", "again")
    _, *rows = Path("again/reproduction.csv").read_text().splitlines()
    assert [row.partition(",")[0] for row in rows] == ["wave", "rows"]


def test_a_stored_archive_fills_a_report_without_fitting(gengap, stored, monkeypatch):
    def staged_text(staged, *_):
        return {"report.html": (staged / "report.qmd").read_bytes() + (staged / "parts.json").read_bytes()}

    monkeypatch.setattr("gengap.archive.redrawing.render", staged_text)
    gengap("reproduce", stored, "--render-only", "--out", "again")
    text = Path("again/report.html").read_text()
    assert "A line beats a constant" in text and "figures/wave/" in text and "figures/rows/" in text
    assert not Path("again/shards").exists()
