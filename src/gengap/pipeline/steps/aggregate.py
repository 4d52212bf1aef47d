"""Reduce the shards of every study whose tables are out of date."""

from collections.abc import Mapping
from typing import Any

from gengap.errors import RunFailed
from gengap.pipeline.designs import Design
from gengap.pipeline.folder import write
from gengap.pipeline.parallel import in_parallel
from gengap.pipeline.plan import Plan
from gengap.pipeline.shards import StoredPiece, stored_pieces
from gengap.pipeline.survey import Survey
from gengap.sources.base import Source
from gengap.summary.precision import next_round
from gengap.summary.records import Records, cover
from gengap.summary.results import Tables, as_json
from gengap.summary.tables import summarise


def aggregate(plan: Plan) -> None:
    survey: Survey = plan.kept("survey")
    designs: dict[str, Design] = plan.kept("designs")
    stored = stored_pieces(plan.folder.shards)
    list(in_parallel(lambda name: _aggregate(survey, name, designs[name], stored), list(designs), plan.cores))


def _aggregate(survey: Survey, name: str, design: Design, stored: Mapping[str, list[StoredPiece]]) -> None:
    pieces = [stored.get(fingerprint, []) for fingerprint in design.fingerprints]
    if any(cover(own, design.blocks)[1] for own in pieces):
        raise RunFailed(
            f"A shard of {name} was lost or cut short during the run. Run the same command again."
        )
    with design.frozen.opened() as source:
        tables = summarise(source, Records(design.units, pieces, design.blocks))
    fingerprint = survey.digests[name].tables
    if replicates := next_round(source.study, tables.summary):
        write(survey.folder.state / "rounds" / fingerprint, str(replicates).encode())
        return
    files = tables.files()
    if source.study.advise:
        from gengap.advice.answer import advise

        files["advice.json"] = as_json(advise(source.study, tables))
    machines = {repr(piece.machine): piece.machine for own in pieces for piece in own}
    survey.tables(name).publish(
        fingerprint,
        {f"tables/{name}/{file}": content for file, content in files.items()},
        sizes=_sizes(source, design, tables),
        machines=list(machines.values()),
    )


def _sizes(source: Source, design: Design, tables: Tables) -> dict[str, Any]:
    return {
        "seed": source.study.seed,
        "cells": len(tables.summary),
        "replicates": source.replicates_in(design.blocks),
        "fits": design.blocks * sum(unit.rows * source.block_size(unit.n_train) for unit in design.units),
        "engines": sorted(set(tables.summary["engine"])),
    }
