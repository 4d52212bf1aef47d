"""The HTML report in a real browser."""

import pytest
from browsing import opened


def test_maths_is_typeset_in_its_own_fonts(browser, lecture_report):
    with opened(browser, lecture_report) as page:
        assert page.locator(".math").count() == page.locator(".math .katex-html").count() == 2
        loaded = (
            "document.fonts.ready.then(all => [...all].filter(f => f.status == 'loaded').map(f => f.family))"
        )
        assert "KaTeX_Math" in page.evaluate(loaded)


def test_the_ledger_filters_by_lecture_and_verdict(browser, lecture_report):
    with opened(browser, lecture_report) as page:
        shown = page.locator(".ledger .claim:visible")
        assert shown.count() == 5
        page.select_option("[name=lecture]", "Oslo")
        assert shown.count() == 3
        page.select_option("[name=verdict]", "contradicted")
        assert "Noise is nil." in shown.inner_text()
        assert page.inner_text(".ledger output") == "1 of 5 claims"


@pytest.mark.parametrize("suffix", ["svg", "csv"])
def test_a_download_is_the_file_that_the_run_made(browser, lecture_report, suffix):
    with opened(browser, lecture_report) as page:
        with page.expect_download() as started:
            page.click(f"button:text('{suffix.upper()}')")
        assert started.value.suggested_filename == f"lines-errors.{suffix}"
        original = lecture_report / f"figures/lines/errors.{suffix}"
        assert started.value.path().read_bytes() == original.read_bytes()


@pytest.mark.parametrize("report", ["lecture_report", "hostile_report", "explorer_report"])
def test_nothing_overflows_a_phone(browser, request, report):
    with opened(browser, request.getfixturevalue(report), viewport={"width": 340, "height": 700}) as page:
        assert page.evaluate("document.documentElement.scrollWidth") <= 340
        assert not page.locator("nav a").first.is_visible()


def test_without_javascript_the_stills_and_all_claims_show(browser, lecture_report):
    with opened(browser, lecture_report, java_script_enabled=False) as page:
        box = page.locator(".still img").bounding_box()
        assert box["height"] / box["width"] == pytest.approx(90 / 454, rel=0.01)
        assert page.locator(".ledger .claim:visible").count() == 5
        assert page.locator("button:visible, select:visible").count() == 0


def test_a_users_markup_stays_text_on_the_page(browser, runs, hostile_report):
    with opened(browser, hostile_report) as page:
        assert page.title() == page.inner_text("h1") == page.get_attribute("img", "alt") == runs.hostile
        assert page.locator("blockquote").first.inner_text() == runs.hostile
        assert page.inner_text("figcaption").endswith(runs.hostile)
        assert runs.hostile in page.inner_text(".claim")
        assert page.locator("td", has_text=runs.hostile).count() >= 7
        assert page.locator("img").count() == 1
        assert page.locator("main script, main .math, main ol").count() == 0


def test_a_tables_report_opens_with_advice_and_accounts_for_dropped_rows(browser, hostile_report):
    with opened(browser, hostile_report) as page:
        assert page.locator("main > :first-child").evaluate("node => node.tagName") == "BLOCKQUOTE"
        assert "Dropped 2 rows: no value for y (lines 5, 1041)." in page.inner_text("main")


def test_an_explorer_takes_the_place_of_the_still_only_with_javascript(browser, explorer_report):
    with opened(browser, explorer_report) as page:
        page.locator(".explorer").scroll_into_view_if_needed()
        before = page.inner_html(".explorer .plot")
        page.press(".explorer input", "ArrowRight")
        assert page.inner_html(".explorer .plot") != before
        assert not page.is_visible(".still")
    with opened(browser, explorer_report, java_script_enabled=False) as page:
        assert page.is_visible(".still img")
