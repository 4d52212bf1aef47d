"""Looking inside estimators: their nested parts, their pipeline steps, and whether two are alike."""

from collections.abc import Collection, Hashable, Iterator
from typing import Any, cast

import numpy as np
from sklearn.pipeline import Pipeline

from gengap.arrays import Estimator


def parts(value: object, path: str = "") -> Iterator[tuple[str, Any]]:
    """Yield the value and everything nested in its parameters, each with a path that says where."""
    yield path, value
    for name, child in (_children(value) or {}).items():
        yield from parts(child, f"{path}/{name}")


def parameter_key(value: object, ignore: Collection[str] = ()) -> Hashable:
    """Return a key that is equal for estimators that are alike in all but the parameters to `ignore`."""
    if (children := _children(value)) is not None:
        kept = ((name, parameter_key(child)) for name, child in children.items() if name not in ignore)
        return cast(Hashable, type(value)), tuple(kept)
    if isinstance(value, np.ndarray):
        return value.dtype.str, parameter_key(value.tolist())
    return type(value), value if isinstance(value, Hashable) else id(value)


def split(estimator: Estimator) -> tuple[list[Estimator], Estimator]:
    """Return a pipeline's transformers and its last step. Anything else is a last step on its own."""
    if type(estimator) is not Pipeline or not is_valid(estimator):
        return [], estimator
    *steps, last = (step for _, step in estimator.steps)
    inner, last = split(last)
    return [step for step in steps if step not in (None, "passthrough")] + inner, last


def without_empty_pipeline(estimator: Estimator) -> Estimator:
    """Return the last step of a pipeline that transforms nothing, so that engines know it."""
    transformers, last = split(estimator)
    return estimator if transformers else last


def is_valid(estimator: Estimator) -> bool:
    """Return whether a scikit-learn estimator accepts the values of its own parameters."""
    try:
        estimator._validate_params()
        if isinstance(estimator, Pipeline):
            estimator._validate_steps()
    except (TypeError, ValueError):
        return False
    return True


def is_estimator(value: object) -> bool:
    """Return whether this is an instance that has scikit-learn's `get_params`."""
    return hasattr(value, "get_params") and not isinstance(value, type)


def _children(value: Any) -> dict[Any, Any] | None:
    if is_estimator(value):
        return dict(value.get_params(deep=False))
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    return value if isinstance(value, dict) else None
