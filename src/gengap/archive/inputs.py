"""What the studies of a run rest on, made independent of where it lay: their files, modules and tables."""

import copy
import io
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from gengap.archive.manifest import DataFile
from gengap.errors import BadInput
from gengap.pipeline.fingerprints import data_files, file_digest
from gengap.pipeline.survey import Survey
from gengap.study.data import SampleData, TableData
from gengap.study.imports import follow_imports, modules_named
from gengap.study.schema import DEFAULT_REPLICATES, Study
from gengap.study.yaml_file import read_yaml

_AMOUNTS = ("replicates", "precision", "max_replicates")
_HOME_FOLDER = r"/(?:home|Users)/\w"
_ABSOLUTE_VALUE = re.compile(r"""(?:: |- )['"]?(/[\w.-]+/[^\s'"]*)""")


@dataclass
class Inputs:
    files: dict[str, bytes] = field(default_factory=dict)
    studies: list[str] = field(default_factory=list)
    data: list[DataFile] = field(default_factory=list)


def inputs_of(survey: Survey, *, with_data: bool) -> Inputs:
    inputs = Inputs()
    for name, study in survey.studies.items():
        assert study.file is not None
        tables = {key: _add_table(inputs, path, with_data) for key, path in data_files(study).items()}
        modules = follow_imports(modules_named(study), study.folder)[0].values()
        own = {file: file.read_bytes() for file in modules} | {study.file: _resolved(study, tables)}
        _refuse_absolute_paths(own, study.file, survey.folder.path)
        inputs.files |= {f"studies/{name}/{file.relative_to(study.folder)}": own[file] for file in own}
        inputs.studies.append(f"studies/{name}/{study.file.name}")
    return inputs


def _add_table(inputs: Inputs, path: Path, included: bool) -> str:
    """Return the table's place. It keeps its name, which the results quote, and is held once."""
    checksum = file_digest(path)
    namesakes = [table for table in inputs.data if Path(table.path).name.casefold() == path.name.casefold()]
    for table in namesakes:
        if (table.sha256, Path(table.path).name) == (checksum, path.name):
            return table.path
    place = f"data/{len(namesakes) + 1}/{path.name}" if namesakes else f"data/{path.name}"
    inputs.data.append(DataFile(path=place, sha256=checksum, included=included))
    if included:
        inputs.files[place] = path.read_bytes()
    return place


def _resolved(study: Study, tables: dict[str, str]) -> bytes:
    """Return the study's file with what the command and config.yaml decided, and without its comments."""
    assert study.file is not None
    given = read_yaml(study.file)
    settled: dict[str, Any] = {key: getattr(study, key) for key in ("format", "name", "seed", *_AMOUNTS)}
    if not (isinstance(study.data, SampleData | TableData) or study.precision or study.replicates):
        settled["replicates"] = DEFAULT_REPLICATES
    resolved = {key: value for key, value in settled.items() if value is not None}
    resolved |= {key: value for key, value in given.items() if key not in settled}
    data = resolved["data"] = copy.deepcopy(given["data"])
    data.get("sample", data).update({key: f"../../{place}" for key, place in tables.items()})
    yaml = YAML(typ="safe", pure=True)
    yaml.default_flow_style, yaml.width = False, 2**20
    yaml.representer.sort_base_mapping_type_on_output = False  # the order of sweeps is that of the rows
    yaml.dump(resolved, text := io.BytesIO())
    return text.getvalue()


def _refuse_absolute_paths(files: dict[Path, bytes], study: Path, run: Path) -> None:
    """Rewriting a user's text could change what it computes, so that is left to them."""
    folders = {Path.home(), study.parent.resolve(), run.resolve()}
    known = [rf"{re.escape(str(folder))}(?![\w.-])" for folder in folders if folder != folder.parent]
    private = re.compile(rf"""(?<![\w.~-])((?:{"|".join([_HOME_FOLDER, *known])})[^\s'"]*)""")
    for file, content in files.items():
        text = content.decode(errors="replace")
        if found := private.search(text) or (file == study and _ABSOLUTE_VALUE.search(text)):
            raise BadInput(
                f"{file}: {found[1]}: An archive holds no absolute path. "
                "Remove it or make it relative, and run the study again."
            )
