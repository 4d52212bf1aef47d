import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def reference_data():
    """The folder that holds `reference/` and `tables/`, which may not ship with the project."""
    if "GENGAP_REFERENCE_DATA" not in os.environ:
        pytest.skip("GENGAP_REFERENCE_DATA is not set")
    return Path(os.environ["GENGAP_REFERENCE_DATA"])
