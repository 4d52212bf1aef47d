"""Names for the kinds of array and object that pass between modules."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]

# Anything with `fit` and `predict`. scikit-learn has no static type for it.
Estimator: TypeAlias = Any
