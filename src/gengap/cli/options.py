"""The options that every verb which runs the workflow shares."""

import shutil
import subprocess
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

import platformdirs

from gengap.bundled_files import ROOT
from gengap.errors import BadInput, suggest
from gengap.pipeline.request import Request

_PROFILES = ROOT / "workflow/profiles"


def with_options(request: Request, arguments: Namespace) -> Request:
    given = vars(arguments)
    changes = {key: given[key] for key in ("out", "seed", "cores", "shards") if given.get(key) is not None}
    return replace(
        request,
        **changes,
        quick=request.quick or given.get("quick", False),
        goal="tables" if given.get("no_report") else request.goal,
        remote=arguments.profile is not None
        or any(flag.startswith("--executor") for flag in arguments.flags),
    )


def snakemake_flags(arguments: Namespace) -> list[str]:
    return [*(_profile_flags(arguments.profile) if arguments.profile else []), *arguments.flags]


def _profile_flags(profile: str) -> list[str]:
    if Path(profile).exists() and (profile != "slurm" or any(Path(profile).glob("*.yaml"))):
        return ["--profile", str(Path(profile).resolve())]
    if profile != "slurm":
        # Snakemake looks for a name in the user's and the site's configuration.
        places = [platformdirs.user_config_path("snakemake"), platformdirs.site_config_path("snakemake")]
        known = ["slurm", *(path.name for place in places for path in place.glob("*"))]
        if profile not in known:
            raise BadInput(f"--profile: {profile}: There is no such profile. {suggest(profile, known)}")
        return ["--profile", profile]
    if not shutil.which("sbatch"):
        raise BadInput("--profile: slurm: There is no sbatch here. Run this on the cluster's login node.")
    # Accounting remembers finished jobs for good; squeue, only for minutes.
    accounts = (
        shutil.which("sacct") and not subprocess.run(["sacct", "-S", "now"], capture_output=True).returncode
    )
    return ["--profile", str(_PROFILES / "slurm"), *(["--slurm-status-command", "sacct"] if accounts else [])]
