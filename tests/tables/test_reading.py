"""Files as people save them give the values of the clean file, or one line that says where they are wrong."""

import gzip

import numpy as np
import pandas as pd
import pytest

from gengap.errors import BadInput
from gengap.tables import limits
from gengap.tables.dataset import load_dataset


def houses(rows):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "town": rng.choice(["Köln", "New York", "Lyon, Rhône"], rows),
            "area": rng.uniform(20, 200, rows).round(2),
            "rooms": rng.integers(1, 6, rows),
            "sold": pd.Timestamp("2023-01-13") + pd.to_timedelta(rng.integers(0, 500, rows), "D"),
            "trend": rng.normal(size=rows).round(4),
            "price": rng.uniform(900, 250_000, rows).round(2),
        }
    )
    frame.loc[3, "area"] = np.nan
    return frame


def text(frame, **options):
    return frame.to_csv(**{"index": False, "lineterminator": "\n"} | options)


def with_line(frame, position, line):
    lines = text(frame).splitlines()
    return "\n".join([*lines[:position], line, *lines[position:]]) + "\n"


def formatted(frame, column, pattern, **options):
    return text(frame.assign(**{column: frame[column].map(pattern.format)}), **options)


SAVED = {
    "plain": text,
    "semicolons": lambda f: text(f, sep=";"),
    "tabs": lambda f: text(f, sep="\t"),
    "bars": lambda f: text(f, sep="|"),
    "spaces": lambda f: text(f, sep=" ", na_rep="NA"),
    "decimal commas": lambda f: text(f, sep=";", decimal=","),
    "quoted decimal commas": lambda f: text(f, decimal=","),
    "separator hint": lambda f: "sep=;\n" + text(f, sep=";"),
    "byte-order mark": lambda f: "\ufeff" + text(f),
    "CRLF": lambda f: text(f, lineterminator="\r\n"),
    "CR": lambda f: text(f, lineterminator="\r"),
    "no last line break": lambda f: text(f).rstrip(),
    "title": lambda f: "House sales\nExported on 3 May, by the office\n\n" + text(f),
    "padded title": lambda f: "House sales,,,,,\n,,,,,\n" + text(f),
    "empty lines": lambda f: text(f).replace("\n", "\n\n"),
    "empty row": lambda f: with_line(f, 5, ",,,,,"),
    "comment": lambda f: with_line(f, 5, "# checked"),
    "header again": lambda f: with_line(f, 9, ",".join(f.columns)),
    "units": lambda f: with_line(f, 1, ",m²,,,%,€"),
    "total": lambda f: text(f) + f"Total,,,,,{f['price'].sum():.2f}\n",
    "footnote": lambda f: text(f) + "\nSource: the land registry\n",
    "trailing separators": lambda f: text(f).replace("\n", ",\n"),
    "stray spaces": lambda f: text(f, sep=";").replace(";", " ; "),
    "all quoted": lambda f: text(f, quoting=1),
    "capital header": lambda f: text(f.rename(columns=str.upper)),
    "saved index": lambda f: text(f, index=True),
    "ID column": lambda f: text(f.assign(HouseId=np.arange(len(f)) + 1001)),
    "thousands": lambda f: formatted(f, "price", "{:,.2f}"),
    "currency": lambda f: formatted(f, "price", "${:,.2f}"),
    "percent": lambda f: formatted(f, "trend", "{:.2%}"),
    "exponents": lambda f: formatted(f, "trend", "{:.6E}"),
    "day first": lambda f: text(f, date_format="%d/%m/%Y"),
    "month first": lambda f: text(f, date_format="%m/%d/%Y"),
    "named months": lambda f: text(f, date_format="%d %b %Y"),
} | {
    f"missing as {mark}": lambda f, mark=mark: text(f, na_rep=mark)
    for mark in ["NA", "n/a", "NaN", "NULL", "None", "?", "-", ".", "#N/A"]
}


def load(tmp_path, content, name="houses.csv", **options):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_dataset(path, **{"target": "price"} | options)


def assert_holds(dataset, frame):
    found = dataset.frame[list(dataset.inputs)].rename(columns=str.lower)
    pd.testing.assert_frame_equal(found, frame.drop(columns="price"), check_dtype=False, rtol=1e-12)
    np.testing.assert_array_equal(dataset.y, frame["price"])


# Longer files take another parser.
@pytest.mark.parametrize("rows", [30, 250])
@pytest.mark.parametrize("way", SAVED)
def test_a_text_file_gives_its_values_however_it_was_saved(tmp_path, way, rows):
    assert_holds(load(tmp_path, SAVED[way](houses(rows))), houses(rows))


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("h.parquet", lambda f, path: f.to_parquet(path)),
        ("h.xlsx", lambda f, path: f.to_excel(path, index=False)),
        ("index.xlsx", lambda f, path: f.to_excel(path)),
        ("offset.xlsx", lambda f, path: f.to_excel(path, index=False, startrow=3, startcol=2)),
        ("as-text.xlsx", lambda f, path: f.map(str, na_action="ignore").to_excel(path, index=False)),
        ("h.csv.gz", lambda f, path: path.write_bytes(gzip.compress(text(f).encode()))),
    ],
)
def test_other_formats_give_the_same_values(tmp_path, name, save):
    save(houses(30), tmp_path / name)
    assert_holds(load_dataset(tmp_path / name, target="price"), houses(30))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_read_once_it_is_stated(tmp_path, encoding):
    content = text(houses(30)).encode(encoding)
    with pytest.raises(BadInput, match="set `encoding`"):
        load(tmp_path, content)
    assert_holds(load(tmp_path, content, encoding=encoding), houses(30))


def test_a_workbook_of_several_tables_needs_its_sheet_named(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "h.xlsx") as book:
        houses(20).to_excel(book, sheet_name="Old", index=False)
        houses(30).to_excel(book, sheet_name="New", index=False)
    with pytest.raises(BadInput, match="one of Old, New"):
        load_dataset(path, target="price")
    assert_holds(load_dataset(path, target="price", sheet="new"), houses(30))


def test_dates_that_read_both_ways_need_their_format(tmp_path):
    frame = houses(30).assign(sold=[pd.Timestamp(2023, 1 + row % 12, 1 + row % 5) for row in range(30)])
    content = text(frame, date_format="%d/%m/%Y")
    with pytest.raises(BadInput, match=r"line \d+, column sold: .* Set `date_format`"):
        load(tmp_path, content)
    assert_holds(load(tmp_path, content, date_format="%d/%m/%Y"), frame)


@pytest.mark.parametrize(("decimal", "first"), [(".", 1.234), (",", 1234)])
def test_numbers_that_read_both_ways_need_their_decimal_mark(tmp_path, decimal, first):
    content = "rooms;price\n" + "".join(f"{row % 4};{row + 1}.234\n" for row in range(20))
    with pytest.raises(BadInput, match=r"line 2, column price: '1\.234' .* Set `decimal`"):
        load(tmp_path, content)
    assert load(tmp_path, content, decimal=decimal).y[0] == first


@pytest.mark.parametrize("rows", [30, 250])
@pytest.mark.parametrize("column", ["price", "area", "rooms"])
@pytest.mark.parametrize("cell", ["about 5", "5O", '6"', "1.2.3", "<0.1", "inf"])
def test_one_bad_cell_stops_with_its_line_and_column(tmp_path, rows, column, cell):
    frame = houses(rows).astype({column: object})
    frame.loc[rows - 5, column] = cell
    with pytest.raises(BadInput, match=f"houses.csv: line {rows - 3}, column {column}: "):
        load(tmp_path, text(frame))


@pytest.mark.parametrize("rows", [30, 250])
@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("Köln,50.5,2", "line 8: the row ends before column sold"),
        ("Lyon, Rhône,50.5,2,2023-02-01,0.5,1000.5", "line 8: '1000.5' lies beyond the last column"),
        ('"Köln,50.5,2,2023-02-01,0.5,1000.5', "line 8, column town: a quote does not close"),
        ("Köln,50.5,2,2023-02-31,0.5,1000.5", "line 8, column sold: '2023-02-31' is not a date"),
    ],
)
def test_a_broken_row_stops_with_its_line(tmp_path, rows, line, problem):
    with pytest.raises(BadInput, match=problem):
        load(tmp_path, with_line(houses(rows), 7, line))


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("h.csv", "", "is empty"),
        ("h.csv", "area,price\n", "has no rows"),
        ("h.csv", text(houses(30), header=False), "looks like values, not column names"),
        ("h.csv", text(houses(30).rename(columns={"rooms": "area"})), "columns 2 and 3 are both named area"),
        ("h.csv", text(houses(5)), "At least 10 are needed"),
        ("h.xlsx", "area,price\n", "cannot be read"),
        ("h.parquet", "area,price\n", "cannot be read"),
        ("h.csv.gz", "area,price\n", "cannot be read"),
        ("h.xls", "", "files are not read"),
    ],
)
def test_a_file_that_is_no_table_is_refused(tmp_path, name, content, problem):
    with pytest.raises(BadInput, match=problem):
        load(tmp_path, content, name)


def test_a_misspelt_file_comes_with_the_nearest_one(tmp_path):
    (tmp_path / "houses.csv").touch()
    with pytest.raises(BadInput, match=r"Did you mean houses\.csv"):
        load_dataset(tmp_path / "house.csv", target="price")


@pytest.mark.parametrize("unit", limits.LIMITS)
def test_a_table_over_any_limit_is_refused(tmp_path, monkeypatch, unit):
    monkeypatch.setitem(limits.LIMITS, unit, 5)
    with pytest.raises(BadInput, match=f"more than 5 {unit}"):
        load(tmp_path, text(houses(30)))


def test_dropped_rows_are_reported_by_their_lines_in_the_file(tmp_path):
    frame = houses(30)
    frame.loc[[0, 10], "price"] = np.nan
    account = load(tmp_path, "House sales\n\n" + with_line(frame, 5, "# checked")).account
    assert (account.rows_read, account.rows_used) == (31, 28)
    assert {rows.reason: rows.rows for rows in account.dropped} == {
        "only a note or label": (8,),
        "no value for price": (4, 15),
    }
