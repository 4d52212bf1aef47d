"""Result tables as CSV."""

import csv
import io

import numpy as np
import pandas as pd
import pytest

from gengap.tables.spreadsheet import from_csv, to_csv, unguarded

FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(A1)", " =1+1", "\t=1", "\r=1", "＝1+1"]
TEXTS = [*FORMULAS, "'=1+1", "''=1", "'tis", "a;=1+1", 'say "a", b', "two\nlines", "NA", "None", "Köln"]


def fields(frame):
    return list(csv.reader(io.StringIO(to_csv(frame).decode(), newline="")))


def read_back(frame, tmp_path):
    (tmp_path / "t.csv").write_bytes(to_csv(frame))
    return from_csv(tmp_path / "t.csv")


@pytest.mark.parametrize("formula", FORMULAS)
def test_no_name_or_cell_starts_a_formula(formula):
    assert fields(pd.DataFrame({formula: [formula]})) == [["'" + formula], ["'" + formula]]
    assert unguarded("'" + formula) == formula


def test_a_semicolon_cannot_start_a_cell_of_its_own():
    assert to_csv(pd.DataFrame({"a": ["x;=1+1"]})) == b'a\n"x;=1+1"\n'


@pytest.mark.parametrize("text", TEXTS)
def test_text_comes_back_as_it_was(tmp_path, text):
    assert read_back(pd.DataFrame({text: [text, "word"], "n": [1, 2]}), tmp_path)[text].tolist() == [
        text,
        "word",
    ]


def test_negative_numbers_stay_numbers():
    frame = pd.DataFrame({"float": [-0.5], "int": [-3], "mixed": pd.Series([-1e-7], dtype=object)})
    assert fields(frame)[1] == ["-0.5", "-3", "-1e-07"]


def test_floats_come_back_bit_for_bit(tmp_path):
    rng = np.random.default_rng(0)
    values = [*rng.normal(size=500) * 10.0 ** rng.integers(-300, 300, 500), np.nan, np.inf, -np.inf]
    frame = pd.DataFrame({"any": values, "whole": 2.0, "count": 3})
    pd.testing.assert_frame_equal(read_back(frame, tmp_path), frame, check_exact=True)


def test_what_is_unknown_is_an_empty_field_and_flags_are_lower_case():
    frame = pd.DataFrame({"value": [np.nan], "note": [None], "reliable": [True]})
    assert fields(frame)[1] == ["", "", "true"]
