import os
import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[1]


@pytest.fixture(scope="session")
def reference_data():
    """The folder that holds `reference/` and `tables/`, which may not ship with the project."""
    if "GENGAP_REFERENCE_DATA" not in os.environ:
        pytest.skip("GENGAP_REFERENCE_DATA is not set")
    return Path(os.environ["GENGAP_REFERENCE_DATA"])


@pytest.fixture(scope="session")
def require():
    """Skip for want of a program, except in CI, which must have them all."""

    def check(present, what):
        if not present:
            (pytest.fail if os.environ.get("GENGAP_REQUIRE_TOOLS") else pytest.skip)(f"This needs {what}")

    return check


@pytest.fixture(scope="module")
def browser(require):
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    require(program, "Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)
