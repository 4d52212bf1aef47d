"""A study's sweeps, expanded to cells: data setting × size × learner setting."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from gengap.study.schema import Study

Setting = dict[str, Any]


@dataclass(frozen=True)
class Cell:
    id: str
    learner: str
    n_train: int
    data: int  # position among the data's settings
    setting: int  # position among the learner's settings
    values: Setting  # every swept name, as the tables show it


def settings_of(sweep: Mapping[str, list[Any]]) -> list[Setting]:
    return [dict(zip(sweep, values, strict=True)) for values in product(*sweep.values())]


def cells_of(study: Study, sizes: list[int]) -> list[Cell]:
    """Return the cells in the order of the study file, which is that of the summary's rows."""
    by_learner = {name: _shown(learner.sweep) for name, learner in study.learners.items()}
    return [
        Cell(f"{learner}{text}/n={n}{data_text}", learner, n, data, setting, data_values | values)
        for data, (data_values, data_text) in enumerate(_shown(study.data_sweep))
        for n in sizes
        for learner, settings in by_learner.items()
        for setting, (values, text) in enumerate(settings)
    ]


def label(value: Any) -> int | float | str:
    """Return a swept value as a table shows it: a number, or text such as None."""
    if isinstance(value, dict) and "estimator" in value:
        params = ", ".join(f"{name}={label(given)}" for name, given in value.get("params", {}).items())
        return f"{str(value['estimator']).rpartition('.')[2]}({params})"
    return value if type(value) in (int, float) else " ".join(str(value).split())


def _shown(sweep: Mapping[str, list[Any]]) -> list[tuple[Setting, str]]:
    settings = settings_of({name: list(map(label, values)) for name, values in sweep.items()})
    return [(setting, "".join(f"/{name}={value}" for name, value in setting.items())) for setting in settings]
