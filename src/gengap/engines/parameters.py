"""The test that keeps a fast engine from ignoring a parameter."""

from collections.abc import Collection
from functools import cache
from inspect import signature
from typing import Any

from gengap.arrays import Estimator


def is_plain(estimator: Estimator, kind: Any, honoured: Collection[str]) -> bool:
    """Return whether this is exactly a `kind`, with every parameter outside `honoured` at its default."""
    defaults = _defaults(kind)
    others = defaults.keys() - honoured
    return type(estimator) is kind and all(_same(getattr(estimator, name), defaults[name]) for name in others)


@cache
def _defaults(kind: Any) -> dict[str, Any]:
    return {name: parameter.default for name, parameter in signature(kind).parameters.items()}


def _same(given: object, default: object) -> bool:
    # scikit-learn reads 1 as a count and 1.0 as a share, so the type is part of the value.
    return type(given) is type(default) and given == default
