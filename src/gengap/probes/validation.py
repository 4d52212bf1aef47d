"""Hold-out validation, and k-fold cross-validation with or without an inner one."""

import numpy as np

from gengap.arrays import Flags, Floats, Ints
from gengap.fitting import Fits, Fitter
from gengap.probes.base import Metrics, ProbeWith
from gengap.probes.refits import per_fit
from gengap.probes.selection import at_lowest, choice_names, choose
from gengap.probes.splits import fit_split, ranks, shuffled_places
from gengap.study import probes


class Validation(ProbeWith[probes.Validation]):
    name = "validation"
    metrics = (
        *("e_validation", "e_new_split", "e_validation_lowest", "e_new_split_chosen"),
        *choice_names("validation"),
    )
    needs_whole_sweep = True

    def _measure(self, fits: Fits) -> Metrics:
        # Every share holds out the start of one order, so that shares are compared in pairs.
        places = shuffled_places(fits, self.name)
        held = places < round(self.swept(fits.fitter, "held_share") * places.shape[1])
        held_loss, e_new = fit_split(fits, ~held, held)
        scores = held_loss / per_fit(fits, held.sum(axis=1)[None])
        return choose(fits, "validation", scores) | {
            "e_validation": scores,
            "e_new_split": e_new,
            "e_validation_lowest": scores.min(axis=0, keepdims=True),
            "e_new_split_chosen": at_lowest(e_new, scores),
        }

    def _objection(self, fitter: Fitter, n: int) -> str | None:
        for share in self.options.held_share:
            if not 0 < round(share * n) < n:
                return f"A held_share of {share} leaves one side of {n} rows empty. Move it towards 0.5."
        return None


class CrossValidation(ProbeWith[probes.CrossValidation]):
    name = "cross_validation"
    needs_whole_sweep = True

    def __init__(self, options: probes.CrossValidation) -> None:
        super().__init__(options)
        nested = ("e_nested", "e_new_nested") if options.nested else ()
        self.metrics = ("e_cv", "e_new_folds", "e_cv_lowest", *choice_names("cv"), *nested)

    def _measure(self, fits: Fits) -> Metrics:
        folds, places = self.swept(fits.fitter, "folds"), shuffled_places(fits, self.name)
        n, totals = places.shape[1], dict[str, Floats]()
        for fold in range(folds):
            held = places * folds // n == fold
            held_loss, e_new = fit_split(fits, ~held, held)
            # A fold counts as much as its rows do, so that the two errors estimate the same thing.
            rows = per_fit(fits, held.sum(axis=1)[None])
            parts = {"e_cv": held_loss, "e_new_folds": np.where(rows > 0, e_new, 0) * rows}
            if self.options.nested:
                inner = _inner_loss(fits, places, ~held, folds)
                parts["e_nested"] = at_lowest(held_loss, inner)
                parts["e_new_nested"] = at_lowest(parts["e_new_folds"], inner)
            totals = {name: totals.get(name, 0) + part / n for name, part in parts.items()}
        lowest = totals["e_cv"].min(axis=0, keepdims=True)
        return totals | choose(fits, "cv", totals["e_cv"]) | {"e_cv_lowest": lowest}

    def _objection(self, fitter: Fitter, n: int) -> str | None:
        for folds in self.options.folds:
            if folds > (rows := n * (folds - 1) // folds if self.options.nested else n):
                which = "that an inner cross-validation gets" if self.options.nested else "of a training set"
                return f"{folds} folds are more than the {rows} rows {which}. Use fewer folds."
        return None


def _inner_loss(fits: Fits, places: Ints, kept: Flags, folds: int) -> Floats:
    """Return the total held-out loss of a cross-validation within the kept rows."""
    fold_of = (
        ranks(np.where(kept, places, places.shape[1])) * folds // kept.sum(axis=1, keepdims=True).clip(1)
    )
    held = (kept & (fold_of == fold) for fold in range(folds))
    return np.asarray(sum(fit_split(fits, kept & ~rows, rows, judged=False).held_loss for rows in held))
