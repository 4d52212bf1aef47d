"""What becomes of each column and row of a table."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from gengap.errors import BadInput
from gengap.tables.dataset import load_dataset

ROWS = 60


def table(**columns):
    rng = np.random.default_rng(0)
    return pd.DataFrame({"x": rng.normal(size=ROWS), "y": rng.normal(size=ROWS)} | columns)


def repeated(*values):
    return [values[row % len(values)] for row in range(ROWS)]


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("id", range(ROWS), "a row number or identifier"),
        ("PassengerId", range(ROWS), "a row number or identifier"),
        ("Unnamed: 0", range(ROWS), "a row number or identifier"),
        ("name", [f"person {row}" for row in range(ROWS)], "names or free text"),
        ("country", repeated("Chile"), "the same in every row"),
        ("spare", repeated(np.nan), "empty"),
        ("year", range(1950, 1950 + ROWS), ""),
        ("index", np.linspace(0, 1, ROWS), ""),
        ("humid", repeated(1, 2, 3), ""),
        ("smoker", repeated("x", None, None), ""),
    ],
)
def test_a_column_is_left_out_only_for_a_stated_reason(name, values, reason):
    dataset = load_dataset(table(**{name: values}), target="y")
    assert dataset.account.columns[-1].reason == reason
    assert (name in dataset.inputs) == (not reason)


def test_a_column_listed_under_features_is_used_whatever_it_looks_like():
    assert load_dataset(table(id=range(ROWS)), target="y", features=["ID"]).inputs == ("id",)


@pytest.mark.parametrize(
    ("values", "task", "labels"),
    [
        (repeated("b", "a", "c"), None, ("a", "b", "c")),
        (repeated(True, False), None, (False, True)),
        (repeated(-1.0, 1.0, np.nan), None, (-1, 1)),
        (repeated(3, 5, 8), None, None),
        (repeated(3, 5, 8), "classification", (3, 5, 8)),
        (repeated(0, 1), "regression", None),
        (pd.Categorical(repeated("low", "high", "None")), None, ("None", "high", "low")),
    ],
)
def test_the_target_decides_the_task_unless_it_is_stated(values, task, labels):
    assert load_dataset(table(y=values), target="y", task=task).labels == labels


def test_rare_classes_are_kept_and_marked():
    classes = load_dataset(table(y=["rare", *repeated("a", "b")[1:]]), target="y").account.classes
    assert [(count.label, count.rows, count.rare) for count in classes] == [
        ("a", 29, False),
        ("b", 30, False),
        ("rare", 1, True),
    ]


@pytest.mark.parametrize(
    ("columns", "options", "problem"),
    [
        ({}, {"target": "yy"}, "target: 'yy' is not a column. Did you mean y"),
        ({}, {"drop": ["y"]}, "drop: y is the target"),
        ({}, {"drop": ["x"]}, "no inputs are left"),
        ({"y": repeated(1)}, {}, "nothing to learn"),
        ({"y": pd.date_range("2020", periods=ROWS)}, {}, "holds dates"),
        ({"y": repeated("yes", "no", "Yes")}, {}, "only in case"),
        ({"y": repeated("a", "b")}, {"task": "regression"}, "row 1, column y: 'a' is not a number"),
        ({}, {"task": "classification"}, "too many for classes"),
        ({"site": repeated("A")}, {"group": "site"}, "all rows in one group"),
    ],
)
def test_a_choice_that_cannot_work_is_refused(columns, options, problem):
    with pytest.raises(BadInput, match=problem):
        load_dataset(table(**columns), **{"target": "y"} | options)


def test_copies_of_continuous_rows_share_a_group():
    dataset = load_dataset(pd.concat([table(), table().iloc[:7]]), target="y")
    assert dataset.account.copies == 7
    np.testing.assert_array_equal(dataset.groups[ROWS:], dataset.groups[:7])


def test_repeats_among_few_values_are_ordinary_draws():
    dataset = load_dataset(table(x=repeated(1, 2, 3), y=repeated(0, 1)), target="y")
    assert (dataset.account.copies, dataset.account.groups) == (0, ROWS)


def test_a_copy_joins_the_two_groups_that_hold_it():
    frame = table(site=repeated("A", "B", "C"))
    frame.loc[1, ["x", "y"]] = frame.loc[0, ["x", "y"]]
    assert load_dataset(frame, target="y", group="site").groups[:3].tolist() == [0, 0, 1]


def test_max_rows_takes_rows_from_the_whole_of_a_sorted_table():
    dataset = load_dataset(table(y=np.arange(ROWS)), target="y", max_rows=20)
    assert (len(set(dataset.y)), dataset.account.rows_over_max) == (20, 40)
    assert dataset.y.min() < ROWS / 3 < 2 * ROWS / 3 < dataset.y.max()


def test_the_users_frame_is_left_as_it_was():
    frame = table(kind=repeated(" a", "b ", None))
    before = frame.copy()
    load_dataset(frame, target="y")
    pd.testing.assert_frame_equal(frame, before)


def test_opening_a_table_does_not_import_scikit_learn(tmp_path):
    table().to_csv(tmp_path / "t.csv")
    script = """
import sys
from gengap.sources.choice import open_source
from gengap.study.loading import load_study
learners = {"ridge": {"estimator": "sklearn.linear_model.Ridge"}}
open_source(load_study({"data": {"table": "t.csv", "target": "y"}, "learners": learners})).sizes()
assert "sklearn" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
