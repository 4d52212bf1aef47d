"""What in an archived study would run code that its reader has not chosen to install and use."""

import re
from collections.abc import Iterator
from typing import Any

from gengap.study.imports import follow_imports, generator_paths, import_paths, modules_named
from gengap.study.schema import Study

# Public modules only: importing a test, a vendored package or a __main__ runs more than an estimator.
_TRUSTED = re.compile(
    r"(gengap(\.learners\.[a-z]\w*)?|sklearn(\.(?!tests|conftest|externals)[a-z]\w*)+)[.:]\w+"
)


def needing_trust(study: Study) -> list[str]:
    """Nothing is imported to find out."""
    learners = [dict(learner) for learner in study.learners.values()]
    # A module beside the study comes before an installed one, even if it is called sklearn.
    carried = follow_imports(modules_named(study), study.folder)[0].values()
    foreign = [path for path in import_paths(learners) if not _TRUSTED.fullmatch(path)]
    # scikit-learn unpickles whatever it finds in the folder that this parameter names.
    caches = [f"the parameter {key}" for key in _keys(learners) if key.rpartition("__")[2] == "memory"]
    return list(dict.fromkeys([*map(str, carried), *foreign, *generator_paths(study), *caches]))


def _keys(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from map(str, value)
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _keys(item)
