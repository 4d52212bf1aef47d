"""Learners that train another learner on altered copies of the training set."""

from numbers import Integral, Real
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import is_classifier
from sklearn.utils._param_validation import Interval

from gengap.arrays import Array, Estimator, Floats
from gengap.errors import BadInput
from gengap.learners.checks import draw_seed
from gengap.learners.wrapper import Wrapper

_FINITE = Interval(Real, None, None, closed="neither")


class NoiseInjection(Wrapper):
    """Trains a learner on noisy copies of the training set, in place of the set itself.

    As the copies grow, least squares with input noise tends to ridge with alpha = n · input_sd², and
    output noise averages away. A penalty of the wrapped learner is weighed against all the copies.

    Parameters
    ----------
    estimator : regressor or classifier
    input_sd : float, default=0.0
        Standard deviation of the normal noise added to every input.
    output_sd : float, default=0.0
        The same for the output, which must then be a value.
    copies : int, default=10
    random_state : int, RandomState or None, default=None

    Examples
    --------
    >>> from sklearn.linear_model import LinearRegression
    >>> noisy = NoiseInjection(LinearRegression(), input_sd=1, copies=10_000, random_state=0)
    >>> noisy.fit([[-1], [1]], [-1, 1]).estimator_.coef_.round(1)
    array([0.5])
    """

    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {
        **Wrapper._parameter_constraints,
        "input_sd": [Interval(Real, 0, None, closed="left")],
        "output_sd": [Interval(Real, 0, None, closed="left")],
        "copies": [Interval(Integral, 1, None, closed="left")],
        "random_state": ["random_state"],
    }

    def __init__(
        self,
        estimator: Estimator,
        *,
        input_sd: float = 0.0,
        output_sd: float = 0.0,
        copies: int = 10,
        random_state: Any = None,
    ) -> None:
        self.estimator = estimator
        self.input_sd = input_sd
        self.output_sd = output_sd
        self.copies = copies
        self.random_state = random_state

    def _prepare(self, X: Floats, y: Array) -> tuple[Floats, Array]:
        if self.output_sd and is_classifier(self):
            raise BadInput(f"output_sd: {self.output_sd} cannot be added to classes. Leave it at 0.")
        generator = np.random.default_rng(draw_seed(self.random_state))
        X, y = np.tile(X, (self.copies, 1)), np.tile(y, self.copies)
        if self.input_sd:
            X = generator.normal(X, self.input_sd)
        if self.output_sd:
            y = generator.normal(y, self.output_sd)
        return X, y


class Augmentation(Wrapper):
    """Trains a learner on the training set and its images under a symmetry that you state.

    The symmetry is f(input_factor · x + input_shift) = output_factor · f(x) + output_shift.

    Parameters
    ----------
    estimator : regressor or classifier
    input_factor : float or list of float, default=1
        One number for all inputs, or one for each. −1 states that f is even.
    input_shift : float or list of float, default=0
        A period of f, when the factors are 1.
    output_factor : float, default=1
        −1, with an input_factor of −1, states that f is odd.
    output_shift : float, default=0
        1, with an output_factor of −1, swaps the classes 0 and 1.
    wrap : [low, high] or None, default=None
        Bring images back into this range of inputs, as if its ends were joined.
    copies : int, default=1
        How many times to apply the symmetry, each time to the last image. 0 adds nothing.

    Examples
    --------
    >>> from sklearn.neighbors import KNeighborsRegressor
    >>> odd = Augmentation(KNeighborsRegressor(1), input_factor=-1, output_factor=-1)
    >>> odd.fit([[1], [2]], [5, 7]).predict([[-2]])
    array([-7.])
    """

    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {
        **Wrapper._parameter_constraints,
        "input_factor": [_FINITE, "array-like"],
        "input_shift": [_FINITE, "array-like"],
        "output_factor": [_FINITE],
        "output_shift": [_FINITE],
        "wrap": ["array-like", None],
        "copies": [Interval(Integral, 0, None, closed="left")],
    }

    def __init__(
        self,
        estimator: Estimator,
        *,
        input_factor: ArrayLike = 1,
        input_shift: ArrayLike = 0,
        output_factor: float = 1,
        output_shift: float = 0,
        wrap: ArrayLike | None = None,
        copies: int = 1,
    ) -> None:
        self.estimator = estimator
        self.input_factor = input_factor
        self.input_shift = input_shift
        self.output_factor = output_factor
        self.output_shift = output_shift
        self.wrap = wrap
        self.copies = copies

    def _prepare(self, X: Floats, y: Array) -> tuple[Floats, Array]:
        for name in ("input_factor", "input_shift"):
            if np.shape(value := getattr(self, name)) not in ((), X.shape[1:]):
                raise BadInput(f"{name}: {value} does not fit the inputs. Give one number, or {X.shape[1]}.")
        inputs, outputs = [X], [y]
        for _ in range(self.copies):
            inputs.append(self._input_image(inputs[-1]))
            outputs.append(self._output_image(outputs[-1]))
        return np.concatenate(inputs), np.concatenate(outputs)

    def _input_image(self, X: Floats) -> Floats:
        image: Floats = X * np.asarray(self.input_factor, float) + np.asarray(self.input_shift, float)
        if self.wrap is None:
            return image
        ends = np.asarray(self.wrap, float)
        if ends.shape != (2,) or not ends[0] < ends[1]:
            raise BadInput(f"wrap: {self.wrap} is not a range. Give [low, high].")
        return np.asarray(ends[0] + (image - ends[0]) % (ends[1] - ends[0]))

    def _output_image(self, y: Array) -> Array:
        if self.output_factor == 1 and self.output_shift == 0:
            return y
        if y.dtype.kind not in "iuf":
            raise BadInput("output_factor and output_shift cannot change named classes. Leave them out.")
        return np.asarray(self.output_factor * y.astype(np.result_type(y, int)) + self.output_shift)
