"""Opening a user's table, whatever its format."""

import zlib
from pathlib import Path
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

import pandas as pd
import pyarrow as pa

from gengap.errors import BadInput, describe, suggest
from gengap.tables.account import DroppedRows
from gengap.tables.delimited import read_delimited
from gengap.tables.limits import check_limit, check_shape
from gengap.tables.table import ReadOptions, Table
from gengap.tables.tidying import tidy

_UNREAD = {".xls", ".xlsb", ".ods", ".numbers", ".json", ".jsonl", ".zip", ".bz2", ".xz", ".feather", ".pkl"}
_DAMAGE = (OSError, EOFError, KeyError, BadZipFile, ParseError, zlib.error, pa.ArrowException)


def open_table(table: Path | pd.DataFrame, options: ReadOptions) -> tuple[Table, list[DroppedRows]]:
    """Return the table's cells, not yet typed, and the rows that were set aside as no observations."""
    source = "the DataFrame" if isinstance(table, pd.DataFrame) else str(table)
    for key in options.keys() - ReadOptions.__optional_keys__:
        raise BadInput(f"{source}: {key}: no such option. {suggest(key, ReadOptions.__annotations__)}")
    if isinstance(table, pd.DataFrame):
        return tidy(_from_frame(table, source, "DataFrame"))
    path = Path(table)
    if not path.is_file():
        beside = [file.name for file in path.parent.glob("*") if file.is_file()]
        raise BadInput(f"{source}: there is no such file. {suggest(path.name, beside)}")
    try:
        found = _read(path, options)
    except _DAMAGE as error:
        raise BadInput(f"{source}: cannot be read ({describe(error)}). Save it again.") from error
    return tidy(found)


def _read(path: Path, options: ReadOptions) -> Table:
    suffix = path.suffix.lower()
    if suffix in _UNREAD:
        raise BadInput(f"{path}: {suffix} files are not read. Save the table as CSV, xlsx or Parquet.")
    if suffix in {".xlsx", ".xlsm"}:
        from gengap.tables.workbook import read_workbook

        return read_workbook(path, options)
    return _read_parquet(path) if suffix in {".parquet", ".pq"} else read_delimited(path, options)


def _read_parquet(path: Path) -> Table:
    from pyarrow.parquet import ParquetFile

    with path.open("rb") as raw, ParquetFile(raw) as file:
        sizes = file.metadata
        check_shape(str(path), sizes.num_rows, sizes.num_columns)
        unpacked = sum(sizes.row_group(group).total_byte_size for group in range(sizes.num_row_groups))
        check_limit(str(path), "bytes", unpacked)
        frame = file.read().to_pandas(split_blocks=True, self_destruct=True)
    # A named index, such as a date, is a column to anyone who opens the file without pandas.
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    return _from_frame(frame.reset_index(named) if named else frame, str(path), "Parquet")


def _from_frame(frame: pd.DataFrame, source: str, kind: str) -> Table:
    check_shape(source, *frame.shape)
    cells = frame.copy(deep=False)
    cells.index = pd.RangeIndex(1, len(frame) + 1)
    return Table(cells, source, kind)
