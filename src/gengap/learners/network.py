"""A neural network small enough to train thousands of times."""

from dataclasses import fields
from numbers import Integral, Real
from typing import Any, ClassVar, Self

from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils._param_validation import Interval, StrOptions

from gengap.arrays import Floats
from gengap.errors import BadInput
from gengap.learners import backpropagation
from gengap.learners.backpropagation import Recipe
from gengap.learners.checks import checked_inputs, checked_training_set, draw_seed


class Network(RegressorMixin, BaseEstimator):
    """A network with one hidden layer, trained on squared error by full-batch Adam in single precision.

    It rescales nothing, so give it inputs and outputs of about unit size.

    Parameters
    ----------
    units : int, default=32
        Hidden units for each group of inputs.
    activation : {"tanh", "relu"}, default="tanh"
    epochs : int, default=1000
        Steps of Adam. A study trains once for a whole sweep of these.
    learning_rate : float, default=0.01
    init_scale : float, default=1.0
        Hidden weights and biases start uniform within ±init_scale / √(inputs of a unit). Steep
        units, from about 30, let a network with one input pass through noisy points.
    weight_decay : float, default=0.0
        Adds weight_decay · |weights|² to the mean squared error. Biases go free.
    dropout : float, default=0.0
        The chance that a hidden unit is silenced, drawn anew for each row and epoch. The others are
        scaled up, so that prediction uses every unit as it is.
    validation_share : float, default=0.0
        Early stopping: hold out this share of the rows, at least one, and keep the weights of the
        epoch that did best on them.
    groups : int, default=1
        Cut the inputs into this many equal runs of columns. Each feeds its own hidden units and
        the outputs are summed. One group is a fully connected network.
    sharing : {"free", "tied", "shared"}, default="free"
        "shared" applies one set of weights to every group: a convolution followed by a sum.
        "tied" gives each group its own, started equal and pulled together by `tying`.
    tying : float, default=0.01
        For tied weights, adds tying · |weights − their mean over groups|² to the mean squared error.
    random_state : int, RandomState or None, default=None
        Decides the initial weights, the rows held out and the dropout masks.

    Attributes
    ----------
    weights_ : ndarray of shape (groups, size)

    Examples
    --------
    >>> import numpy as np
    >>> X = np.linspace(-1, 1, 20)[:, None]
    >>> Network(random_state=0).fit(X, X[:, 0] ** 2).score(X, X[:, 0] ** 2) > 0.99
    True
    """

    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {
        "units": [Interval(Integral, 1, None, closed="left")],
        "activation": [StrOptions({"tanh", "relu"})],
        "epochs": [Interval(Integral, 0, None, closed="left")],
        "learning_rate": [Interval(Real, 0, None, closed="neither")],
        "init_scale": [Interval(Real, 0, None, closed="neither")],
        "weight_decay": [Interval(Real, 0, None, closed="left")],
        "dropout": [Interval(Real, 0, 1, closed="left")],
        "validation_share": [Interval(Real, 0, 1, closed="left")],
        "groups": [Interval(Integral, 1, None, closed="left")],
        "sharing": [StrOptions({"free", "tied", "shared"})],
        "tying": [Interval(Real, 0, None, closed="left")],
        "random_state": ["random_state"],
    }

    def __init__(
        self,
        units: int = 32,
        *,
        activation: str = "tanh",
        epochs: int = 1000,
        learning_rate: float = 0.01,
        init_scale: float = 1.0,
        weight_decay: float = 0.0,
        dropout: float = 0.0,
        validation_share: float = 0.0,
        groups: int = 1,
        sharing: str = "free",
        tying: float = 0.01,
        random_state: Any = None,
    ) -> None:
        self.units = units
        self.activation = activation
        self.epochs = epochs
        self.learning_rate = learning_rate
        self.init_scale = init_scale
        self.weight_decay = weight_decay
        self.dropout = dropout
        self.validation_share = validation_share
        self.groups = groups
        self.sharing = sharing
        self.tying = tying
        self.random_state = random_state

    def recipe(self) -> Recipe:
        """Return the parameters that decide the course of training."""
        return Recipe(**{field.name: getattr(self, field.name) for field in fields(Recipe)})

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train from fresh random weights."""
        X, y = checked_training_set(self, X, y)
        self.recipe_ = self.recipe()
        if objection := self.recipe_.objection(*X.shape):
            raise BadInput(objection)
        seeds = [draw_seed(self.random_state)]
        self.weights_ = backpropagation.train(self.recipe_, X[None], y[None], seeds, [self.epochs])[0, 0]
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """Return the network's output for each row."""
        X = checked_inputs(self, X)
        return backpropagation.predict(self.recipe_, self.weights_, X)
