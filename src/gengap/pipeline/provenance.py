"""What made a run's results. Nothing here names a user, a host or a folder."""

import json
import platform
import shlex
import subprocess
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import Any

import numpy as np
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from threadpoolctl import threadpool_info

from gengap.bundled_files import ROOT
from gengap.pipeline.fingerprints import distributions_of
from gengap.pipeline.survey import Survey
from gengap.study.imports import follow_imports, modules_named
from gengap.study.schema import Study

FORMAT = 1


def provenance(survey: Survey) -> dict[str, Any]:
    facts = {name: survey.tables(name).receipt.facts for name in survey.studies}
    machines = [machine for own in facts.values() for machine in own["machines"]]
    return {
        "format": FORMAT,
        "gengap": {"version": metadata.version("gengap"), "commit": _commit()},
        "command": _command(survey),
        "quick": survey.request.quick,
        # Those that made the fits, which on a cluster need not be this one.
        **{key: " and ".join(sorted({machine[key] for machine in machines})) for key in machines[0]},
        "packages": packages(survey.studies.values()),
        "studies": [
            {"name": name, "file": survey.file_of(name), **own["sizes"]} for name, own in facts.items()
        ],
    }


def this_machine() -> dict[str, str]:
    """Virtual machines share a processor's name, so its widest instructions and kernels are named too."""
    config = np.show_config(mode="dicts")
    blas, instructions = config["Build Dependencies"]["blas"], config["SIMD Extensions"].get("found", [])
    kernels = sorted({pool["architecture"] for pool in threadpool_info() if pool.get("architecture")})
    return {
        "python": platform.python_version(),
        "platform": f"{platform.system()} {platform.machine()}",
        "cpu": _with_details(_processor(), instructions[-1:]),
        "blas": _with_details(f"{blas['name']} {blas.get('version', '')}".strip(), kernels),
    }


def packages(studies: Iterable[Study]) -> dict[str, str]:
    """Return the version of all that gengap and the studies' own estimators depend on."""
    imported = [name for study in studies for name in follow_imports(modules_named(study), study.folder)[1]]
    return dependencies(["gengap", *distributions_of(imported)])


def dependencies(distributions: Iterable[str]) -> dict[str, str]:
    """Return the version of these and of all that they need, except gengap's."""
    pending, versions = list(distributions), {}
    while pending:
        name = canonicalize_name(pending.pop())
        if name not in versions and (found := next(iter(metadata.distributions(name=name)), None)):
            versions[name] = found.version
            needs = map(Requirement, found.requires or [])
            pending += [need.name for need in needs if not need.marker or need.marker.evaluate({"extra": ""})]
    return {name: versions[name] for name in sorted(versions) if name != "gengap"}


def _command(survey: Survey) -> str:
    request = survey.request
    if request.archive:
        words = ["reproduce", request.archive]
    elif request.document == "lectures":
        words = ["report", *(["--only", *survey.studies] * request.only), *["--quick"] * request.quick]
    else:
        words = ["study", *map(survey.file_of, survey.studies), *["--quick"] * request.quick]
    seeds = {study.seed for study in survey.studies.values()}
    if request.seed is not None or (request.default_seed and len(seeds) == 1 and not request.archive):
        words += ["--seed", str(seeds.pop())]
    return shlex.join(["gengap", *words])


def _commit() -> str | None:
    """A clone and an install from git know their commit; a wheel does not."""
    if (ROOT / ".git").exists():
        asked = subprocess.run("git rev-parse HEAD", shell=True, cwd=ROOT, capture_output=True, text=True)
        return asked.stdout.strip() or None
    origin = json.loads(metadata.distribution("gengap").read_text("direct_url.json") or "{}")
    commit: str | None = origin.get("vcs_info", {}).get("commit_id")
    return commit


def _with_details(name: str, details: list[str]) -> str:
    return f"{name} ({', '.join(details)})" if details else name


def _processor() -> str:
    if platform.system() == "Darwin":
        return subprocess.check_output(["sysctl", "-n", "machdep.cpu.brand_string"], text=True).strip()
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.machine())
