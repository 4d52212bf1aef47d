"""The figures of a study that lists none, and names for those that have none."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import Any

from pydantic import TypeAdapter

from gengap.figures.cells import Cell, Results, distinct, grouped, known, results_of, thinned, unreliable
from gengap.study.figures import Figure
from gengap.summary.results import Tables

Spec = dict[str, Any]

_MAX_LEARNERS_APART = 6
_MAX_SHARED_SWEEPS = 3
_MAX_SLIDERS = 3
_MAX_SCATTERED = 60
_MAX_HISTOGRAMS = 4
_FEWEST_FOR_A_MAP = 6


def figures_for(specs: Sequence[Figure], tables: Tables) -> list[Figure]:
    """Return the figures to draw, each with a name of its own."""
    figures = specs or TypeAdapter(list[Figure]).validate_python(list(_defaults(results_of(tables))))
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
    several = len(results.values["learner"]) > 1
    apart = "learner" if own and several else None
    # Learners along different axes would need a cursor each, which is more clutter than help.
    cursor = own if len(own) == 1 else []

    if own:
        yield _errors(results, name="errors", x=own, panels=apart, **_holding(cells, own, cursor))
    elif several or not shared:
        yield _errors(results, name="errors", x="learner", **_holding(cells, []))
    for name in shared[:_MAX_SHARED_SWEEPS]:
        held = _holding(cells, [name, *own], [name])
        held["where"] |= {sweep: _spread(cells, sweep, 3 if several else 4) for sweep in own}
        title = "learning-curves" if name == "n_train" else "errors-by-setting"
        yield _errors(results, name=title, x=name, panels=apart, **held)
    fine = [name for name in [*own[:1], *shared] if len(results.values[name]) >= _FEWEST_FOR_A_MAP]
    if len(fine) >= 2:
        held = _holding(cells, fine[:2], fine[:2])
        yield {"kind": "heatmap", "name": "map", "x": fine[0], "y": fine[1], **held}
    if split := known(cells, "variance"):
        x = own or shared[:1] or ["learner"]
        yield {
            "kind": "stack",
            "name": "bias-variance",
            "x": x,
            **_holding(split, x, cursor if own else shared[:1]),
        }
    if own and several and len(results.select((held := _holding(cells, own))["where"])) <= _MAX_SCATTERED:
        yield {"kind": "scatter", "name": "gap", **held}
    if drawn := results.having("curves", cells):
        kind = "fits" if len(results.tables.inputs) == 1 else "regions"
        yield {"kind": kind, "name": kind, **_examples(drawn, own, shared)}
    if len(cells) <= _MAX_HISTOGRAMS and not own and not shared and cells[0]["replicates"] > 1:
        yield {"kind": "distribution", "name": "distribution"}


def _errors(results: Results, **spec: Any) -> Spec:
    """Return the two errors, and also the median if some mean among them is unreliable."""
    cells = results.select(spec["where"])
    wild = unreliable(cells, "e_new") & ~unreliable(cells, "e_train")
    return {"kind": "metrics", "y": ["e_train", "e_new", *["e_new_median"] * bool(wild.any())], **spec}


def _own_sweeps(results: Results) -> list[str]:
    """Return for each learner the name that it sweeps most finely, taking first those that others lack."""
    everywhere = {name for name in results.tables.swept if all(results.entries(name))}
    chosen = []
    for cells in grouped(results.cells, ["learner"]).values():
        lengths = {name: len(distinct(cells, name)) for name in results.tables.swept}
        if varying := [name for name in lengths if lengths[name] > 1]:
            chosen.append(max(varying, key=lambda name: (name not in everywhere, lengths[name])))
    # Beside sweeps that belong to single learners, one that all share is the data's.
    return list(dict.fromkeys([name for name in chosen if name not in everywhere] or chosen))


def _spread(cells: list[Cell], name: str, count: int) -> list[str]:
    """Return for each learner `count` values of a setting from end to end, or for a count of 1 the middle."""
    chosen: list[str] = []
    for own in grouped(cells, ["learner"]).values():
        values = distinct(own, name)
        chosen += thinned(values, count) if count > 1 else values[(len(values) - 1) // 2 :][:1]
    return list(dict.fromkeys(chosen))


def _holding(cells: list[Cell], placed: Collection[str], cursors: Sequence[str] = ()) -> Spec:
    """Hold each setting without a place at the largest size or its middle value, and give it a slider."""
    where = {}
    for name in cells[0].results.settings[1:]:
        if (
            name not in placed
            and len(cells[0].results.values[name]) > 1
            and (values := distinct(cells, name))
        ):
            where[name] = [values[-1]] if name == "n_train" else _spread(cells, name, 1)
    return {"where": where, "explore": [*where, *cursors][:_MAX_SLIDERS] or None}


def _examples(cells: list[Cell], own: list[str], shared: list[str]) -> Spec:
    """Choose a few cells to show over the inputs: a sweep's ends and middle, with sliders for the rest."""
    learners = thinned(distinct(cells, "learner"), _MAX_LEARNERS_APART)
    spread = [name for name in own or (shared[:1] if len(learners) <= 2 else []) if distinct(cells, name)]
    held = _holding(cells, spread)["where"]
    where = held | {name: _spread(cells, name, 3 if len(learners) <= 3 else 1) for name in spread}
    sliders = [*spread, *held][:_MAX_SLIDERS]
    beside = {"beside": "errors"} if len(learners) == 1 else {}
    return {"where": where | {"learner": learners}, "explore": sliders or None, **beside}
