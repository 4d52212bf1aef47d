"""Random numbers that depend on the seed, a purpose and the block, and on nothing else."""

from collections.abc import Iterator
from typing import Any, Literal

import numpy as np

from gengap.arrays import Floats, Ints


class Stream:
    """The draws for one purpose. A counter-based generator gives each block the state of a faster one."""

    def __init__(self, seed: int, purpose: str) -> None:
        self._states = np.random.Philox(np.random.SeedSequence(seed, spawn_key=tuple(purpose.encode())))
        self._start = self._states.state
        self._generator = np.random.Generator(np.random.SFC64(0))

    def each(self, blocks: range) -> Iterator[np.random.Generator]:
        """Yield the one generator, moved to each block in turn: ten times cheaper than seeding anew."""
        self._start["state"]["counter"][0] = blocks.start
        self._states.state = self._start
        bits = self._generator.bit_generator
        state: Any = {"bit_generator": "SFC64", "state": {}, "has_uint32": 0, "uinteger": 0}
        # Each step of the counter gives four words.
        for words in self._states.random_raw((len(blocks), 4)):
            state["state"]["state"] = words
            bits.state = state
            yield self._generator

    def draw(self, kind: Literal["random", "standard_normal"], blocks: range, *shape: int) -> Floats:
        """Return standard draws of shape (blocks, *shape)."""
        draws = np.empty((len(blocks), *shape))
        for out, generator in zip(draws, self.each(blocks), strict=True):
            getattr(generator, kind)(out=out)
        return draws

    def rows(
        self, kind: Literal["random", "standard_normal"], blocks: range, sets: int, n: int, *shape: int
    ) -> Floats:
        """Return shape (blocks × sets, n, *shape), drawn so that a smaller n gives the first rows."""
        draws = self.draw(kind, blocks, n, sets, *shape)
        return np.ascontiguousarray(draws.swapaxes(1, 2)).reshape(-1, n, *shape)

    def seeds(self, blocks: range, sets: int) -> Ints:
        return (self.draw("random", blocks, sets).ravel() * 2**32).astype(np.int64)
