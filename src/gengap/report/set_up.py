"""Say in short what a study file asks for."""

from collections.abc import Mapping
from pathlib import Path
from textwrap import shorten
from typing import Any

from gengap.report.listings import setting
from gengap.report.text import some
from gengap.study.data import SampleData, TableData
from gengap.study.schema import Study

_WORDS = {"x": "Inputs", "dim": "Number of inputs", "f": "True function", "p": "Probability of class 1"}
_LONGEST = 400


def set_up(study: Study) -> list[tuple[str, str]]:
    """Return (heading, text) for the data and for each learner. A table has its own account."""
    data: dict[str, Any] = {}
    if isinstance(study.data, SampleData):
        sample = study.data.sample
        # Only the files' names, since their folders may name the user.
        data = {"train": Path(sample.train).name, "test": Path(sample.test).name, "target": sample.target}
    elif not isinstance(study.data, TableData):
        data = study.data.model_dump(exclude_defaults=True)
    rows = [(_WORDS.get(key, key.capitalize()), _words(value)) for key, value in data.items()]
    for name, learner in study.learners.items():
        steps = learner.estimator if isinstance(learner.estimator, list) else [learner.estimator]
        settings = _words(learner.params | learner.sweep)
        estimator = ", then ".join(map(_words, steps))
        rows.append((f"Learner {name}", f"{estimator} with {settings}" if settings else estimator))
    return [(heading, shorten(text, _LONGEST, placeholder=" …")) for heading, text in rows]


def _words(value: Any) -> str:
    if isinstance(value, Mapping):
        return "; ".join(
            f"{key} = ({_words(item)})" if isinstance(item, Mapping) else f"{key} = {_words(item)}"
            for key, item in value.items()
        )
    if isinstance(value, list | tuple):
        return some([_words(item) for item in value], 12)
    return setting(value)
