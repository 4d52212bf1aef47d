"""Reading CSV and its cousins into cells."""

import csv
import gzip
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, cast

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from gengap.errors import BadInput
from gengap.tables.columns import MISSING_AMONG_NUMBERS
from gengap.tables.layout import HEAD_ROWS, Row, checked_header, find_header
from gengap.tables.limits import LIMITS, check_limit, check_shape
from gengap.tables.numbers import is_evident_decimal, is_number
from gengap.tables.table import ReadOptions, Table, one_line

WHITESPACE = " "
_SEPARATORS = ["\t", ";", "|", ",", WHITESPACE]
_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "whitespace": WHITESPACE}
_PLAIN_DECIMAL = re.compile(r"(-?\d*\.?\d*([eE][-+]?\d+)?)|NA")
_MISSING_SPELLINGS = [*MISSING_AMONG_NUMBERS, *map(str.upper, MISSING_AMONG_NUMBERS)]
_BATCH_CELLS = 200_000


def read_delimited(path: Path, options: ReadOptions) -> Table:
    source, encoding, header_line = str(path), options.get("encoding"), options.get("header_line")
    line_count = _count_lines(path)
    first_lines = list(islice(_lines(path, encoding), HEAD_ROWS + max(header_line or 0, 0)))
    separator = options.get("separator")
    if first_lines and (hint := re.fullmatch(r'"?sep=(.)"?[,;\s]*', first_lines[0], re.IGNORECASE)):
        separator, first_lines[0] = separator or hint[1], "\n"
    separator = _SEPARATOR_NAMES.get(separator, separator) if separator else _best(first_lines, header_line)
    if len(separator) != 1 or separator in '"\r\n':
        raise BadInput(
            f"{source}: separator: {separator!r} is not one. Use one character, tab or whitespace."
        )
    head = _head(first_lines, separator)
    header = checked_header(source, head, header_line)
    check_shape(source, line_count - header.line, len(header.cells))
    cells = None
    if line_count > HEAD_ROWS and separator != WHITESPACE and separator.isascii():
        body = [row for row in head if row.line > header.line]
        decimals = set() if options.get("decimal") == "," else _decimal_columns(body[:30])
        cells = _read_regular(path, encoding, separator, header, decimals)
    if cells is None:
        cells = _read_any(path, encoding, separator, header)
    names = [name.strip() for name in header.cells]
    return Table(cells.set_axis(names, axis=1), source, "text", separator, header_line=header.line)


def _open(path: Path) -> IO[bytes]:
    return cast(IO[bytes], gzip.open(path)) if path.suffix.lower() == ".gz" else path.open("rb")


def _count_lines(path: Path) -> int:
    """Count lines before any is parsed, so that too large a file is refused quickly."""
    check_limit(str(path), "bytes", path.stat().st_size)
    lines = 0
    with _open(path) as file:
        while block := file.read(1 << 20):
            lines += block.count(b"\n") or block.count(b"\r")
            check_limit(str(path), "bytes", file.tell())
            check_limit(str(path), "rows", lines - HEAD_ROWS)
    return lines


def _lines(path: Path, encoding: str | None) -> Iterator[str]:
    remedy = "Save the table as CSV UTF-8, or set `encoding` (such as cp1252 or utf-16)."
    try:
        with _open(path) as raw, io.TextIOWrapper(raw, encoding or "utf-8-sig") as file:
            for line in iter(partial(file.readline, LIMITS["characters in a line"] + 1), ""):
                check_limit(str(path), "characters in a line", len(line))
                if "\0" in line:
                    raise BadInput(f"{path}: holds zero bytes, so it is not plain text. {remedy}")
                yield line.removeprefix("\ufeff")
    except UnicodeError:
        raise BadInput(f"{path}: is not {encoding or 'UTF-8'} text. {remedy}") from None
    except LookupError:
        raise BadInput(f"{path}: encoding: {encoding!r} is unknown. Use one such as cp1252.") from None


def _rows(lines: Iterable[str], separator: str, *, strict: bool) -> Iterator[Row]:
    if separator == WHITESPACE:
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    elif strict:
        after_quote = re.compile(f'" +(?={re.escape(separator)}|$)')
        lines = (after_quote.sub('"', line) if '" ' in line else line for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    start = 1
    for cells in reader:
        yield Row(start, cells)
        start = reader.line_num + 1


def _head(lines: Sequence[str], separator: str) -> list[Row]:
    rows: list[Row] = []
    # The wrong separator can make one cell too long for the csv module.
    with suppress(csv.Error):
        rows.extend(_rows(lines, separator, strict=False))
    return rows


def _best(lines: Sequence[str], header_line: int | None) -> str:
    """Return the separator that gives rows as wide as their header; among such, the most numbers."""

    def merit(separator: str) -> tuple[bool, bool, int, int]:
        head = _head(lines, separator)
        header = find_header(head, header_line)
        if header is None or header.reach < 2:
            return False, False, 0, 0
        body = [row for row in head if row.line > header.line and row.reach][:20]
        fitting = [row for row in body if len(row.cells) >= header.reach and row.reach <= len(header.cells)]
        return True, 2 * len(fitting) >= len(body), sum(len(row.numbers) for row in fitting), -header.line

    best = max(_SEPARATORS, key=merit)
    return best if merit(best)[0] else ","


def _decimal_columns(rows: Sequence[Row]) -> set[int]:
    """Return the columns that can only be floats. As text they would take up to three times the memory."""
    columns = zip(*(row.cells for row in rows if row.cells), strict=False)
    return {
        position
        for position, cells in enumerate(columns)
        if all(map(_PLAIN_DECIMAL.fullmatch, cells)) and any(is_evident_decimal(cell, ".") for cell in cells)
    }


def _read_regular(
    path: Path, encoding: str | None, separator: str, header: Row, decimals: set[int]
) -> pd.DataFrame | None:
    """Read with Arrow, which is several times faster. Return None unless every line is one whole row."""
    names = [str(position) for position in range(len(header.cells))]
    types = {name: pa.float64() if int(name) in decimals else pa.large_string() for name in names}
    try:
        with _open(path) as file:
            table = pyarrow.csv.read_csv(
                file,
                pyarrow.csv.ReadOptions(
                    use_threads=False, skip_rows=header.line, column_names=names, encoding=encoding or "utf8"
                ),
                pyarrow.csv.ParseOptions(
                    delimiter=separator, newlines_in_values=True, ignore_empty_lines=False
                ),
                pyarrow.csv.ConvertOptions(column_types=types, null_values=_MISSING_SPELLINGS),
            )
    except (pa.ArrowInvalid, UnicodeError):
        return None
    texts = (table[name] for name in names if int(name) not in decimals)
    if any(pc.any(pc.match_substring_regex(text, r'["\r\n\x00]')).as_py() for text in texts):
        return None
    return _to_frame(table, pd.RangeIndex(header.line + 1, header.line + 1 + len(table)))


def _read_any(path: Path, encoding: str | None, separator: str, header: Row) -> pd.DataFrame:
    """Read with the csv module, which knows the line of each row however irregular the file is."""
    width = len(header.cells)
    schema = pa.schema([(str(position), pa.large_string()) for position in range(width)])
    batches: list[pa.RecordBatch] = []
    lines: list[int] = []
    rows = _body(path, encoding, separator, header)
    while batch := list(islice(rows, 1 + _BATCH_CELLS // width)):
        lines += [row.line for row in batch]
        batches.append(pa.record_batch(list(zip(*(row.cells for row in batch), strict=True)), schema=schema))
    return _to_frame(pa.Table.from_batches(batches, schema), pd.Index(lines, dtype=int))


def _to_frame(table: pa.Table, lines: pd.Index) -> pd.DataFrame:
    text_type = {pa.large_string(): pd.StringDtype("pyarrow")}
    frame: pd.DataFrame = table.to_pandas(types_mapper=text_type.get, split_blocks=True, self_destruct=True)
    frame.index = lines
    pa.default_memory_pool().release_unused()
    return frame


def _body(path: Path, encoding: str | None, separator: str, header: Row) -> Iterator[Row]:
    """Yield the rows below the header, all of its width."""
    width, last = len(header.cells), Row(header.line - 1, [])
    lines = (line if at >= header.line else "\n" for at, line in enumerate(_lines(path, encoding), 1))
    try:
        for last in _rows(lines, separator, strict=True):
            if last.line > header.line:
                yield last if len(last.cells) == width else _fitted(path, last, header)
    except csv.Error:
        line = last.line + 1 + sum(cell.count("\n") for cell in last.cells)
        text = next(islice(_lines(path, encoding), line - 1, None))
        position = next((at for at, cell in enumerate(text.split(separator)) if cell.count('"') % 2), 0)
        raise BadInput(
            f"{path}: line {line}, column {one_line(header.cells[min(position, width - 1)])}: a quote does "
            f"not close at the end of its cell, or the cell is longer than {csv.field_size_limit():,} "
            "characters. Correct the cell."
        ) from None


def _fitted(path: Path, row: Row, header: Row) -> Row:
    """Even out trailing separators, empty lines and notes. Any other difference may have shifted values."""
    width = len(header.cells)
    if not row.reach or row.cells[0].startswith("#") or (row.reach == 1 and not is_number(row.cells[0])):
        return Row(row.line, [" ".join(row.cells), *[""] * (width - 1)])
    if row.reach > width:
        problem = f"'{one_line(row.cells[row.reach - 1])}' lies beyond the last column, "
        problem += (
            f"{one_line(header.cells[header.reach - 1])}. Put quotes around cells that hold the separator"
        )
    elif len(row.cells) < header.reach:
        problem = (
            f"the row ends before column {one_line(header.cells[len(row.cells)])}. Complete or remove it"
        )
    else:
        return Row(row.line, (row.cells + [""] * width)[:width])
    raise BadInput(f"{path}: line {row.line}: {problem}, or set `separator` or `header_line`.")
