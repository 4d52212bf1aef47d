"""Checking, before anything is fitted, that claims and figures name what the tables will hold."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from gengap.claims.verdicts import check_claims
from gengap.errors import BadInput
from gengap.simulate.design import design
from gengap.simulate.simulation import Simulation
from gengap.simulate.units import Unit
from gengap.sources.base import Source
from gengap.study import columns
from gengap.study.cells import cells_of
from gengap.study.fields import Mistake, Section
from gengap.study.figures import Figure
from gengap.study.loading import validate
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
            raise Mistake(f"{key}.kind", f"{figure.kind}: {_needs_curves(figure)}")


def check_figure(given: Mapping[str, Any], tables: Tables) -> Figure:
    """Return the figure that `given` describes, if these finished tables can show it."""
    figure = validate(_OneFigure, {"figure": dict(given)}, "plot").figure
    names = ["learner", "n_train", *tables.swept]
    values = {name: tables.summary[name].dropna().unique().tolist() for name in names}
    for problem in figure.problems(values, [*tables.summary, *tables.paired]):
        raise BadInput(f"plot: {problem}")
    if figure.curve_inputs and (tables.curves.empty or figure.curve_inputs != len(tables.inputs)):
        raise BadInput(f"plot: kind: {figure.kind}: {_needs_curves(figure)}")
    return figure


class _OneFigure(Section):
    figure: Figure


def _needs_curves(figure: Figure) -> str:
    return f"This figure needs {figure.curve_inputs} simulated input(s) and `probes: [curves]`."


def _metrics(source: Source, probe_metrics: Sequence[str]) -> list[str]:
    of_loss = ["main_bias", "net_variance"] if source.study.loss == "zero_one" else []
    return [
        *columns.with_intervals(*columns.METRICS, "difference", "share_worse", *of_loss, *probe_metrics),
        *(f"{name}_median" for name in ["e_new", "difference", *sorted(HEAVY_TAILED & {*probe_metrics})]),
        *("e_new_q05", "e_new_q95", "tail_k", "replicates", "failed"),
        *["worst_point_share"] * source.single_fit,
    ]
