"""The verbs that help to write a study."""

import json
import shlex
from argparse import Namespace

from gengap.bundled_files import ROOT
from gengap.errors import BadInput, suggest
from gengap.pipeline.fingerprints import data_files
from gengap.pipeline.request import LECTURES
from gengap.study.loading import load_study
from gengap.study.schema import Study


def init(arguments: Namespace) -> None:
    file, model = arguments.file, ROOT / "workflow/starter.yaml"
    if arguments.lecture is not None:
        known = {path.stem: path for path in LECTURES.glob("*.yaml")}
        if (name := arguments.lecture) not in known:
            raise BadInput(f"--from: {name}: There is no such lecture study. {suggest(name, known)}")
        model = known[name]
    if file.exists() or file.is_symlink():
        raise BadInput(f"{file}: It exists already. Give another name: gengap init other.yaml")
    tables = data_files(load_study(model)).values()
    copies = {file.parent / table.relative_to(model.parent): table.read_bytes() for table in tables}
    for copy, content in copies.items():
        if copy.exists() and copy.read_bytes() != content:
            raise BadInput(f"{copy}: It exists already, with other rows. Write the study to another folder.")
    for copy, content in (copies | {file: model.read_bytes()}).items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(content)
    print(f"Wrote {file}. Edit it, then run: gengap study {shlex.quote(str(file))}")


def schema(_: Namespace) -> None:
    print(json.dumps(Study.model_json_schema(), indent=1))
