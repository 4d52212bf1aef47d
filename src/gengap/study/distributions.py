"""The distributions that a study file can name, such as `normal(0, sigma)`."""

import ast
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from gengap.arrays import Floats
from gengap.errors import BadInput, suggest
from gengap.study.formula import Formula, called_name, parse


@dataclass(frozen=True)
class Family:
    signature: str
    requirement: str
    is_valid: Callable[[Floats, Floats], Any]
    quantile: Callable[[Floats, Floats, Floats], Any]
    moments: Callable[[Floats, Floats], tuple[Any, Any]]  # mean and variance


def _normal_quantile(u: Floats, mean: Floats, sd: Floats) -> Any:
    from scipy.special import ndtri

    return mean + sd * ndtri(u)


def _student_quantile(u: Floats, df: Floats, scale: Floats) -> Any:
    from scipy.special import stdtrit

    return scale * stdtrit(df, u)


_UNIFORM = Family(
    "uniform(a, b)",
    "a ≤ b",
    lambda a, b: a <= b,
    lambda u, a, b: a + (b - a) * u,
    lambda a, b: ((a + b) / 2, (b - a) ** 2 / 12),
)

FAMILIES = {
    "uniform": _UNIFORM,
    "normal": Family(
        "normal(mean, sd)", "sd ≥ 0", lambda _, sd: sd >= 0, _normal_quantile, lambda mean, sd: (mean, sd**2)
    ),
    "laplace": Family(
        "laplace(mean, scale)",
        "scale ≥ 0",
        lambda _, scale: scale >= 0,
        lambda u, mean, scale: mean - scale * np.sign(u - 0.5) * np.log1p(-2 * np.abs(u - 0.5)),
        lambda mean, scale: (mean, 2 * scale**2),
    ),
    "student_t": Family(
        "student_t(df, scale)",
        "df > 2, for a finite variance, and scale ≥ 0",
        lambda df, scale: (df > 2) & (scale >= 0),
        _student_quantile,
        lambda df, scale: (0 * scale, scale**2 * df / (df - 2)),
    ),
    "integers": Family(
        "integers(a, b)",
        "whole numbers with a ≤ b",
        lambda a, b: (a <= b) & (a % 1 == 0) & (b % 1 == 0),
        lambda u, a, b: a + np.floor((b - a + 1) * u),
        lambda a, b: ((a + b) / 2, ((b - a + 1) ** 2 - 1) / 12),
    ),
    "grid": Family("grid(a, b)", "a < b", lambda a, b: a < b, _UNIFORM.quantile, _UNIFORM.moments),
}


class Distribution:
    """A family with a formula for each of its two arguments."""

    def __init__(self, text: str) -> None:
        self.text = text
        call = parse(text)
        if not isinstance(call, ast.Call):
            raise BadInput("Not a distribution. Write it like normal(0, 1) or uniform(-1, 1).")
        self.name = called_name(call)
        if self.name not in FAMILIES:
            raise BadInput(f"{self.name} is not a distribution. {suggest(self.name, FAMILIES)}")
        self.family = FAMILIES[self.name]
        if len(call.args) != 2 or call.keywords:
            raise BadInput(f"It takes two arguments, without names. Write {self.family.signature}.")
        self._formulas = [Formula(argument) for argument in call.args]
        self.names = self._formulas[0].names | self._formulas[1].names
        # The standard draws that it transforms: a normal's own are faster than its quantiles.
        self.draws: Literal["random", "standard_normal"] = (
            "standard_normal" if self.name == "normal" else "random"
        )

    def mean(self, values: Mapping[str, Any]) -> Floats:
        return np.asarray(self.family.moments(*(formula(**values) for formula in self._formulas))[0])

    def arguments(self, values: Mapping[str, Any]) -> tuple[Floats, Floats]:
        first, second = (formula(**values) for formula in self._formulas)
        if not np.all(np.isfinite(first) & np.isfinite(second) & self.family.is_valid(first, second)):
            raise BadInput(f"{self.family.signature} needs finite arguments and {self.family.requirement}.")
        return first, second
