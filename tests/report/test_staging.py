import json

import pytest

from gengap.errors import RunFailed
from gengap.report.ledger import Ledger
from gengap.report.listings import MAX_ROWS
from gengap.report.staging import stage


def text_of(staged):
    return (staged / "report.qmd").read_text(encoding="utf-8").replace("\\", "").replace("\u00a0", " ")


def parts_of(staged, kind):
    return [part for part in json.loads((staged / "parts.json").read_text()) if part["kind"] == kind]


def test_numbers_in_the_text_come_from_the_tables(runs, tmp_path):
    chapter = (
        "<< value('lines', 'e_train(degree=1)', '.3f') >>|<< value_se('lines', 'e_new(degree=3)') >>|"
        "<< replicates('lines') >>|<< seed('lines') >>|<< best('lines', 'degree', where={'cell': 'c3'}) >>"
    )
    staged = runs.stage_chapters(tmp_path, runs.write(tmp_path), {"1.qmd": chapter})
    assert "0.036|0.500 ± 0.004|2,000|12345|3" in text_of(staged)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("<< misspelt >>", "'misspelt' is undefined"),
        ("<< value('line', 'gap(degree=1)') >>", "Did you mean lines?"),
        ("<< value('lines', 'gap()') >>", "gives 3 numbers"),
        ("<< figure('lines', 'error') >>", "Did you mean errors?"),
        ("<< figure('lines', 'errors') >><< figures('lines') >>", "shown twice"),
        ("<< table('lines', ['e_nw']) >>", "Did you mean e_new?"),
        ("<< table('lines', ['e_new'], where={'degree': 2}) >>", "No row has"),
        ("<% if %>", "Expected an expression"),
    ],
)
def test_a_mistake_in_a_chapter_is_reported_with_its_line(runs, tmp_path, line, message):
    with pytest.raises(RunFailed, match=r"^1-a\.qmd:2: ") as raised:
        runs.stage_chapters(tmp_path, runs.write(tmp_path), {"1-a.qmd": f"# A\n{line}"})
    assert message in str(raised.value)


def test_a_chapter_whose_studies_did_not_run_is_left_out(runs, tmp_path):
    chapters = {
        "1.qmd": "# First\n<% if section('lines', 'absent') %>Both<% endif %>",
        "2.qmd": "# Second\n<% if ran('absent') %>Aside<% endif %>",
    }
    text = text_of(runs.stage_chapters(tmp_path, runs.write(tmp_path), chapters))
    assert "# Second" in text
    assert not any(word in text for word in ["First", "Both", "Aside"])


@pytest.mark.parametrize(
    ("chapter", "generic"), [("", True), ("<% if section('lines') %><% endif %>", False)]
)
def test_only_a_study_without_a_section_gets_a_generic_one(runs, tmp_path, chapter, generic):
    staged = runs.stage_chapters(tmp_path, runs.write(tmp_path), {"1.qmd": chapter})
    assert ("# Further studies" in text_of(staged)) == generic


def test_a_correction_stands_under_the_statement_that_it_corrects(lecture_report):
    _, section, errata = parts_of(lecture_report / "staged", "claims")
    assert [claim["id"] for claim in section["claims"]] == ["wrong", "other", "open", "odd"]
    assert [(claim["id"], claim["corrections"][0]["id"]) for claim in errata["claims"]] == [
        ("wrong", "right")
    ]


@pytest.mark.parametrize(
    ("verdict", "quick", "unexpected"),
    [
        ("inconclusive", True, 0),
        ("inconclusive", False, 1),
        ("contradicted", True, 1),
        ("supported", False, 0),
    ],
)
def test_only_a_quick_run_excuses_an_inconclusive_verdict(verdict, quick, unexpected):
    blank = ["id", "study", "source", "statement", "check", "estimate", "se", "published", "corrects"]
    row = dict.fromkeys(blank, "") | {"verdict": verdict, "expected_verdict": "supported"}
    assert Ledger([row], quick=quick).counts()["unexpected"] == unexpected


def test_a_sweep_of_ten_thousand_cells_gives_short_tables_that_say_so(runs, tmp_path):
    stage(tmp_path, [runs.write(tmp_path, degrees=range(10_000))], "studies", tmp_path / "staged")
    tables = parts_of(tmp_path / "staged", "table")
    assert max(len(table["rows"]) for table in tables) == MAX_ROWS
    assert any(f"{MAX_ROWS} of 10,000 cells" in table["note"] for table in tables)
    assert (tmp_path / "staged/parts.json").stat().st_size < 50_000


def test_an_unreliable_mean_is_marked_and_has_no_interval(runs, tmp_path):
    stage(tmp_path, [runs.write(tmp_path)], "studies", tmp_path / "staged")
    headline = parts_of(tmp_path / "staged", "table")[1]
    new_error = [row[headline["header"].index("New error")] for row in headline["rows"]]
    assert new_error[0] == {"text": "0.500", "detail": "0.492 to 0.508"}
    assert new_error[2] == {"text": "0.500†", "detail": "median 0.400"}
    assert "1 fit failed" in text_of(tmp_path / "staged")


@pytest.mark.parametrize("published", ["0.050", "+0.103", "=1"])
def test_a_published_value_is_shown_as_it_was_written(runs, tmp_path, published):
    study = runs.write(tmp_path, claims=[{"id": "a", "published": published}])
    staged = runs.stage_chapters(tmp_path, study, {"1.qmd": "<< published() >>"})
    assert parts_of(staged, "table")[0]["rows"][0][1]["text"] == published
