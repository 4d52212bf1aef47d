"""Random numbers that are a function of a key and a counter, and so of nothing else in a batch."""

import numpy as np

from gengap.arrays import Array, Ints


def derive(keys: Array, counters: Array | int) -> Array:
    """Return the 64-bit numbers at these places in the keys' SplitMix64 streams. Each is a key in turn."""
    steps = np.array(counters, np.uint64, ndmin=1) + np.uint64(1)
    mixed = keys.astype(np.uint64, copy=False) + steps * np.uint64(0x9E3779B97F4A7C15)
    for shift, multiplier in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB):
        mixed ^= mixed >> np.uint64(shift)
        mixed *= np.uint64(multiplier)
    mixed ^= mixed >> np.uint64(31)
    return mixed


def bootstrap_counts(keys: Array, n: int) -> Ints:
    """Return how often each of n rows comes up in n draws with replacement, with shape (keys, n)."""
    draws = (derive(keys[:, None], np.arange(n)) >> np.uint64(32)).view(np.int64) * n >> 32
    draws += n * np.arange(len(keys))[:, None]
    return np.bincount(draws.ravel(), minlength=draws.size).reshape(draws.shape)
