"""Which columns are no use as inputs."""

import re

import pandas as pd

from gengap.tables.columns import kind_of
from gengap.tables.table import fold

_COUNTED = "row|sample|serial|record|case|obs|observation|subject|patient|customer|order|account|invoice"
_IDENTIFIER = re.compile(rf"(.* )?(id|uuid|guid|identifier)|id .*|({_COUNTED}) ?(id|number|num|no|nr)")
# These may also name a measurement, so their values must single out the rows as well.
_COUNTER = re.compile(r"unnamed( \d+)*|index|idx|level 0|rows?|rownames?|obs|key|number|no|nr|")
_REMARKS = re.compile(r"(.* )?(comments?|notes?|remarks?)")
_MANY_LEVELS = 20


def why_useless(column: pd.Series) -> str:
    """Return why a typed column should not be an input, or an empty string if it should be one."""
    values = column.dropna()
    if values.empty:
        return "empty"
    # One word among blanks is how people tick a box, so there the gaps carry the information.
    if (values == values.iloc[0]).all() and (kind_of(column) != "text" or not column.hasnans):
        return "the same in every row"
    # PassengerId and passenger_id are both "passenger id".
    words = fold(re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", str(column.name)))
    if _is_identifier(words, values):
        return "a row number or identifier"
    if kind_of(column) == "text" and (mostly_distinct(values) or _is_remark(words, values)):
        return "names or free text"
    return ""


def mostly_distinct(values: pd.Series) -> bool:
    """Return whether text has so many different values that few of them recur."""
    distinct = values.nunique()
    return distinct == len(values) or distinct > max(_MANY_LEVELS, len(values) / 2)


def _is_identifier(words: str, values: pd.Series) -> bool:
    # Values alone never decide: years and doses can be distinct, increasing whole numbers too.
    named, counter = _IDENTIFIER.fullmatch(words), _COUNTER.fullmatch(words)
    if not (named or counter) or kind_of(values) == "date":
        return False
    if kind_of(values) == "number" and (values % 1 != 0).any():
        return False
    distinct = values.nunique()
    if words.startswith("unnamed") and kind_of(values) == "number":
        return distinct >= len(values) / 10  # Joined tables repeat their saved index.
    return distinct >= 0.9 * len(values) or bool(named and distinct > _MANY_LEVELS)


def _is_remark(words: str, values: pd.Series) -> bool:
    return bool(_REMARKS.fullmatch(words)) and any(" " in value for value in values.unique())
