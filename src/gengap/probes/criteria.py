"""What can be read off a fit without further data: its coefficients, and classical measures of fit."""

from collections.abc import Callable

import numpy as np
from scipy.special import entr

from gengap.arrays import Array, Floats
from gengap.engines.nesting import split
from gengap.fitting import Fits, Fitter
from gengap.probes.base import Metrics, Probe, needs_loss
from gengap.probes.refits import per_fit, row_mean
from gengap.probes.selection import choice_names, choose

# Below this share of the outputs' mean square, a training error is the rounding of an exact fit.
_EXACT = 1e-20


class Coefficients(Probe):
    name = "coefficients"
    metrics = ("l1_penalty", "l2_penalty", "nonzero")
    extras = frozenset({"coefficients"})

    def _measure(self, fits: Fits) -> Metrics:
        return {
            "l1_penalty": _summed(fits, np.abs),
            "l2_penalty": _summed(fits, np.square),
            "nonzero": _nonzero(fits),
        }


class Criteria(Probe):
    name = "criteria"
    metrics = ("r2", "log_likelihood", "deviance", "parameters", "aic", "bic", *choice_names("aic", "bic"))
    extras = frozenset({"coefficients"})
    needs_whole_sweep = True

    def _measure(self, fits: Fits) -> Metrics:
        y, error, classes = fits.batch.y, fits.e_train, fits.fitter.classes
        n = y.shape[1]
        if classes:
            of_constant = sum(entr(row_mean(y == code)) for code in range(classes))
            log_likelihood, deviance = -n * error, 2 * n * error
        else:
            of_constant = row_mean((y - row_mean(y)[:, None]) ** 2)
            is_exact = error <= _EXACT * per_fit(fits, row_mean(y**2)[None])
            log_likelihood = np.where(is_exact, np.inf, -n / 2 * (np.log(2 * np.pi * error) + 1))
            deviance = n * error
        parameters = _parameters(fits)
        aic, bic = (price * parameters - 2 * log_likelihood for price in (2, np.log(n)))
        found = {
            "r2": 1 - error / per_fit(fits, np.where(of_constant > 0, of_constant, np.nan)[None]),
            "log_likelihood": log_likelihood,
            "deviance": deviance,
            "parameters": parameters,
            "aic": aic,
            "bic": bic,
        }
        return found | choose(fits, "aic", aic) | choose(fits, "bic", bic)

    def _objection(self, fitter: Fitter, n: int) -> str | None:
        return needs_loss(fitter, "log" if fitter.classes else "squared")


def _summed(fits: Fits, each: Callable[[Floats], Array]) -> Floats:
    """Sum a function of each coefficient. A setting without coefficients gets NaN."""
    sums = np.full(fits.predictions.train.shape[:2], np.nan)
    for setting, coefficients in enumerate(fits.predictions.coefficients or ()):
        if coefficients is not None:
            sums[setting] = each(np.ascontiguousarray(coefficients)).sum(axis=-1)
    return per_fit(fits, sums)


def _nonzero(fits: Fits) -> Floats:
    return _summed(fits, lambda coefficients: np.abs(np.sign(coefficients)))


def _parameters(fits: Fits) -> Floats:
    last_steps = (split(estimator)[1] for estimator in fits.fitter.estimators)
    intercepts = np.array([getattr(step, "fit_intercept", True) for step in last_steps])[:, None, None, None]
    if (classes := fits.fitter.classes) > 2:
        # Each class has a row of coefficients, but adding the same to every row changes nothing.
        return np.asarray((_nonzero(fits) / classes + intercepts) * (classes - 1))
    return np.asarray(_nonzero(fits) + intercepts + (classes == 0))
