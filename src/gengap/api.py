"""Studies run from Python: in this process, writing no files."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

from threadpoolctl import ThreadpoolController

from gengap.claims.references import checked_design
from gengap.claims.verdicts import check_claims
from gengap.result import Result
from gengap.simulate.units import Piece
from gengap.study.loading import blamed_on, load_study
from gengap.study.schema import Study
from gengap.summary.precision import first_round, next_round
from gengap.summary.records import Records
from gengap.summary.tables import summarise

# Finding the loaded libraries takes longer than a small study.
_THREAD_POOLS = ThreadpoolController()


def run(study: Study | Mapping[str, Any] | str | os.PathLike[str]) -> Result:
    """Run a study.

    Parameters
    ----------
    study : path, dict or Study
        In a dict, `estimator` may be a live estimator and `data.table` a DataFrame.

    Examples
    --------
    >>> import gengap
    >>> result = gengap.run({
    ...     "data": {"f": "sin(pi * x)", "x": "uniform(-1, 1)"},
    ...     "n_train": 2,
    ...     "replicates": 50_000,
    ...     "learners": {"line": {"estimator": "gengap.Polynomial", "params": {"degree": 1}}},
    ... })
    >>> result.summary[["bias2", "variance"]].round(1).to_dict("records")
    [{'bias2': 0.2, 'variance': 1.7}]
    """
    study = load_study(study)
    with blamed_on(study), _THREAD_POOLS.limit(limits=1):
        simulation, units = checked_design(study)
        source, tables, done = simulation.source, None, 0
        pieces: list[list[Piece]] = [[] for _ in units]
        replicates = first_round(study)
        while tables is None or (replicates := next_round(study, tables.summary)):
            blocks = source.blocks_for(replicates)
            for unit, own in zip(units, pieces, strict=True):
                own += simulation.run(unit, range(done, blocks))
            tables, done = summarise(source, Records(units, pieces, blocks)), blocks
        return Result(source.study, tables, check_claims(source.study, tables))
