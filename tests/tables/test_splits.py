"""Which rows a model is given."""

from itertools import combinations
from typing import ClassVar

import numpy as np
import pandas as pd
import pytest

import gengap
from gengap.errors import BadInput
from gengap.tables.folds import Folds, Splits


class Spy:
    """Its first input is the number of the row."""

    seen: ClassVar[list] = []

    def fit(self, X, y):
        self.rows = X[:, 0].astype(int).tolist()

    def predict(self, X):
        asked = set(X[:, 0].astype(int).tolist())
        if asked != set(self.rows):
            self.seen.append((self.rows, asked))
        return np.zeros(len(X))


def run_on(rows, learner=Spy, data=None, **study):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"x": np.arange(rows), "y": rng.normal(size=rows), "g": rng.integers(30, size=rows)})
    data = {"table": table, "target": "y", "preprocess": False} | (data or {})
    return table, gengap.run({"data": data, "learners": {"spy": {"estimator": learner}}} | study).summary


@pytest.mark.parametrize("group", [None, "g"])
def test_a_model_never_sees_a_row_twice_nor_a_test_row_or_its_group(group):
    Spy.seen.clear()
    table, summary = run_on(103, data={"group": group})
    groups = table[group or "x"]
    assert {len(rows) for rows, _ in Spy.seen} == set(summary["n_train"])
    for rows, asked in Spy.seen:
        assert len(set(rows)) == len(rows)
        assert not set(groups[rows]) & set(groups[list(asked)])


@pytest.mark.parametrize("seed", range(30))
def test_folds_cover_the_table_and_training_sets_share_no_group(seed):
    rng = np.random.default_rng(seed)
    sizes = rng.integers(1, rng.integers(2, 9), rng.integers(12, 60))
    groups = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    folds = Folds(groups)
    splits = Splits(folds, lambda shuffle: np.random.default_rng([seed, shuffle]))
    blocks = range(folds.count, 2 * folds.count)
    assert sorted(np.concatenate([splits.test_rows(block) for block in blocks])) == list(range(len(groups)))
    assert folds.disjoint_sets(folds.largest_decomposed_size) >= 2
    for block in blocks:
        assert 0 < len(splits.test_rows(block)) <= folds.largest_fold
        for n in [1, rng.integers(1, folds.largest_size), *folds.sizes(halvings=0)]:
            parts = [
                splits.test_rows(block),
                *splits.training_rows(block, n, min(folds.disjoint_sets(n), 10)),
            ]
            assert not any(set(groups[a]) & set(groups[b]) for a, b in combinations(parts, 2))


def test_only_sizes_up_to_two_fifths_of_the_rows_are_decomposed():
    _, summary = run_on(100, n_train=[40, 41, 80])
    assert summary["variance"].notna().tolist() == [True, False, False]
    assert summary["e_new_se"].notna().all()
    assert summary[["bias2", "noise"]].isna().all(axis=None)


def test_reshuffling_does_not_shrink_the_error_of_having_one_table():
    table, summary = run_on(100, n_train=80, replicates=40)
    # The spy predicts 0, so its error is a mean of squares over the rows. A shuffle has 4 degrees of freedom.
    assert summary["e_new"].item() == pytest.approx((table["y"] ** 2).mean())
    assert summary["e_new_se"].item() == pytest.approx((table["y"] ** 2).sem(), rel=3 / np.sqrt(2 * 40 * 4))


def test_a_size_that_leaves_no_test_fold_is_refused():
    with pytest.raises(BadInput, match=r"n_train: 81: .* Use at most 80"):
        run_on(100, n_train=81)


def test_a_group_too_large_to_hold_out_is_refused():
    with pytest.raises(BadInput, match="40 of 100 rows belong together"):
        Folds(np.maximum(np.arange(100) - 39, 0))
