"""From a file or a dict to a Study, with one line for whatever is wrong."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from gengap.errors import BadInput, suggest
from gengap.study.fields import Mistake
from gengap.study.schema import Study
from gengap.study.yaml_file import read_yaml

Model = TypeVar("Model", bound=BaseModel)


def load_study(study: Study | Mapping[str, Any] | str | os.PathLike[str]) -> Study:
    if isinstance(study, Study):
        return study
    if isinstance(study, Mapping):
        return validate(Study, dict(study), "study")
    path = Path(study)
    given = read_yaml(path)
    if "file" in given:
        raise BadInput(f"{path}: file: There is no such key. Name a table under data.table.")
    return validate(Study, {"name": folder_name(path.stem)} | given | {"file": path}, str(path))


def folder_name(text: str) -> str:
    """Return the nearest thing to `text` that may name a study."""
    return re.sub(r"[^\w .+-]+", "-", text)[:100].strip(" .+-") or "study"


def validate(model: type[Model], given: dict[str, Any], where: str) -> Model:
    try:
        return model.model_validate(given)
    except ValidationError as error:
        raise BadInput(f"{where}: {_explain(error.errors()[0])}") from None


@contextmanager
def blamed_on(study: Study) -> Iterator[None]:
    """Put the study's file in front of mistakes that only show once its data and learners are built."""
    try:
        yield
    except Mistake as mistake:
        raise BadInput(f"{study.file or 'study'}: {mistake}") from None


def _explain(error: ErrorDetails) -> str:
    keys = [str(key) for key in error["loc"] if not re.fullmatch(r"<.*>|.*\[.*\]|int|float", str(key))]
    cause, value = error.get("ctx", {}).get("error"), error["input"]
    if isinstance(cause, Mistake):
        return f"{'.'.join([*keys, cause.key])}: {cause.problem}"
    if error["type"] == "missing":
        return f"{'.'.join(keys)}: This key is missing. Add it."
    if value is None and not cause:
        return f"{'.'.join(keys)}: This key has no value. Give one, or remove the key."
    if error["type"] == "literal_error":
        problem = suggest(value, re.findall(r"'([^']*)'", error["ctx"]["expected"]))
    elif error["type"] in ("model_type", "dict_type"):
        problem = "This should hold `key: value` lines, indented below it."
    else:
        problem = str(cause or f"{error['msg']}.")
    shown = " ".join(repr(value).split())
    return f"{'.'.join(keys)}: {shown if len(shown) <= 80 else shown[:79] + '…'}: {problem}"
