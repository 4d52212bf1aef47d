"""The figures of a study that lists none, and names for those that have none."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import Any

import numpy as np
from pydantic import TypeAdapter

from gengap.figures.cells import Cell, Results, column, distinct, thinned
from gengap.study.figures import Figure
from gengap.summary.results import Tables

Spec = dict[str, Any]

_MAX_LEARNERS_APART = 6
_MAX_SHARED_SWEEPS = 3
_MAX_SLIDERS = 3
_MAX_SCATTERED = 60


def figures_for(specs: Sequence[Figure], tables: Tables) -> list[Figure]:
    """Return the figures to draw, each with a name of its own."""
    figures = specs or TypeAdapter(list[Figure]).validate_python(list(_defaults(Results(tables))))
    # Names that differ only in case are one file on macOS.
    given = {figure.name.casefold() for figure in figures if figure.name}
    taken: set[str] = set()
    named = []
    for figure in figures:
        stem, barred = figure.name or figure.kind, taken if figure.name else taken | given
        candidates = (stem if i == 1 else f"{stem}-{i}" for i in count(1))
        name = next(name for name in candidates if name.casefold() not in barred)
        taken.add(name.casefold())
        named.append(figure.model_copy(update={"name": name}))
    return named


def _defaults(results: Results) -> Iterator[Spec]:
    cells = results.cells
    own = _own_sweeps(results)
    shared = [name for name in results.settings[1:] if len(results.values[name]) > 1 and name not in own]
    doubtful = any(not cell["reliable"] and not cell["failed"] for cell in cells)
    errors = {"kind": "metrics", "y": ["e_train", "e_new", *(["e_new_median"] if doubtful else [])]}
    several = len(results.values["learner"]) > 1

    if own:
        panels = "learner" if several else None
        yield {**errors, "name": "errors", "x": own, "panels": panels, **_holding(results, cells, own, own)}
    elif several or not shared:
        yield {**errors, "name": "errors", "x": "learner", **_holding(results, cells, [])}
    for name in shared[:_MAX_SHARED_SWEEPS]:
        held = _holding(results, cells, [name, *own], [name])
        held["where"] |= {sweep: thinned(results.values[sweep], 5) for sweep in own}
        title = "learning-curves" if name == "n_train" else "errors-by-setting"
        yield {**errors, "name": title, "x": name, "panels": "learner" if own and several else None, **held}
    if split := [cell for cell in cells if np.isfinite(column([cell], "variance")[0])]:
        x = own or (["learner"] if several or not shared else shared[:1])
        yield {"kind": "stack", "name": "bias-variance", "x": x, **_holding(results, split, x)}
    if own and several and len(cells) <= _MAX_SCATTERED * len(results.values["n_train"]):
        yield {"kind": "scatter", "name": "gap", **_holding(results, cells, own)}
    if len(results.tables.curves):
        kind = "fits" if len(results.tables.inputs) == 1 else "regions"
        yield {"kind": kind, "name": kind, **_examples(results, own, shared)}
    if not own and not shared and cells[0]["replicates"] > 1 and len(results.tables.replicates):
        yield {"kind": "distribution", "name": "distribution"}


def _own_sweeps(results: Results) -> list[str]:
    """Return for each learner the name that it sweeps most finely, taking first those that others lack."""
    everywhere = {name for name in results.tables.swept if all(cell[name] for cell in results.cells)}
    chosen = []
    for learner in results.values["learner"]:
        cells = [cell for cell in results.cells if cell["learner"] == learner]
        lengths = {name: len(distinct(cells, name)) for name in results.tables.swept}
        if varying := [name for name in lengths if lengths[name] > 1]:
            chosen.append(max(reversed(varying), key=lambda name: (name not in everywhere, lengths[name])))
    # Beside sweeps that belong to single learners, one that all share is the data's.
    return list(dict.fromkeys([name for name in chosen if name not in everywhere] or chosen))


def _holding(
    results: Results, cells: list[Cell], placed: Collection[str], cursors: Sequence[str] = ()
) -> Spec:
    """Hold each setting without a place at one value, the largest size or the middle one, and give it a slider."""
    where = {}
    for name in results.settings[1:]:
        if name not in placed and len(results.values[name]) > 1 and (values := distinct(cells, name)):
            where[name] = [values[-1] if name == "n_train" else values[(len(values) - 1) // 2]]
    return {"where": where, "explore": [*where, *cursors][:_MAX_SLIDERS] or None}


def _examples(results: Results, own: list[str], shared: list[str]) -> Spec:
    """Choose a few cells to show over the inputs: the ends and middle of a sweep, with sliders for the rest."""
    learners = thinned(results.values["learner"], _MAX_LEARNERS_APART)
    spread = own or (shared[:1] if len(learners) <= 2 else [])
    held = _holding(results, results.cells, spread)["where"]
    each = 3 if len(learners) <= 3 else 1
    where = held | {name: thinned(results.values[name], 3)[1 if each == 1 else 0 :][:each] for name in spread}
    if len(learners) < len(results.values["learner"]):
        where["learner"] = learners
    sliders = [*spread, *held][:_MAX_SLIDERS]
    beside = {"beside": "errors"} if len(learners) == 1 else {}
    return {"where": where, "explore": sliders or None, **beside}
