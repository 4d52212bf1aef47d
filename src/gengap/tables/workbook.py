"""Reading one sheet of an xlsx workbook into cells."""

import warnings
from contextlib import closing
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import openpyxl
import pandas as pd

from gengap.errors import BadInput, suggest
from gengap.tables.layout import HEAD_ROWS, Row, checked_header
from gengap.tables.limits import check_limit, check_shape
from gengap.tables.table import ReadOptions, Table, fold


def read_workbook(path: Path, options: ReadOptions) -> Table:
    source, header_line = str(path), options.get("header_line")
    with ZipFile(path) as archive:
        check_limit(source, "bytes", sum(member.file_size for member in archive.infolist()))
    # openpyxl warns about styles and extensions, which hold no values.
    with (
        warnings.catch_warnings(action="ignore"),
        closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as workbook,
    ):
        sheet = _choose_sheet(source, workbook.worksheets, options.get("sheet"))
        rows, width = [], 0
        for row in sheet.iter_rows(values_only=True):
            rows.append(row)
            width = max(width, len(row))
            check_shape(source, len(rows), width)
    head = [
        Row(line, ["" if cell is None else str(cell) for cell in row])
        for line, row in enumerate(rows[: HEAD_ROWS + (header_line or 0)], 1)
    ]
    header = checked_header(source, head, header_line)
    rows = [(*row, *[None] * (width - len(row))) for row in rows]
    cells = pd.DataFrame(rows, range(1, len(rows) + 1), dtype=object).iloc[header.line :]
    names = [name.strip() for name in header.cells + [""] * width][:width]
    return Table(cells.set_axis(names, axis=1), source, "xlsx", sheet=sheet.title, header_line=header.line)


def _choose_sheet(source: str, sheets: list[Any], wanted: str | None) -> Any:
    for sheet in sheets:
        sheet.reset_dimensions()  # Some programs record a wrong size.
        if wanted is not None and fold(sheet.title) == fold(wanted):
            return sheet
    if wanted is not None:
        titles = [sheet.title for sheet in sheets]
        raise BadInput(f"{source}: sheet: there is no sheet {wanted!r}. {suggest(wanted, titles)}")
    tables = [sheet for sheet in sheets if sheet.sheet_state == "visible" and _holds_a_table(sheet)]
    if len(tables) > 1:
        titles = [sheet.title for sheet in tables]
        raise BadInput(f"{source}: several sheets hold a table. Set `sheet` to one of {', '.join(titles)}.")
    return (tables or sheets)[0]


def _holds_a_table(sheet: Any) -> bool:
    rows = sheet.iter_rows(max_row=HEAD_ROWS, values_only=True)
    return sum(len(row) - row.count(None) > 1 for row in rows) > 1
