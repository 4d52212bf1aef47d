import subprocess
import sys

import pytest
from browsing import opened

DRAWN = "charts => [...charts.querySelectorAll('.plot')].map(plot => JSON.stringify(plot.data)).join()"


def assert_every_control_changes_the_drawing(page):
    explorers = page.locator("div.explorer").all()
    assert len(explorers) >= 8
    for explorer in explorers:
        explorer.scroll_into_view_if_needed()
        explorer.locator(".plot").first.wait_for()
        for slider in explorer.locator("input").all():
            slider.press("Home")
            before = explorer.evaluate(DRAWN)
            slider.press("End")
            assert explorer.evaluate(DRAWN) != before, explorer.get_attribute("data-figure")


@pytest.mark.slow
def test_the_lecture_report_works_offline_on_a_desktop_and_a_phone(browser, tmp_path):
    subprocess.run([sys.executable, "-m", "gengap", "report", "--quick", "--out", tmp_path], check=True)
    assert (tmp_path / "report.html").stat().st_size < 15e6
    for width in 1280, 375:
        with opened(browser, tmp_path, viewport={"width": width, "height": 800}) as page:
            assert page.locator(".katex").count() == page.locator(".math").count() > 50
            assert page.locator(".katex-error, img:not([alt]), img[alt='']").count() == 0
            assert_every_control_changes_the_drawing(page)
            assert page.evaluate("document.documentElement.scrollWidth") <= width
