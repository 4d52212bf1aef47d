"""Public tables, as they were published."""

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import Ridge

import gengap
from gengap.errors import BadInput
from gengap.tables.dataset import load_dataset

WINE = "winequality-red-decimal-comma.csv"


@pytest.fixture
def load(reference_data):
    return lambda name, target, **options: load_dataset(
        reference_data / "tables" / name, target=target, **options
    )


def uses(dataset):
    return {use.name: use for use in dataset.account.columns}


def new_error(table, target, estimator, **study):
    data = {"table": table, "target": target}
    return gengap.run({"data": data, "learners": {"model": {"estimator": estimator}}} | study).summary


def test_two_penguins_without_a_mass_are_dropped_and_reported(load):
    account = load("penguins.csv", "body_mass_g").account
    assert (account.rows_read, account.rows_used) == (344, 342)
    assert [rows.rows for rows in account.dropped] == [(5, 273)]


def test_sorted_and_shuffled_penguins_agree_within_their_intervals(reference_data):
    penguins = pd.read_csv(reference_data / "tables" / "penguins.csv")
    in_order, shuffled = (
        new_error(table, "body_mass_g", Ridge(), n_train=[68, 273])
        for table in (penguins, penguins.sample(frac=1, random_state=0))
    )
    assert shuffled["e_new"].between(in_order["e_new_low"], in_order["e_new_high"]).all()


def test_raw_penguins_keep_their_rows_and_account_for_every_column(load):
    dataset = load("penguins_raw.csv", "Body Mass (g)")
    left_out = {name for name, use in uses(dataset).items() if use.role == "left out" and use.reason}
    assert (dataset.account.rows_used, len(dataset.inputs)) == (342, 11)
    assert left_out == {"Sample Number", "Region", "Stage", "Individual ID", "Comments"}
    assert uses(dataset)["Date Egg"].kind == "date"


def test_wine_has_eleven_numeric_inputs_and_its_copies_are_found(load, reference_data):
    dataset = load(WINE, "quality")
    expected = pd.read_csv(reference_data / "tables" / WINE, sep=";", decimal=",")
    np.testing.assert_allclose(dataset.matrix, expected.drop(columns=["Id", "quality"]), rtol=1e-14)
    assert (dataset.matrix.shape, dataset.account.copies) == ((1599, 11), 240)


def test_wines_copies_do_not_flatter_a_forest(reference_data):
    forest = RandomForestRegressor(50)
    summary = new_error(reference_data / "tables" / WINE, "quality", forest, n_train=1270, replicates=1)
    # With copies on both sides of a split it is 0.35.
    assert summary["e_new"].item() == pytest.approx(0.42, abs=0.02)


def test_auto_is_split_at_tabs_and_spaces_alike(load):
    dataset = load("Auto.data", "mpg")
    assert (dataset.account.rows_used, len(uses(dataset))) == (397, 9)
    assert (uses(dataset)["horsepower"].kind, uses(dataset)["horsepower"].missing) == ("number", 5)


def test_students_quoted_grades_are_numbers(load):
    dataset = load("student-mat.csv", "G3")
    assert (dataset.account.rows_used, len(uses(dataset))) == (395, 33)
    assert uses(dataset)["G1"].kind == uses(dataset)["G2"].kind == "number"


@pytest.mark.parametrize("task", [None, "regression", "classification"])
def test_a_stray_quote_in_the_target_stops_with_its_place(load, task):
    with pytest.raises(BadInput, match="line 2, column G3"):
        load("student-mat-stray-quote.csv", "G3", task=task)
