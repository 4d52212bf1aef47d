"""Finding what an import path in a study names, in installed packages or beside the study file."""

import ast
import importlib.util
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gengap.errors import describe, suggest
from gengap.study.data import BUILT_IN_GENERATORS, GeneratorData, SampleData
from gengap.study.fields import Mistake
from gengap.study.schema import Study

# The bytes of each module from beside a study, as they were when it was imported.
_loaded: dict[str, tuple[Path, bytes]] = {}


def import_named(path: str, folder: Path, key: str) -> Any:
    module_name, _, name = path.replace(":", ".").rpartition(".")
    if not all(part.isidentifier() for part in [*module_name.split("."), name]):
        raise Mistake(key, f"{path}: Not an import path. Write it like sklearn.linear_model.Ridge.")
    _prefer_modules_in(folder.resolve(), module_name)
    try:
        module = importlib.import_module(module_name)
    except ModuleNotFoundError as error:
        raise Mistake(key, f"{path}: {error}. Install it, or put it beside the study.") from None
    except Exception as error:
        raise Mistake(key, f"{path}: Importing it raised {describe(error)}. Correct the module.") from None
    if not hasattr(module, name):
        public = [known for known in dir(module) if not known.startswith("_")]
        raise Mistake(key, f"{path}: {module_name} has no {name}. {suggest(name, public)}")
    return getattr(module, name)


def modules_named(study: Study) -> set[str]:
    """Return the module of every import path in the study."""
    learners = [dict(learner) for learner in study.learners.values()]
    return {module_of(path) for path in [*import_paths(learners), *generator_paths(study)]}


def generator_paths(study: Study) -> list[str]:
    if isinstance(study.data, GeneratorData):
        path = study.data.generator
    elif isinstance(study.data, SampleData) and not (study.folder / study.data.sample.test).is_file():
        path = study.data.sample.test
    else:
        return []
    return [] if path in BUILT_IN_GENERATORS else [path]


def module_of(path: str) -> str:
    return path.replace(":", ".").rpartition(".")[0]


def import_paths(value: Any, under_estimator: bool = False) -> Iterator[str]:
    """Yield the text under every `estimator` key, however deep."""
    if isinstance(value, str) and under_estimator:
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from import_paths(item, under_estimator)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from import_paths(item, key == "estimator")


def follow_imports(modules: set[str], folder: Path) -> tuple[dict[str, Path], set[str]]:
    """Return the files in `folder` that these modules are or import, and the other top-level names."""
    local: dict[str, Path] = {}
    seen: set[str] = set()
    installed = set()
    pending = {module.partition(".")[0] for module in modules}
    while pending:
        seen.add(top := pending.pop())
        files = _files_of(top, folder)
        if not files:
            installed.add(top)
        local |= files
        pending |= {name for file in files.values() for name in _imported_by(file)} - seen
    return dict(sorted(local.items())), installed


def _files_of(top: str, folder: Path) -> dict[str, Path]:
    if not top.isidentifier() or top == "gengap":
        return {}
    files = [*folder.glob(f"{top}.py"), *folder.glob(f"{top}/**/*.py")]
    names = (".".join(file.relative_to(folder).with_suffix("").parts) for file in files)
    return {name.removesuffix(".__init__"): file for name, file in zip(names, files, strict=True)}


def _imported_by(file: Path) -> Iterator[str]:
    try:
        tree = ast.parse(file.read_bytes())
    except SyntaxError:
        return  # importing it gives the better message
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]


def _prefer_modules_in(folder: Path, module: str) -> None:
    """Make imports see the folder's files as they are now, not another study's or an earlier edit."""
    local, _ = follow_imports({module}, folder)
    current = {name: (file, file.read_bytes()) for name, file in local.items()}
    if not local or (sys.path[0] == str(folder) and current.items() <= _loaded.items()):
        return
    for name, file in local.items():
        if name in _loaded and _loaded[name] != current[name]:
            for stale in local:
                sys.modules.pop(stale, None)
        # Python trusts cached bytecode after an edit of equal length within the same second.
        Path(importlib.util.cache_from_source(str(file))).unlink(missing_ok=True)
    _loaded.update(current)
    sys.path[:] = [str(folder), *(entry for entry in sys.path if entry != str(folder))]
    importlib.invalidate_caches()
