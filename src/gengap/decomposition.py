"""One call from an estimator and its data to training error, new error, bias and variance."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, is_classifier, is_regressor

from gengap.api import run
from gengap.arrays import Estimator
from gengap.engines.answers import averages_members
from gengap.engines.nesting import split
from gengap.errors import BadInput
from gengap.result import Result
from gengap.sources.table import TableSource
from gengap.study.loading import blamed_on, load_study
from gengap.study.schema import LossName


def decompose(
    estimator: Estimator,
    X: Any,
    y: Any,
    *,
    n_train: int | Sequence[int] | None = None,
    loss: LossName | None = None,
    groups: Any = None,
    sweep: Mapping[str, Any] | None = None,
    replicates: int | None = None,
    seed: int = 0,
    preprocess: bool | None = None,
) -> Result:
    """Split an estimator's error on new data into variance and bias² + noise, each with a 95% interval.

    The rows are cut into a rotating test fold and disjoint training sets, so no fit sees a row twice.
    A forest, or a bagged or voting ensemble, also gets its members' error, variance and diversity.

    Parameters
    ----------
    estimator
        Anything with `fit` and `predict`. It is copied for every fit, and never fitted itself.
    X : array or DataFrame of shape (rows, inputs)
        A pipeline that names columns gets the DataFrame as it is.
    y : array or Series of shape (rows,)
        Numbers or class labels, matched with X by position.
    n_train
        Training sizes. By default the largest that can be decomposed, which is 40% of the rows.
    loss
        By default "squared" for regression and "zero_one" for classes.
    groups : array or Series of shape (rows,), or the name of a column of X
        Rows of one group stay on one side of every split.
    sweep
        Parameters of the estimator, each with its values.
    replicates
        How often the rows are reshuffled. By default three times.
    seed
        Decides the splits and every `random_state`.
    preprocess
        Whether to impute, scale and encode within each training set. By default, unless X is a numeric array.

    Examples
    --------
    >>> import gengap
    >>> from sklearn.datasets import make_friedman1
    >>> from sklearn.neighbors import KNeighborsRegressor
    >>> X, y = make_friedman1(500, noise=1, random_state=0)
    >>> summary = gengap.decompose(KNeighborsRegressor(), X, y, sweep={"n_neighbors": [1, 10]}).summary
    >>> summary["n_train"].tolist(), summary["variance"].is_monotonic_decreasing
    ([200, 200], True)
    """
    data = _data(X, y, groups)
    if preprocess is not None:
        data["preprocess"] = preprocess
    if loss is None:
        data["task"] = _task_of_plain_object(estimator, data["table"][data["target"]])
    _, model = split(estimator)
    name = type(model).__name__
    learner = {"estimator": estimator, "sweep": dict(sweep or {})}
    study: dict[str, Any] = {"name": "decomposition", "data": data, "learners": {name: learner}}
    study |= {"loss": loss, "seed": seed}
    if averages_members(model) and loss in (None, "squared", "zero_one"):
        study["probes"] = ["members"]
    if n_train is None:
        with blamed_on(unsized := load_study(study)):
            n_train = TableSource(unsized).folds.largest_decomposed_size
    return run(study | {"n_train": n_train, "replicates": replicates})


def _data(X: Any, y: Any, groups: Any) -> dict[str, Any]:
    """Return a study's `data` section."""
    is_array = not isinstance(X, pd.DataFrame)
    table = _frame_of_array(X) if is_array else X
    table = table.rename(columns=str).reset_index(drop=True)
    data: dict[str, Any] = {"table": table}
    if is_array:
        is_numeric = all(dtype.kind in "biuf" for dtype in table.dtypes)
        data |= {"features": list(table.columns), "preprocess": not is_numeric}
    data["target"] = _add_column(table, "y", y)
    if groups is not None:
        data["group"] = groups if isinstance(groups, str) else _add_column(table, "groups", groups)
        # What was not in X must not reach a pipeline that passes its remaining columns through.
        data["drop"] = [] if isinstance(groups, str) else [data["group"]]
    return data


def _frame_of_array(X: Any) -> pd.DataFrame:
    if issparse(X):
        raise BadInput("decompose: X: It is a sparse matrix. Pass X.toarray().")
    if (values := np.asarray(X)).ndim not in (1, 2):
        raise BadInput(f"decompose: X: It has shape {values.shape}. Pass one of shape (rows, inputs).")
    return pd.DataFrame(values).rename(columns=lambda position: f"x{position + 1}").infer_objects()


def _add_column(table: pd.DataFrame, argument: str, values: Any) -> str:
    """Add the values to the table under a name that it does not use yet, and return that name."""
    if np.shape(values) not in [(len(table),), (len(table), 1)]:
        raise BadInput(
            f"decompose: {argument}: It has shape {np.shape(values)}, and X has {len(table)} rows. "
            "Pass one value for each row."
        )
    column = pd.DataFrame(values).iloc[:, 0].reset_index(drop=True)
    is_named = isinstance(column.name, str) and column.name.strip()
    name = str(column.name) if is_named else argument
    if argument == "y" and is_named and name in table and table[name].equals(column):
        raise BadInput(f"decompose: X: It holds the target, {name}. Pass X.drop(columns={name!r}).")
    while name in table:
        name += "_"
    table[name] = column
    return name


def _task_of_plain_object(estimator: Estimator, y: pd.Series) -> str | None:
    """Whole numbers are classes only to a model of probabilities, so that a prediction of 0.5 stays 0.5."""
    declared = isinstance(estimator, BaseEstimator) and (is_classifier(estimator) or is_regressor(estimator))
    if declared or y.dtype.kind not in "biuf":
        return None
    return "classification" if hasattr(estimator, "predict_proba") else "regression"
