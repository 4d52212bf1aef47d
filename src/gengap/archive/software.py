"""gengap itself, workflow included, as a folder that pip can install."""

import json
from collections.abc import Mapping
from importlib import metadata

from gengap.archive.manifest import SOFTWARE
from gengap.bundled_files import PACKAGE, ROOT

BUNDLED = f"{SOFTWARE}/gengap/bundled"
SNAKEFILE = f"{BUNDLED}/Snakefile"

# By kind, so that a table or a note left in a clone's folders stays behind.
_SOURCES = {".py", ".typed", ".smk", ".yaml", ".qmd", ".html", ".css", ".js", ".typ", ".bib"}
_LECTURE_DATA = ROOT / "workflow/studies/data"
_PROJECT = """\
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "gengap"
version = "{version}"
license = "MIT"
requires-python = "{python}"
dependencies = {needs}

[project.scripts]
gengap = "gengap.cli:main"
"""


def software_files() -> dict[str, bytes]:
    """A clone and a wheel give the same files."""
    own = metadata.distribution("gengap")
    needs = [need for need in own.requires or [] if "extra ==" not in need]
    project = _PROJECT.format(
        version=own.version, python=own.metadata["Requires-Python"], needs=json.dumps(needs, indent=4)
    )
    workflow = (
        file
        for folder in ("workflow", "scripts", "report")
        for file in (ROOT / folder).rglob("*")
        if (file.suffix in _SOURCES or (file.parent == _LECTURE_DATA and file.suffix in (".csv", ".md")))
        and file.is_file()
    )
    return {
        f"{SOFTWARE}/pyproject.toml": project.encode(),
        f"{SOFTWARE}/LICENSE": (own.read_text("licenses/LICENSE") or "").encode(),
        SNAKEFILE: (ROOT / "Snakefile").read_bytes(),
        # The clone's own may name the user's folders, and the studies hold all of it that decides a number.
        f"{BUNDLED}/config.yaml": b"formats: [html, pdf]\n",
        **{f"{BUNDLED}/{file.relative_to(ROOT)}": file.read_bytes() for file in workflow},
        **package_files(),
    }


def package_files() -> dict[str, bytes]:
    files = {file.relative_to(PACKAGE): file for file in PACKAGE.rglob("*") if file.suffix in _SOURCES}
    return {
        f"{SOFTWARE}/gengap/{name}": file.read_bytes()
        for name, file in files.items()
        if name.parts[0] != "bundled"
    }


def requirements(packages: Mapping[str, str]) -> bytes:
    return "".join(f"{name}=={version}\n" for name, version in packages.items()).encode()
