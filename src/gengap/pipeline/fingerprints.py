"""Digests of all that decides a result, and of nothing else."""

import hashlib
import sys
import sysconfig
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from gengap.bundled_files import PACKAGE, ROOT
from gengap.simulate.units import Unit
from gengap.study.cells import Setting, settings_of
from gengap.study.data import SampleData, TableData
from gengap.study.imports import follow_imports, generator_paths, import_paths, module_of
from gengap.study.schema import Study

# For each stage: the parts of the package that it runs, and the libraries that shape its output.
_CODE = {
    "fit": (
        "study learners tables sources engines probes simulate losses.py fitting.py randomness.py "
        "pipeline/shards.py",
        "numpy scipy scikit-learn pandas",
    ),
    "aggregate": ("summary advice pipeline/steps/aggregate.py", "pyarrow"),
    "check": ("claims study/claims.py pipeline/steps/check.py pipeline/provenance.py", "gengap snakemake"),
    "plot": ("figures study/figures.py", "matplotlib seaborn"),
    "render": ("report", "jinja2 plotly"),
}
_NOT_FITTING = ("study/claims.py", "study/figures.py")
_ALWAYS_COUNTED = {"gengap", "numpy", "pandas", "scipy", "sklearn", "", *sys.stdlib_module_names}


def digest(*parts: Any) -> str:
    """`parts` are plain data, whose repr is the same in every process."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def code_digest(stage: str) -> str:
    names, libraries = (words.split() for words in _CODE[stage])
    files = [file for name in names for file in _sources(PACKAGE / name)]
    if stage == "fit":
        files = [file for file in files if not file.as_posix().endswith(_NOT_FITTING)]
    if stage == "render":
        files += sorted(file for file in (ROOT / "report").rglob("*") if file.is_file())
    return digest(_contents(files), [metadata.version(name) for name in libraries], sys.version_info[:2])


def data_files(study: Study) -> dict[str, Path]:
    """Return the files that the study reads, by their keys under `data`."""
    names = {}
    if isinstance(study.data, TableData):
        names = {"table": study.data.table}
    elif isinstance(study.data, SampleData):
        names = {"train": study.data.sample.train, "test": study.data.sample.test}
    return {key: path for key, name in names.items() if (path := study.folder / str(name)).is_file()}


def distributions_of(top_level_names: Iterable[str]) -> list[str]:
    """Return the installed distributions that provide these names, beyond those that gengap always uses."""
    return sorted(
        {found for name in set(top_level_names) - _ALWAYS_COUNTED for found in _providers().get(name, [])}
    )


class StudyDigests:
    """The fingerprints of one study, from its files as they are when this is made."""

    def __init__(self, study: Study) -> None:
        self._study = study
        tables = {key: file_digest(path) for key, path in data_files(study).items()}
        self._data = digest(code_digest("fit"), tables, _modules(generator_paths(study), study.folder))
        self._learners = {
            name: _modules(import_paths(dict(learner)), study.folder)
            for name, learner in study.learners.items()
        }
        # What the study file only points to: gengap's own code, tables and modules.
        self.files = digest(self._data, self._learners)

    @property
    def tables(self) -> str:
        study = self._study
        words = study.model_dump(exclude={"format", "title", "description", "claims", "figures"})
        return digest(self.files, code_digest("aggregate"), words, study.shows_curves)

    @property
    def figures(self) -> str:
        return digest(self.tables, code_digest("plot"), self._study.model_dump(include={"figures"}))

    @property
    def claims(self) -> str:
        return digest(self.tables, code_digest("check"), self._study.model_dump(include={"claims"}))

    def of_units(self, settled: Study, units: list[Unit]) -> list[str]:
        """No name, position or count is in these, so a unit keeps its fits when others come and go."""
        data = settled.data.model_dump(exclude={"sweep": True, "table": True, "sample": {"train"}})
        probes = settled.probes.model_dump(exclude={"curves"})
        shared = digest(self._data, data, probes, settled.seed, settled.n_test, settled.loss)
        data_settings = settings_of(settled.data_sweep)
        learners: dict[str, tuple[str, list[Setting]]] = {
            name: (
                digest(self._learners[name], learner.estimator, learner.params),
                settings_of(learner.sweep),
            )
            for name, learner in settled.learners.items()
        }

        def of_unit(unit: Unit) -> str:
            learner, settings = learners[unit.learner]
            rows = [settings[index] for index in unit.settings], [data_settings[index] for index in unit.data]
            return digest(shared, learner, rows, unit.n_train, unit.engines, unit.curve_blocks)

        return list(map(of_unit, units))


def _modules(paths: Iterable[str], folder: Path) -> str:
    """A released package counts by its version; one under development, by its source."""
    local, others = follow_imports(set(map(module_of, paths)), folder)
    files = list(local.values())
    for name in sorted(others - _ALWAYS_COUNTED):
        if spec := name.isidentifier() and find_spec(name):
            places = map(Path, spec.submodule_search_locations or [spec.origin or name])
            files += [file for place in places if not _is_installed(place) for file in _sources(place)]
    return digest(_contents(files), [(name, metadata.version(name)) for name in distributions_of(others)])


def _is_installed(place: Path) -> bool:
    return any(place.is_relative_to(sysconfig.get_path(kind)) for kind in ("purelib", "platlib"))


def _sources(place: Path) -> list[Path]:
    return [place] if place.is_file() else sorted(place.rglob("*.py"))


def _contents(files: Iterable[Path]) -> list[tuple[str, str]]:
    return [(file.name, file_digest(file)) for file in files]


_providers = cache(metadata.packages_distributions)
