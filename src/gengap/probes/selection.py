"""Choosing one of a learner's settings on each training set, and what the choice costs."""

import numpy as np

from gengap.arrays import Floats
from gengap.fitting import Fits
from gengap.probes.base import Metrics, Probe
from gengap.probes.refits import or_infinite


def choice_names(*rules: str) -> tuple[str, ...]:
    return tuple(f"{metric}_by_{rule}" for rule in rules for metric in ("chosen", "e_new"))


def at_lowest(values: Floats, scores: Floats) -> Floats:
    """Return the value of the first setting with the lowest score, or NaN if no setting has a score."""
    chosen = np.take_along_axis(values, _lowest(scores), axis=0)
    return np.where(np.isnan(scores).all(axis=0), np.nan, chosen)


def choose(fits: Fits, rule: str, scores: Floats) -> Metrics:
    is_chosen = _lowest(scores) == np.arange(len(scores))[:, None, None, None]
    e_new = at_lowest(or_infinite(fits.e_new, fits.failed), scores)
    return dict(zip(choice_names(rule), (np.where(np.isnan(scores), np.nan, is_chosen), e_new), strict=True))


def _lowest(scores: Floats) -> np.ndarray:
    return np.argsort(scores, axis=0, kind="stable")[:1]  # which puts NaN after infinity


class Selection(Probe):
    name = "selection"
    metrics = choice_names("training", "oracle")
    needs_whole_sweep = True

    def _measure(self, fits: Fits) -> Metrics:
        return choose(fits, "training", fits.e_train) | choose(fits, "oracle", fits.e_new)
