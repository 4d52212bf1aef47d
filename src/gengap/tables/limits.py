"""How large a table may be."""

from gengap.errors import BadInput

LIMITS = {
    "rows": 20_000_000,
    "columns": 20_000,
    "cells": 200_000_000,
    "bytes": 4_000_000_000,
    "characters in a line": 10_000_000,
}


def check_limit(source: str, unit: str, count: int) -> None:
    if count > LIMITS[unit]:
        raise BadInput(
            f"{source}: has more than {LIMITS[unit]:,} {unit}, which is the limit. Use part of it."
        )


def check_shape(source: str, rows: int, columns: int) -> None:
    check_limit(source, "rows", rows)
    check_limit(source, "columns", columns)
    check_limit(source, "cells", rows * columns)
