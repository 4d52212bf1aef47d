"""What advice on a table cannot see."""

from collections.abc import Iterator

from gengap.study.data import TableData
from gengap.study.schema import Study
from gengap.summary.results import Tables

_NAMES_LISTED = 5


def limits_of(study: Study, tables: Tables) -> Iterator[str]:
    assert isinstance(study.data, TableData) and tables.account is not None
    account, summary = tables.account, tables.summary
    if account["rows_over_max"]:
        used, available = account["rows_used"], account["rows_used"] + account["rows_over_max"]
        yield (
            f"To bound the work, {used:,} of {available:,} rows were used, chosen at random. So more data "
            "can mean more of these rows: raise max_rows and n_train in the study."
        )
    yield (
        f"Nothing was measured beyond {summary['n_train'].max():,} training rows. The next doubling usually "
        "brings less than the last, and with far more rows a richer model may overtake a simple one."
    )
    yield (
        "Only the study's models were tried. One counts as richer if it fits its training rows more closely "
        "than the first learner does, and otherwise as simpler."
    )
    if study.data.group is None:
        yield "Rows are taken to be independent. If several come from one person, place or day, set group."
    yield "New rows are taken to be like these: drift over time is not measured."
    if rare := [count["label"] for count in account["classes"] if count["rare"]]:
        yield f"The error says little about classes with so few rows as {_some(rare)}."
    if failed := summary.loc[summary["failed"] > 0, "learner"].unique().tolist():
        yield f"Some fits of {_some(failed)} failed. Those cells were left out of the comparison."


def _some(names: list[str]) -> str:
    return ", ".join(names[:_NAMES_LISTED]) + (" and others" if len(names) > _NAMES_LISTED else "")
