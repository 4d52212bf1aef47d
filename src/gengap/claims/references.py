"""Checking, before anything is fitted, that claims and figures name what the tables will hold."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from gengap.claims.verdicts import check_claims
from gengap.simulate.design import design
from gengap.simulate.simulation import Simulation
from gengap.simulate.units import Unit
from gengap.sources.base import Source
from gengap.study import columns
from gengap.study.cells import cells_of
from gengap.study.fields import Mistake
from gengap.study.schema import Study
from gengap.summary.metrics import HEAVY_TAILED
from gengap.summary.results import Tables


def checked_design(study: Study) -> tuple[Simulation, list[Unit]]:
    simulation, units = design(study)
    metrics = [metric for probe in simulation.probes for metric in probe.metrics]
    _check_references(simulation.source, metrics, has_curves=any(unit.curve_blocks for unit in units))
    return simulation, units


def _check_references(source: Source, probe_metrics: Sequence[str], has_curves: bool) -> None:
    study = source.study
    if not study.claims and not study.figures:
        return
    metrics = _metrics(source, probe_metrics)
    cells = cells_of(study, source.sizes())
    rows = [
        {"cell": cell.id, "learner": cell.learner, "n_train": cell.n_train} | cell.values for cell in cells
    ]
    settings = pd.DataFrame(rows, dtype=object)
    blank = pd.concat([settings, pd.DataFrame(np.nan, settings.index, pd.Index(metrics))], axis=1)
    check_claims(study, Tables(blank, batches=pd.concat([settings[["cell"]]] * 2), swept=study.swept))
    values = {
        name: settings[name].dropna().unique().tolist() for name in ["learner", "n_train", *study.swept]
    }
    for position, figure in enumerate(study.figures):
        key = f"figures.{figure.name or position}"
        for problem in figure.problems(values, metrics):
            raise Mistake(*f"{key}.{problem}".split(": ", 1))
        if figure.curve_inputs and not (has_curves and figure.curve_inputs == len(source.inputs)):
            needs = f"{figure.curve_inputs} simulated input(s) and `probes: [curves]`"
            raise Mistake(f"{key}.kind", f"{figure.kind}: This figure needs {needs}.")


def _metrics(source: Source, probe_metrics: Sequence[str]) -> list[str]:
    of_loss = ["main_bias", "net_variance"] if source.study.loss == "zero_one" else []
    return [
        *columns.with_intervals(*columns.METRICS, "difference", "share_worse", *of_loss, *probe_metrics),
        *(f"{name}_median" for name in ["e_new", "difference", *sorted(HEAVY_TAILED & {*probe_metrics})]),
        *("e_new_q05", "e_new_q95", "tail_k", "replicates", "failed"),
        *["worst_point_share"] * source.single_fit,
    ]
