"""numpy's global generator, on which users' estimators and generators may draw."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np


@contextmanager
def global_generator_restored() -> Iterator[None]:
    """Leave numpy's global generator as the caller had it."""
    state = np.random.get_state()  # noqa: NPY002
    try:
        yield
    finally:
        np.random.set_state(state)  # noqa: NPY002
