"""Measure how far a model's training error is from its error on new data, and why."""

from importlib import import_module
from typing import Any

# Loaded on first use, so that `gengap --help` and every job import only what they need.
_HOMES = {
    "Augmentation": "gengap.learners.copies",
    "BadInput": "gengap.errors",
    "GradientDescent": "gengap.learners.linear",
    "LinearDropout": "gengap.learners.linear",
    "Memoriser": "gengap.learners.interpolators",
    "Network": "gengap.learners.network",
    "NoiseInjection": "gengap.learners.copies",
    "Polynomial": "gengap.learners.polynomial",
    "Result": "gengap.result",
    "Spline": "gengap.learners.interpolators",
    "Study": "gengap.study.schema",
    "decompose": "gengap.decomposition",
    "run": "gengap.api",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'gengap' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
