"""A finished study in Python, which displays and plots itself."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any

import pandas as pd

from gengap.errors import BadInput, suggest
from gengap.study.schema import Study
from gengap.summary.metrics import LABELS
from gengap.summary.results import Tables

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_ROWS = 60


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """A finished study. `tables` also has its replicates and curves, and `claims` the verdicts."""

    study: Study
    tables: Tables
    claims: pd.DataFrame

    @property
    def summary(self) -> pd.DataFrame:
        """One row for each cell: the table that summary.csv holds."""
        return self.tables.summary

    @property
    def paired(self) -> pd.DataFrame:
        """Each cell's new error less that of the first cell with the same data and size."""
        return self.tables.paired

    def plot(self, name: str | None = None, **figure: Any) -> Figure:
        """Return the study's first figure, the one called `name`, or the one that the keywords describe.

        The keywords are those of an entry under `figures`, as in `plot(kind="stack", x="max_depth")`.
        """
        from gengap.claims.references import check_figure
        from gengap.figures.defaults import figures_for
        from gengap.figures.files import plot

        if figure:
            return plot(check_figure(figure, self.tables), self.tables)
        figures = {known.name: known for known in figures_for(self.study.figures, self.tables)}
        if name is not None and name not in figures:
            raise BadInput(f"plot: {name}: There is no such figure. {suggest(name, figures)}")
        return plot(figures[name or next(iter(figures))], self.tables)

    def __repr__(self) -> str:
        table = self._headline().to_string(index=False, max_rows=_MOST_ROWS)
        return "\n".join([table, *self._remarks()])

    def _repr_html_(self) -> str:
        # Keeps a notebook from typesetting what stands between two dollar signs.
        table = self._headline().to_html(
            index=False, max_rows=_MOST_ROWS, classes="tex2jax_ignore mathjax_ignore"
        )
        return table + "".join(f"<p>{escape(remark)}</p>" for remark in self._remarks())

    def _headline(self) -> pd.DataFrame:
        summary = self.summary
        split = ["bias2", "noise"] if summary["bias2"].notna().any() else ["bias2_plus_noise"]
        metrics = [
            name for name in ["e_train", "e_new", "gap", "variance", *split] if summary[name].notna().any()
        ]
        settings = summary[["learner", "n_train", *self.tables.swept]].astype(object).fillna("")
        values = {name: list(map(_with_error, summary[name], summary[f"{name}_se"])) for name in metrics}
        return settings.assign(**values).rename(columns=LABELS)

    def _remarks(self) -> list[str]:
        noted = self.summary[self.summary["note"] != ""].groupby("note", sort=False)["cell"]
        notes = [
            f"{cells.iloc[0]}{f' and {len(cells) - 1} more' * (len(cells) > 1)}: {note}"
            for note, cells in noted
        ]
        return [f"Mean {self.study.loss} loss ± its standard error.", *notes[:10]]


def _with_error(value: float, se: float) -> str:
    return "" if pd.isna(value) else f"{value:.4g}" if pd.isna(se) else f"{value:.4g} ± {se:.2g}"
