"""Deciding each claim from the tables."""

import ast
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from gengap.claims.estimate import Estimate, estimate
from gengap.errors import BadInput
from gengap.study.claims import Claim, Comparison, Verdict
from gengap.study.fields import Mistake
from gengap.study.schema import Study
from gengap.summary.results import Tables

CONFIDENCE = 0.999  # a ledger holds many claims
COLUMNS = [
    *("id", "study", "source", "statement", "verdict", "expected_verdict", "estimate", "se", "published"),
    *("check", "corrects"),
]
_WORST_FIRST: list[Verdict] = ["contradicted", "inconclusive", "supported"]


@dataclass(frozen=True)
class Outcome:
    """A verdict, with the measured side of the comparison at the cell that decided it."""

    verdict: Verdict
    estimate: float
    se: float


def check_claims(study: Study, tables: Tables) -> pd.DataFrame:
    rows = []
    for claim in study.claims:
        try:
            outcome = decide(claim, tables)
        except BadInput as error:
            raise Mistake(f"claims.{claim.id}.check", f"{claim.check[:80]}: {error}") from None
        rows.append(dict(claim) | vars(outcome) | {"study": study.name, "expected_verdict": claim.expected})
    return pd.DataFrame(rows, columns=COLUMNS)


def decide(claim: Claim, tables: Tables) -> Outcome:
    """A claim holds if every comparison holds at every cell, and falls if one falls anywhere."""
    outcomes = [_compare(comparison, claim, tables) for comparison in claim.comparisons]
    return min(outcomes, key=lambda outcome: _WORST_FIRST.index(outcome.verdict))


def _compare(comparison: Comparison, claim: Claim, tables: Tables) -> Outcome:
    left, operator, right = comparison
    larger, smaller = (right, left) if isinstance(operator, ast.Lt | ast.LtE) else (left, right)
    difference = estimate(ast.BinOp(larger, ast.Sub(), smaller), tables)
    # How far the estimate is on the right side of the line that the claim draws.
    room = (
        difference.value
        if not isinstance(operator, ast.Eq)
        else (claim.margin or 0) - np.abs(difference.value)
    )
    reach = 0 if claim.exact else stdtrit(difference.df, (1 + CONFIDENCE) / 2) * difference.se
    holds, falls = room - reach > 0, room + reach < 0
    on_the_line = (room == 0) & (reach == 0)
    if isinstance(operator, ast.Lt | ast.Gt):
        falls |= on_the_line
    else:
        holds |= on_the_line
    verdict: Verdict = "contradicted" if falls.any() else "supported" if holds.all() else "inconclusive"
    deciding = int(np.argmin(np.where(falls, room, np.inf) if falls.any() else room - reach))
    shown = _measured_side(left, right, tables)
    value, se = (float(column[deciding % len(column)]) for column in (shown.value, shown.se))
    return Outcome(verdict, value, np.nan if claim.exact else se)


def _measured_side(left: ast.expr, right: ast.expr, tables: Tables) -> Estimate:
    is_number = not any(isinstance(node, ast.Name) for node in ast.walk(left))
    return estimate(right if is_number else left, tables)
