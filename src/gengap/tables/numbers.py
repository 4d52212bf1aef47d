"""Numbers as people write them: either decimal mark, grouped thousands, a currency or percent sign."""

import re
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from gengap.arrays import Flags
from gengap.errors import BadInput
from gengap.tables.table import Table

_SPACES = " \u00a0\u202f\u2009"
_CURRENCIES = "$€£¥₹"
_OTHER_MARK = {".": ",", ",": "."}


def _pattern(decimal: str) -> str:
    grouping = f"[{_OTHER_MARK[decimal]}'’{_SPACES}]"
    whole = rf"(\d+|[1-9]\d{{0,2}}({grouping}\d{{3}})+|[1-9]\d?({grouping}\d\d)+{grouping}\d{{3}})"
    digits = rf"({whole}([{decimal}]\d*)?|[{decimal}]\d+)([eE][-+−]?\d+)?"
    sign, currency = "[-+−–]", f"[{_CURRENCIES}][{_SPACES}]?"
    before = f"({sign}?({currency})?|{currency}{sign})"
    after = f"([{_SPACES}]?[%{_CURRENCIES}])?"
    return rf"^({before}{digits}{after}|\(({currency})?{digits}{after}\)|{sign}?(?i:inf|infinity))$"


_PATTERNS = {decimal: _pattern(decimal) for decimal in _OTHER_MARK}
_ANY_NUMBER = re.compile("|".join(_PATTERNS.values()))


def is_number(cell: str) -> bool:
    return _ANY_NUMBER.match(cell.strip()) is not None


def matches(cells: pa.Array, pattern: str) -> Flags:
    return np.asarray(pc.match_substring_regex(cells, pattern).fill_null(False))


def number_like(cells: pa.Array) -> Flags:
    """Return which cells are numbers under either decimal mark."""
    return matches(cells, _ANY_NUMBER.pattern)


def is_evident_decimal(cell: str, mark: str) -> bool:
    """Return whether the cell is a number with this decimal mark and could not be one with the other."""
    return bool(re.match(_PATTERNS[mark], cell)) and not re.match(_PATTERNS[_OTHER_MARK[mark]], cell)


@dataclass(frozen=True)
class NumberStyle:
    """What is known of a table's decimal mark."""

    table: Table
    decimal: str | None
    stated: bool
    trusts_points: bool  # whether 1.234 is a fraction

    @classmethod
    def of(cls, table: Table, sample: pa.Array, stated: str | None) -> "NumberStyle":
        """Take the stated mark, or else the one that nearly all the telling cells of the sample use."""
        if stated not in {None, *_OTHER_MARK}:
            raise BadInput(f"{table.source}: decimal: {stated!r} is no decimal mark. Use '.' or ','.")
        with_point, with_comma = (matches(sample, _PATTERNS[mark]) for mark in ".,")
        decimal = stated or _evident_mark(with_point, with_comma)
        # Semicolons come from countries where 1.234 is a whole number.
        is_continental = table.separator == ";" or (with_comma & ~with_point).any()
        return cls(table, decimal, stated is not None, decimal == "." if decimal else not is_continental)

    def read_plain(self, cells: pa.Array) -> pa.Array | None:
        """Return the numbers if no cell needs interpreting. Most columns end here, at Arrow's speed."""
        if not number_like(cells[:100].drop_null()).all():
            return None
        for kind in [pa.int64(), pa.float64()] if self.trusts_points else [pa.int64()]:
            with suppress(pa.ArrowInvalid):
                cells[:100].cast(kind)  # A cast that fails is slow, so let it fail early.
                return cells.cast(kind)
        return None

    def read(self, cells: pa.Array, column: pd.Series) -> pa.Array:
        """Return the numbers in `cells`, the cleaned text of `column`, or stop at the first that is none."""
        fits = {mark: matches(cells, pattern) for mark, pattern in _PATTERNS.items()}
        decimal = self._mark_for(cells, column, fits)
        percent = matches(cells, "%")
        present = np.asarray(cells.is_valid())
        usual = percent == (2 * percent.sum() > present.sum())
        if (bad := present & ~(fits[decimal] & usual)).any():
            raise self.table.bad_cell(
                column,
                int(bad.argmax()),
                f"does not fit a column of plain numbers ({bad.sum():,} of {present.sum():,} cells do not). "
                "Correct or empty the cell, or list the column under `categorical` if it holds labels.",
            )
        ornaments = f"[{_OTHER_MARK[decimal]}'’{_SPACES}{_CURRENCIES})]"
        for old, new in [(ornaments, ""), ("[−–(]", "-"), (",", "."), ("%", "e-2")]:
            cells = pc.replace_substring_regex(cells, old, new)
        try:
            return cells.cast(pa.float64())
        except pa.ArrowInvalid:
            problem = "is a percentage in a column that also has exponents. Save plain numbers."
            raise self.table.bad_cell(column, int(percent.argmax()), problem) from None

    def _mark_for(self, cells: pa.Array, column: pd.Series, fits: dict[str, Flags]) -> str:
        doubtful = fits["."] & fits[","] & matches(cells, "[.,]")
        own = _evident_mark(fits["."], fits[","])
        if self.decimal and (self.stated or doubtful.any()):
            return self.decimal
        if own or not doubtful.any():
            return own or self.decimal or "."
        if self.trusts_points and not (doubtful & matches(cells, ",")).any():
            return "."
        problem = "could have a decimal mark or a thousands separator. Set `decimal` to '.' or ','."
        raise self.table.bad_cell(column, int(doubtful.argmax()), problem)


def _evident_mark(with_point: Flags, with_comma: Flags) -> str | None:
    points, commas = (with_point & ~with_comma).sum(), (with_comma & ~with_point).sum()
    return "." if points > 4 * commas else "," if commas > 4 * points else None
