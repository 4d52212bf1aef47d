"""Shorter runs of benchmarks/honesty.py."""

import runpy
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

HONESTY = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "honesty.py"))

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def one_thread():
    with threadpool_limits(1):
        yield


@pytest.mark.parametrize("kind", [*HONESTY["KINDS"], HONESTY["NOISY"]])
def test_estimates_from_one_table_average_to_the_truth_and_their_intervals_cover_it(kind):
    found = list(HONESTY["accuracy"](kind, 100, 500, np.random.default_rng(0)))
    # One row of so short a run is uncertain by some 3%, so the rows are pooled for each metric.
    np.testing.assert_allclose(np.mean([row.ratios for row in found], axis=0), 1, atol=0.05)
    assert np.mean([row.covered for row in found], axis=0).min() >= 0.9


def test_diagnose_is_seldom_wrong_and_mostly_tells():
    rng, outcomes = np.random.default_rng(0), Counter()
    for need, kind in product(HONESTY["NEEDS"], HONESTY["KINDS"]):
        answer = HONESTY["answer_for"](need, kind, rng)
        outcomes["right" if answer == need else answer if answer == "cannot_tell" else "wrong"] += 1
    assert outcomes["wrong"] <= 0.1 * outcomes.total()
    assert outcomes["right"] > 0.5 * outcomes.total()
