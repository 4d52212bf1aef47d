"""The probes that a study asks for."""

from gengap.probes.base import Probe
from gengap.study.probes import Probes


def probes_for(asked: Probes) -> list[Probe]:
    return []
