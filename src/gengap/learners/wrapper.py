"""What the learners that wrap another learner have in common."""

from typing import Any, ClassVar, Self

from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, MetaEstimatorMixin, clone, is_classifier
from sklearn.metrics import accuracy_score, r2_score
from sklearn.utils import Tags, get_tags
from sklearn.utils._param_validation import HasMethods
from sklearn.utils.metaestimators import available_if

from gengap.arrays import Array, Estimator, Floats
from gengap.learners.checks import checked_inputs, checked_training_set


def has_probabilities(wrapper: "Wrapper") -> bool:
    return hasattr(wrapper.estimator, "predict_proba")


class Wrapper(MetaEstimatorMixin, BaseEstimator):
    """Fits a copy of `estimator` to the rows that `_prepare` gives. It is a classifier if that is one."""

    estimator: Estimator
    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {"estimator": [HasMethods(["fit", "predict"])]}

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit a fresh copy of the wrapped estimator."""
        X, y = checked_training_set(self, X, y)
        self.estimator_ = clone(self.estimator).fit(*self._prepare(X, y))
        return self

    def _prepare(self, X: Floats, y: Array) -> tuple[Floats, Array]:
        raise NotImplementedError

    def predict(self, X: ArrayLike) -> Array:
        """Return a value or a class for each row."""
        X = checked_inputs(self, X)
        predictions: Array = self.estimator_.predict(X)
        return predictions

    @available_if(has_probabilities)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return the probability of each class, of shape (rows, classes)."""
        X = checked_inputs(self, X)
        probabilities: Floats = self.estimator_.predict_proba(X)
        return probabilities

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """Return accuracy for classes and R² for values."""
        return float((accuracy_score if is_classifier(self) else r2_score)(y, self.predict(X)))

    @property
    def classes_(self) -> Array:
        classes: Array = self.estimator_.classes_
        return classes

    def __sklearn_tags__(self) -> Tags:
        tags, wrapped = super().__sklearn_tags__(), get_tags(self.estimator)
        tags.estimator_type = wrapped.estimator_type
        tags.classifier_tags, tags.regressor_tags = wrapped.classifier_tags, wrapped.regressor_tags
        tags.target_tags.required = True
        if tags.classifier_tags:
            tags.classifier_tags.multi_label = False
        return tags
