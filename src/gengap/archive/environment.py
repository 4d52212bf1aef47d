"""What differs between the place where an archive was made and the place where it was run again."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import BaseModel, ValidationError

from gengap.archive.container import Archive, sha256
from gengap.archive.manifest import SOFTWARE
from gengap.archive.software import package_files
from gengap.errors import BadInput
from gengap.pipeline.fingerprints import distributions_of
from gengap.pipeline.provenance import dependencies
from gengap.pipeline.survey import Survey
from gengap.study.imports import follow_imports, modules_named

_COMPUTING = {"numpy", "pandas", "pyarrow", "scikit-learn", "scipy"}
_MACHINE = {"python": "Python", "platform": "platform", "cpu": "processor", "blas": "BLAS"}
_NOT_COMPUTING = tuple(f"{SOFTWARE}/gengap/{part}/" for part in ("archive", "bundled", "cli", "report"))


class Made(BaseModel):
    """The part of provenance.json that describes the environment."""

    gengap: dict[str, str | None]
    python: str
    platform: str
    cpu: str
    blas: str
    packages: dict[str, str]


@dataclass(frozen=True)
class Change:
    name: str
    archived: str
    here: str
    moves_numbers: bool = True


def recorded(archive: Archive) -> Made:
    try:
        return Made.model_validate_json(archive.read("provenance.json"))
    except (KeyError, ValidationError):
        raise BadInput(
            f"{archive.path}: provenance.json is absent or not gengap's. Ask for a new copy."
        ) from None


def changes(archive: Archive, survey: Survey) -> list[Change]:
    then, now = (
        recorded(archive),
        Made.model_validate_json((survey.folder.path / "provenance.json").read_bytes()),
    )
    studies = survey.studies.values()
    imported = [name for study in studies for name in follow_imports(modules_named(study), study.folder)[1]]
    computing = _COMPUTING | dependencies(distributions_of(imported)).keys()
    here = {name: sha256(content) for name, content in package_files().items()}
    found = [
        Change("gengap", _release(then, archive.checksums), _release(now, here)),
        *(Change(word, getattr(then, key), getattr(now, key)) for key, word in _MACHINE.items()),
        *(
            Change(
                name, then.packages.get(name, "absent"), now.packages.get(name, "absent"), name in computing
            )
            for name in sorted(then.packages | now.packages)
        ),
    ]
    return [change for change in found if change.archived != change.here]


def _release(made: Made, checksums: Mapping[str, str]) -> str:
    """A wheel knows no commit, and a clone may be edited, so the source itself is compared."""
    names = (name for name in sorted(checksums) if name.startswith(f"{SOFTWARE}/gengap/"))
    source = [(name, checksums[name]) for name in names if not name.startswith(_NOT_COMPUTING)]
    return f"{made.gengap.get('version')}, source {sha256(repr(source).encode())[:12]}"
