"""The probes that a study asks for."""

from gengap.probes.base import Probe, ProbeWith
from gengap.probes.criteria import Coefficients, Criteria
from gengap.probes.members import Members
from gengap.probes.optimism import HeldOut, Luck, Optimism
from gengap.probes.selection import Selection
from gengap.probes.sensitivity import Sensitivity, Stein
from gengap.probes.validation import CrossValidation, Validation
from gengap.study.probes import Probes

PROBES: tuple[type[Probe], ...] = (
    *(Luck, Optimism, HeldOut, Stein, Sensitivity),
    *(Selection, Criteria, CrossValidation, Validation, Coefficients, Members),
)


def probes_for(asked: Probes) -> list[Probe]:
    return [
        kind(options) if issubclass(kind, ProbeWith) else kind()
        for kind in PROBES
        if (options := getattr(asked, kind.name)) is not None
    ]
