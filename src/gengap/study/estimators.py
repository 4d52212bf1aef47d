"""Building the estimators that a study's learners describe."""

import copy
import inspect
from functools import cache
from pathlib import Path
from typing import Any

from gengap.arrays import Estimator
from gengap.errors import describe, suggest
from gengap.study.cells import settings_of
from gengap.study.fields import Mistake
from gengap.study.imports import import_named
from gengap.study.schema import Study


class EstimatorBuilder:
    """Builds a learner's estimator for any of its settings, naming the key of whatever is wrong."""

    def __init__(self, study: Study, name: str) -> None:
        self._learner = study.learners[name]
        self._key = f"learners.{name}"
        self._class = cache(lambda path, key, role: _import_class(path, study.folder, key, role))
        self.settings = settings_of(self._learner.sweep)

    def build(self, position: int) -> Estimator:
        params = {f"{self._key}.params.{name}": (name, value) for name, value in self._learner.params.items()}
        for name, value in self.settings[position].items():
            params[f"{self._key}.sweep.{name}"] = (name, value)
        return self._construct(self._learner.estimator, params, f"{self._key}.estimator", "predict")

    def _construct(self, given: Any, params: dict[str, tuple[str, Any]], key: str, role: str) -> Estimator:
        """`params` holds each parameter's name and value under its key in the file."""
        if isinstance(given, dict):
            return self._nested(given, key, role, params)
        if isinstance(given, list):
            return self._set(self._pipeline(given, key, role), params)
        kind = self._class(given, key, role) if isinstance(given, str) else given
        if not inspect.isclass(kind):
            _require_methods(kind, key, role)
            return self._set(copy.deepcopy(kind), params)
        _require_methods(kind, key, role)
        own = {place: pair for place, pair in params.items() if "__" not in pair[0]}
        accepted = inspect.signature(kind).parameters
        takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in accepted.values())
        arguments = {}
        for place, (name, value) in own.items():
            if name not in accepted and not takes_any:
                raise Mistake(place, f"{kind.__name__} has no such parameter. {suggest(name, accepted)}")
            arguments[name] = self._value(value, place, getattr(accepted.get(name), "default", None))
        try:
            estimator = kind(**arguments)
        except Exception as error:
            raise Mistake(key, f"{kind.__name__} raised {describe(error)}. Correct `params`.") from None
        return self._set(estimator, {place: pair for place, pair in params.items() if place not in own})

    def _pipeline(self, steps: list[Any], key: str, role: str) -> Estimator:
        from sklearn.pipeline import make_pipeline

        if not steps:
            raise Mistake(key, "The list is empty. Name at least one estimator.")
        roles = ["transform"] * (len(steps) - 1) + [role]
        return make_pipeline(
            *(self._construct(step, {}, key, at) for step, at in zip(steps, roles, strict=True))
        )

    def _nested(
        self, given: dict[str, Any], key: str, role: str, outer: dict[str, tuple[str, Any]]
    ) -> Estimator:
        if "estimator" not in given or given.keys() - {"estimator", "params"}:
            raise Mistake(key, "An estimator inside another takes only `estimator` and `params`.")
        if not isinstance(own := given.get("params", {}), dict):
            raise Mistake(f"{key}.params", "This should hold `key: value` lines, indented below it.")
        params = {f"{key}.params.{name}": (str(name), value) for name, value in own.items()}
        return self._construct(given["estimator"], params | outer, key, role)

    def _value(self, value: Any, key: str, default: Any = None) -> Any:
        if isinstance(value, dict) and "estimator" in value:
            return self._nested(value, key, "part", {})
        if isinstance(value, dict):
            return {name: self._value(item, key) for name, item in value.items()}
        if isinstance(value, list):
            # YAML has no tuples, and some parameters insist on one.
            return (tuple if isinstance(default, tuple) else list)(self._value(item, key) for item in value)
        return value

    def _set(self, estimator: Estimator, params: dict[str, tuple[str, Any]]) -> Estimator:
        for key, (name, value) in params.items():
            is_pipeline = hasattr(estimator, "steps") and "__" not in name
            is_pipeline = is_pipeline and name not in dict(estimator.steps)  # a whole step can be swept too
            owner = estimator.steps[-1][1] if is_pipeline else estimator
            known = owner.get_params() if hasattr(owner, "get_params") else vars(owner)
            if name not in known:
                offered = suggest(name, [*known, *(estimator.get_params() if is_pipeline else ())])
                raise Mistake(key, f"{type(owner).__name__} has no such parameter. {offered}")
            if hasattr(owner, "set_params"):
                owner.set_params(**{name: self._value(value, key, known[name])})
            else:
                setattr(owner, name, self._value(value, key, known[name]))
        return estimator


def _import_class(path: str, folder: Path, key: str, role: str) -> type:
    kind = import_named(path, folder, key)
    if not inspect.isclass(kind):
        raise Mistake(key, f"{path}: This is not a class. Name a class with fit and predict.")
    _require_methods(kind, key, role)
    return kind


# What each role in a learner must be able to do: any one of these sets of methods.
_METHODS = {
    "predict": [("fit", "predict")],
    "transform": [("fit", "transform")],
    # A parameter may also be a splitter or a kernel.
    "part": [("fit", "predict"), ("fit", "transform"), ("get_n_splits", "split"), ("diag", "is_stationary")],
}


def _require_methods(kind: Any, key: str, role: str) -> None:
    # Looked up statically: scikit-learn hides `predict` until a wrapper has its inner estimator.
    def has(name: str) -> bool:
        return inspect.getattr_static(kind, name, None) is not None

    if not any(all(map(has, methods)) for methods in _METHODS[role]):
        name = getattr(kind, "__name__", repr(kind)[:60])
        raise Mistake(
            key, f"{name} is not an estimator. Name a class with {' and '.join(_METHODS[role][0])}."
        )


def check_parameters(estimator: Estimator, key: str) -> None:
    """Apply scikit-learn's own checks of parameter values, which it would otherwise leave until `fit`."""
    nested = estimator.get_params().values() if hasattr(estimator, "get_params") else ()
    for part in estimator, *nested:
        if hasattr(part, "_parameter_constraints") and not inspect.isclass(part):
            try:
                part._validate_params()
            except ValueError as error:
                raise Mistake(key, " ".join(str(error).split())) from None
