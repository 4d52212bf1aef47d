"""An ensemble's members: their errors, their variance and how much they differ."""

from collections.abc import Iterator

import numpy as np

from gengap.arrays import Floats
from gengap.fitting import Fits, Fitter
from gengap.probes.base import Metrics, ProbeWith, needs_loss, needs_simulation
from gengap.probes.refits import absent
from gengap.study import probes


class Members(ProbeWith[probes.Members]):
    name = "members"
    extras = frozenset({"members"})

    def __init__(self, options: probes.Members) -> None:
        super().__init__(options)
        formula = ("variance_by_formula",) if options.formula else ()
        self.metrics = ("member_error", "diversity", "member_variance", "member_covariance", *formula)

    def _measure(self, fits: Fits) -> Metrics:
        found = {name: absent(fits) for name in self.metrics}
        for setting, members in _members(fits):
            found["member_error"][setting] = _average(fits.new_error(members, fits.points))
            variance, covariance = _variance_and_covariance(fits, setting, members)
            found["member_variance"][setting], found["member_covariance"][setting] = variance, covariance
        found["diversity"] = found["member_error"] - fits.e_new
        if self.options.formula:
            others = self._fits_to_other_sets(fits)
            for setting, members in _members(others):
                v, c = _variance_and_covariance(others, setting, members[:2])
                k = len(members)
                found["variance_by_formula"][setting] = v if k == 1 else v / k + (k - 1) * c / k
        return found

    def _fits_to_other_sets(self, fits: Fits) -> Fits:
        fitter, n = fits.fitter, fits.batch.y.shape[1]
        source = self.other_source(fitter)
        sets = source.draw(fitter.data, n, fits.blocks)
        batch = fitter.batch(sets.X, sets.y, fits.points.X, source.seeds(n, fits.blocks))
        return Fits(fitter, fits.blocks, sets, fits.points, batch, fitter.predict(batch))

    def _objection(self, fitter: Fitter, n: int) -> str | None:
        if self.options.formula and (objection := needs_simulation(fitter) or needs_loss(fitter, "squared")):
            return f"formula: {objection}"
        return needs_loss(fitter, "zero_one" if fitter.classes else "squared")


def _members(fits: Fits) -> Iterator[tuple[int, Floats]]:
    """Yield each setting that is an ensemble, with predictions (members, blocks, sets, 1, points)."""
    for setting, members in enumerate(fits.predictions.members or ()):
        if members is not None:
            yield setting, fits.in_blocks(np.ascontiguousarray(members.swapaxes(0, 1)))


def _average(by_member: Floats) -> Floats:
    """numpy's own mean would add in another order for a batch of one fit."""
    return np.asarray(sum(by_member) / len(by_member))


def _variance_and_covariance(fits: Fits, setting: int, members: Floats) -> tuple[Floats, Floats]:
    """Return each block's estimates, with shape (blocks, 1, 1)."""
    fitter, k, unknown = fits.fitter, len(members), np.array(np.nan)
    if fits.batch.block_size == 1 or not fitter.source.decomposes(fitter.data[0]):
        return unknown, unknown

    def variance(predictions: Floats) -> Floats:
        spread = np.vecdot(fitter.loss.spread(predictions, 2)[:, :, None], fits.points.weights)
        return np.where(fits.failed[setting].any(axis=1, keepdims=True), np.nan, _average(spread))

    own = variance(members)
    if fitter.classes or k == 1:
        return own, unknown
    return own, (k * variance(_average(members)[None]) - own) / (k - 1)
