"""Fresh copies of an estimator, whose randomness comes from a training set's seed alone."""

from copy import deepcopy
from numbers import Integral
from zlib import crc32

import numpy as np
from sklearn.base import clone

from gengap.arrays import Estimator, Ints
from gengap.engines.nesting import parts


def salt(random_state: object, path: str = "") -> int | None:
    """Return what to XOR into a set's seed for the `random_state` at this path, or None if it is invalid."""
    if isinstance(random_state, np.random.RandomState | np.random.Generator):
        random_state = int.from_bytes(deepcopy(random_state).bytes(4))
    if random_state is None or (isinstance(random_state, Integral) and 0 <= int(random_state) < 2**32):
        return crc32(f"{path}={random_state}".encode())
    return None


def nested_seeds(seeds: Ints, inner: Estimator, path: str) -> Ints:
    """Return seeds with which an engine gives `inner` the `random_state` that it would have at `path`."""
    random_state = getattr(inner, "random_state", None)
    return seeds ^ (salt(random_state, path) or 0) ^ (salt(random_state) or 0)


class Template:
    """An unfitted estimator from which seeded copies are made, several times faster than by `clone`."""

    def __init__(self, estimator: Estimator, path: str = "") -> None:
        self._estimator = clone(estimator, safe=False)
        self._global_salt = crc32(path.encode())
        # An invalid value stays, for the estimator to report.
        self._salted = [
            (part, mixed)
            for where, part in parts(self._estimator, path)
            if not isinstance(part, type) and hasattr(part, "random_state")
            if (mixed := salt(part.random_state, where)) is not None
        ]

    def fresh(self, seed: int) -> Estimator:
        """Return a copy with every nested `random_state` set, and seed numpy's global generator for it."""
        estimator, salted = deepcopy((self._estimator, self._salted))
        for part, mixed in salted:
            part.random_state = seed ^ mixed
        np.random.seed(seed ^ self._global_salt)  # noqa: NPY002
        return estimator
