"""What a figure becomes: files for the report, or a matplotlib figure for a notebook."""

import json
from collections.abc import Sequence

import pandas as pd

from gengap.figures.cells import Results, results_of
from gengap.figures.defaults import figures_for
from gengap.figures.explorer import explorer
from gengap.figures.marks import Scene
from gengap.figures.scenes import scene_of
from gengap.figures.still import Still, still
from gengap.study.figures import Figure
from gengap.summary.results import Tables, as_json
from gengap.tables.spreadsheet import to_csv


def plot(figure: Figure, tables: Tables) -> Still:
    """Return a matplotlib figure. pyplot, the backend and the user's settings are left as they were."""
    return still(scene_of(figure, Results(tables)))


def draw(figure: Figure, tables: Tables) -> dict[str, bytes]:
    """Return the figure's files by name: the picture, the plotted data, and its words with any explorer."""
    results = results_of(tables)
    scene = scene_of(figure, results)
    name = figure.name or figure.kind
    about = {
        "name": name,
        "kind": figure.kind,
        "caption": " ".join([(figure.caption or scene.description).strip(), *scene.notes]),
        "alt": figure.alt or _alt_text(scene),
        "explorer": explorer(figure, results),
    }
    data = pd.concat(map(pd.DataFrame, scene.data)) if scene.data else pd.DataFrame(columns=["learner"])
    return {
        f"{name}.svg": still(scene).svg(),
        f"{name}.csv": to_csv(data, "%.5g"),
        f"{name}.json": json.dumps(about, separators=(",", ":"), allow_nan=False).encode(),
    }


def study_files(
    study: str, specs: Sequence[Figure], tables: Tables, share: slice = slice(None)
) -> dict[str, bytes]:
    """Return the index of a study's figures and the files of a share of them, by their paths in a run."""
    figures = figures_for(specs, tables)
    files = {"index.json": as_json([figure.name for figure in figures])}
    for figure in figures[share]:
        files |= draw(figure, tables)
    return {f"figures/{study}/{name}": content for name, content in files.items()}


def _alt_text(scene: Scene) -> str:
    titles = list(dict.fromkeys(panel.title for panel in scene.panels if panel.title))
    parts = {
        "For": [scene.held] * bool(scene.held),
        "Panels": titles,
        "Shown": [label for label, _ in scene.ranked_keys()],
    }
    return " ".join(
        [scene.description, *(f"{word}: {'; '.join(items)}." for word, items in parts.items() if items)]
    )
