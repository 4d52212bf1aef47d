"""The `claims` section: statements, each with a check on the study's tables."""

import ast
from typing import Literal, Self

from pydantic import Field, model_validator

from gengap.errors import BadInput
from gengap.study.fields import Mistake, Section
from gengap.study.formula import comparisons, parse

Verdict = Literal["supported", "contradicted", "inconclusive"]
Comparison = tuple[ast.expr, ast.cmpop, ast.expr]


class Claim(Section):
    id: str = Field(pattern=r"^\w[\w.-]*$")
    statement: str
    check: str
    """Comparisons of the tables' values, joined by `and`, such as `gap(degree=9) > gap(degree=1)`."""
    margin: float | None = Field(default=None, gt=0, allow_inf_nan=False)
    """How far apart the two sides of `==` may be."""
    source: str = ""
    """Who says so, as `lecture: place`."""
    expected: Verdict = "supported"
    published: str = ""
    corrects: str = ""
    """The id of the wrong statement of which this is the corrected form."""
    exact: bool = False
    """The statement is about the very rows of a given sample, so it has no sampling error."""

    @property
    def comparisons(self) -> list[Comparison]:
        tree = parse(self.check)
        parts = tree.values if isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.And) else [tree]
        links = [link for part in parts if isinstance(part, ast.Compare) for link in comparisons(part)]
        if not all(isinstance(part, ast.Compare) for part in parts) or not all(
            isinstance(operator, ast.Lt | ast.LtE | ast.Gt | ast.GtE | ast.Eq) for _, operator, _ in links
        ):
            raise BadInput("Compare with <, > or ==, and join comparisons with `and`.")
        return links

    @model_validator(mode="after")
    def _check_comparisons(self) -> Self:
        try:
            has_equality = any(isinstance(operator, ast.Eq) for _, operator, _ in self.comparisons)
        except BadInput as error:
            raise Mistake("check", f"{self.check[:80]}: {error}") from None
        if has_equality != (self.margin is not None):
            raise Mistake("margin", "A check with == needs a margin, and no other check takes one.")
        return self
