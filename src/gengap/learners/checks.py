"""scikit-learn's input checks, skipped for arrays that would plainly pass: they outweigh a small fit."""

from typing import Any, TypeGuard

import numpy as np
from numpy.typing import ArrayLike
from sklearn import get_config
from sklearn.base import is_classifier
from sklearn.utils.validation import check_is_fitted, validate_data

from gengap.arrays import Array, Estimator, Floats


def checked_training_set(estimator: Estimator, X: ArrayLike, y: ArrayLike) -> tuple[Floats, Array]:
    """Check the parameters and the data, and note the number and names of the inputs."""
    if not get_config()["skip_parameter_validation"]:
        estimator._validate_params()
    if _is_sound(X, 2) and _is_sound(y, 1) and len(X) == len(y) and not hasattr(estimator, "n_features_in_"):
        estimator.n_features_in_ = X.shape[1]
        return X, y
    numeric = not is_classifier(estimator)
    inputs, outputs = validate_data(estimator, X, y, dtype=np.float64, y_numeric=numeric)
    return inputs, outputs.astype(np.float64) if numeric else outputs


def checked_inputs(estimator: Estimator, X: ArrayLike) -> Floats:
    """Check that the estimator was fitted, and to inputs like these."""
    named = hasattr(estimator, "feature_names_in_")
    if not named and _is_sound(X, 2) and X.shape[1] == getattr(estimator, "n_features_in_", None):
        return X
    check_is_fitted(estimator)
    return np.asarray(validate_data(estimator, X, dtype=np.float64, reset=False))


def draw_seed(random_state: Any) -> int:
    """Return a seed for `default_rng`, which starts ten times as fast as a `RandomState`."""
    if isinstance(random_state, int | np.integer):
        return int(random_state)
    return int((random_state or np.random).randint(2**32, dtype=np.uint32))


def _is_sound(array: object, ndim: int) -> TypeGuard[Floats]:
    if type(array) is not np.ndarray or array.dtype != np.float64 or array.ndim != ndim:
        return False
    return array.size > 0 and bool(np.isfinite(array).all())
