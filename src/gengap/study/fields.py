"""The kinds of value that several parts of the study file share."""

import math
from collections.abc import Callable
from typing import Annotated, Any, Self

import numpy as np
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from gengap.errors import BadInput, suggest
from gengap.study import limits
from gengap.study.distributions import Distribution
from gengap.study.formula import Formula


class Mistake(BadInput):
    """A mistake under a key of the section that is being checked."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}")
        self.key = key
        self.problem = problem

    def __reduce__(self) -> tuple[type, tuple[str, str]]:
        return Mistake, (self.key, self.problem)


class Section(BaseModel):
    """A frozen mapping in the study file that takes no unknown key."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        coerce_numbers_to_str=True,
        use_attribute_docstrings=True,
        ser_json_inf_nan="constants",
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _offer_nearest_key(cls, given: Any) -> Any:
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in given if isinstance(given, dict) else ():
            if key not in known:
                raise Mistake(str(key), f"There is no such key. {suggest(key, known)}")
        return given


def _whole(value: Any) -> Any:
    if isinstance(value, bool):
        raise BadInput("Give a whole number.")
    return value


def _parsed_by(parser: Callable[[str], object]) -> AfterValidator:
    def check(text: str) -> str:
        parser(text)
        return text

    return AfterValidator(check)


Count = Annotated[int, Field(ge=1), BeforeValidator(_whole)]
Seed = Annotated[int, Field(ge=0, lt=2**63), BeforeValidator(_whole)]
FormulaText = Annotated[str, _parsed_by(Formula), Field(json_schema_extra={"type": ["string", "number"]})]
DistributionText = Annotated[str, _parsed_by(Distribution)]


class Steps(Section):
    """Values from one number to another, both included."""

    start: int | float = Field(alias="from")
    to: int | float
    step: int | float = Field(default=1, gt=0)
    """The distance between values."""
    log_count: int | None = Field(default=None, ge=2, le=limits.CELLS)
    """In place of `step`: this many values, evenly spaced in the logarithm."""

    @model_validator(mode="after")
    def _check_ends(self) -> Self:
        if not self.start <= self.to or (self.log_count and self.start <= 0):
            raise BadInput("`from` must not exceed `to`, and with `log_count` must be above 0.")
        if not self.log_count and not (self.to - self.start) / self.step < limits.CELLS:
            raise BadInput(f"A study may have {limits.CELLS:,} cells. Take larger steps.")
        return self

    def values(self) -> list[int | float]:
        if self.log_count:
            return [float(f"{value:.4g}") for value in np.geomspace(self.start, self.to, self.log_count)]
        count = math.floor((self.to - self.start) / self.step + 1e-9) + 1
        return [round(self.start + index * self.step, 12) for index in range(count)]


def _listed(given: Any) -> Any:
    if isinstance(given, dict):
        return Steps.model_validate(given).values()
    if isinstance(given, np.ndarray | range | tuple | list):
        return [value.item() if isinstance(value, np.generic) else value for value in given]
    return [given]


def _distinct(values: list[Any]) -> list[Any]:
    seen = set()
    for value in map(repr, values):
        if value in seen:
            raise BadInput(f"{value} is listed twice. Remove one.")
        seen.add(value)
    if not values:
        raise BadInput("The list is empty. Give at least one value.")
    return values


def _several(kind: Any) -> tuple[BeforeValidator, AfterValidator]:
    """Accept a list, one value or `Steps`, and keep a list."""
    return BeforeValidator(_listed, json_schema_input_type=list[kind] | Steps | kind), AfterValidator(
        _distinct
    )


Values = Annotated[list[Any], *_several(Any)]
Sizes = Annotated[list[Annotated[Count, Field(le=limits.ROWS)]], *_several(int)]
