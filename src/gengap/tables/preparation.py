"""Putting in front of an estimator whatever it needs to learn from a table."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    OneHotEncoder,
    OrdinalEncoder,
    StandardScaler,
    TargetEncoder,
)

from gengap.arrays import Estimator
from gengap.tables.dataset import Dataset
from gengap.tables.encoder import TableEncoder, select_columns

_UNMOVED_BY_SCALE = ("sklearn.tree", "sklearn.ensemble", "sklearn.dummy", "xgboost", "lightgbm", "catboost")
# These take counts or other values that must not be negative.
_HARMED_BY_SCALE = ("sklearn.naive_bayes",)
_TRIAL_ROWS = 50
_AS_THEY_ARE = "It gets the inputs as they are."


class _Plan(NamedTuple):
    steps: list[Estimator]
    frame: pd.DataFrame | None  # None for the matrix of numbers
    sentence: str


def prepare(
    estimator: Estimator, dataset: Dataset, *, preprocess: bool
) -> tuple[Estimator, pd.DataFrame | None]:
    """Return the estimator behind its preprocessing, and the frame that it takes, or None for the matrix."""
    steps, frame, _ = _plan(estimator, dataset, preprocess)
    return make_pipeline(*steps, estimator) if steps else estimator, frame


def describe_preparation(estimator: Estimator, dataset: Dataset, *, preprocess: bool) -> str:
    """Return one sentence on what `prepare` does for this estimator."""
    return _plan(estimator, dataset, preprocess).sentence


def _plan(estimator: Estimator, dataset: Dataset, preprocess: bool) -> _Plan:
    parts = list(_parts(estimator))
    select = FunctionTransformer(select_columns, kw_args={"columns": dataset.inputs})
    is_array = not preprocess and dataset.matrix is not None and dataset.inputs == tuple(dataset.frame)
    if any(_names_columns(part, dataset) and not (is_array and _by_position(part)) for part in parts):
        return _Plan([], dataset.as_given, "It chooses its own columns, so it gets the table as it is.")
    if not preprocess and dataset.matrix is not None:
        return _Plan([], None, _AS_THEY_ARE)
    if not preprocess:
        return _Plan([select], dataset.as_given, _AS_THEY_ARE)
    if any(isinstance(part, OneHotEncoder | OrdinalEncoder | TargetEncoder) for part in parts):
        return _Plan(
            [select], dataset.as_given, "It does its own encoding, so it gets the input columns as they are."
        )
    # Whoever builds a pipeline has decided how to scale.
    scale = not any(isinstance(part, Pipeline) for part in parts) and any(map(_needs_scaling, parts))
    fill = not any("Imputer" in type(part).__name__ for part in parts)
    sentence = _sentence(dataset, fill=fill, scale=scale)
    if dataset.matrix is not None and not (fill and dataset.has_gaps):
        return _Plan([StandardScaler()] if scale else [], None, sentence)
    return _Plan([TableEncoder(dataset.inputs, fill=fill, scale=scale)], dataset.frame, sentence)


def _parameters(estimator: Estimator) -> list[object]:
    has_parameters = hasattr(estimator, "get_params")
    return list(
        (estimator.get_params(deep=False) if has_parameters else getattr(estimator, "__dict__", {})).values()
    )


def _parts(value: object) -> Iterator[Estimator]:
    """Yield every estimator in `value`: itself, its steps, its members and what it searches over."""
    if isinstance(value, dict):
        yield from _parts(list(value.values()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _parts(item)
    elif hasattr(value, "fit") and not isinstance(value, type):
        yield value
        if hasattr(value, "get_params"):
            yield from _parts(_parameters(value))


def _needs_scaling(part: Estimator) -> bool:
    # A search or an ensemble leaves the question to the models inside it.
    is_wrapper = any(True for _ in _parts(_parameters(part)))
    modules = [kind.__module__ for kind in type(part).__mro__]
    exempt = any(module.startswith(_UNMOVED_BY_SCALE + _HARMED_BY_SCALE) for module in modules)
    return not (is_wrapper or exempt)


def _names_columns(part: Estimator, dataset: Dataset) -> bool:
    if isinstance(part, ColumnTransformer):
        return True
    if isinstance(part, Pipeline):
        return _fails_without_names(part.steps[0][1], dataset)
    parameters = _parameters(part)
    # scikit-learn's other settings, such as "mean" or a grid over "alpha", match a column only by chance.
    if type(part).__module__.startswith("sklearn."):
        parameters = [getattr(part, name, None) for name in ("categorical_features", "monotonic_cst")]
    lists = [list(value) if isinstance(value, list | tuple | dict) else [value] for value in parameters]
    return any(
        names and all(isinstance(name, str) and name in dataset.frame for name in names) for names in lists
    )


def _by_position(part: Estimator) -> bool:
    if not isinstance(part, ColumnTransformer):
        return False
    chosen = (columns for _, _, columns in part.transformers)
    ends = ([one.start or 0, one.stop or 0] if isinstance(one, slice) else one for one in chosen)
    return all(np.asarray(positions).dtype.kind in "ib" for positions in ends)


def _fails_without_names(step: Estimator, dataset: Dataset) -> bool:
    """Try a user's own first step on an array, since nothing else shows whether its code names columns."""
    is_users = isinstance(step, FunctionTransformer) or not type(step).__module__.startswith(
        ("sklearn.", "gengap.")
    )
    if not is_users or not hasattr(step, "transform"):
        return False
    numbers = TableEncoder(dataset.inputs, scale=False).fit_transform(dataset.frame.iloc[:_TRIAL_ROWS])
    trial = clone(step, safe=False)
    try:
        trial.fit(numbers, dataset.y[:_TRIAL_ROWS])
        trial.transform(numbers)
    except Exception:  # A fault of any other kind shows again in the real fits, which report it.
        return True
    return False


def _sentence(dataset: Dataset, *, fill: bool, scale: bool) -> str:
    kinds = {use.kind for use in dataset.account.columns if use.role == "input"}
    actions = {
        "dates become days": "date" in kinds,
        "missing numbers become the median": fill and dataset.has_gaps,
        "numbers are standardised": scale and kinds != {"text"},
        "text is one-hot encoded": "text" in kinds,
    }
    done = [action for action, applies in actions.items() if applies]
    if not done:
        return _AS_THEY_ARE
    return f"Within each training set, {' and '.join(filter(None, [', '.join(done[:-1]), done[-1]]))}."
