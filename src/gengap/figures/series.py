"""Marks that several kinds of figure share: estimates with their reliability, and reference curves."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gengap.arrays import Flags, Floats
from gengap.figures.cells import Cell, column
from gengap.figures.look import UNRELIABLE, UNRELIABLE_NOTE, UNRELIABLE_STYLE, reference_style
from gengap.figures.marks import GREY, Axis, Mark, Scene, Style, floats
from gengap.figures.view import View
from gengap.study.formula import Formula


def estimates(scene: Scene, x: Floats, y: Floats, doubtful: Flags, style: Style) -> list[Mark]:
    """Return dots for estimates: filled, or hollow and with little say in the axes where unreliable."""
    marks = [Mark("dots", x[~doubtful], y[~doubtful], style, "firm")]
    if doubtful.any():
        scene.warn(UNRELIABLE, UNRELIABLE_STYLE)
        scene.notes.append(UNRELIABLE_NOTE)
        hollow = replace(style, hollow=True, size=max(style.size + 1, 3.5))
        marks.append(Mark("dots", x[doubtful], y[doubtful], hollow, "loose"))
    return marks


def evaluate(text: str, cells: list[Cell], x: Floats | None = None, name: str = "x") -> Floats:
    """Return a formula's value for each cell; or at each `x`, which also stands for the column `name`."""
    formula = Formula(text)
    values = {column_name: column(cells, column_name) for column_name in formula.names}
    if x is not None:
        values |= {alias: x for alias in ("x", name) if alias in formula.names}
    with np.errstate(all="ignore"):
        result = floats(formula(**values)) * np.ones(len(cells) if x is None else len(x))
    return np.where(np.isfinite(result), result, np.nan)


def references(
    view: View,
    scene: Scene,
    series: Sequence[tuple[list[Cell], str]],
    name: str,
    fine: Floats | None,
    axis: Axis,
) -> list[Mark]:
    """Return a panel's reference curves against the column `name`, given the cells and colour of each series.

    A curve is smooth, over `fine`, unless it rests on measured values: then it joins the cells. An axis
    of categories has no `fine`.
    """
    marks = []
    for index, (label, text) in enumerate(getattr(view.figure, "reference", {}).items()):
        curves: dict[bytes, Mark] = {}
        for cells, colour in series:
            others = set(Formula(text).names) - {"x", name}
            if fine is not None and all(len(np.unique(column(cells, other))) == 1 for other in others):
                x, y = fine, evaluate(text, cells[:1], fine, name)
            else:
                x = (
                    floats([axis.position(c[name]) for c in cells])
                    if axis.categories
                    else column(cells, name)
                )
                y = evaluate(text, cells, column(cells, name), name)
            curves[y.tobytes()] = Mark("line", x, y, reference_style(index, colour), "firm")
        scene.key(label, "line", reference_style(index))
        for curve in curves.values():
            marks.append(curve if len(curves) > 1 else replace(curve, style=reference_style(index, GREY)))
    return marks
