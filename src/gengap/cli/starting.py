"""The verb that writes a first study."""

import shlex
from argparse import Namespace

from gengap.bundled_files import ROOT
from gengap.errors import BadInput


def init(arguments: Namespace) -> None:
    file = arguments.file
    if file.exists() or file.is_symlink():
        raise BadInput(f"{file}: It exists already. Give another name: gengap init other.yaml")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes((ROOT / "workflow/starter.yaml").read_bytes())
    print(f"Wrote {file}. Edit it, then run: gengap study {shlex.quote(str(file))}")
