"""What the Snakefile needs in Python: a plan, whoever started Snakemake."""

import atexit
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from gengap.errors import BadInput, RunFailed
from gengap.pipeline.folder import RunFolder
from gengap.pipeline.lock import owning, workflow_lock
from gengap.pipeline.plan import Plan

_PLANNED = "GENGAP_PLANNED"

_locks = ExitStack()
atexit.register(_locks.close)


def open_plan(config: Mapping[str, Any], *, main: bool, cores: int | None, remote: bool) -> Plan:
    """`main` is false where Snakemake parses the Snakefile again to run one job on a cluster."""
    if planned := config.get("planned") or (not main and os.environ[_PLANNED]):
        plan = Plan.read(RunFolder(Path(planned)))
        if main:
            _follow_driver(plan)
        return plan
    try:
        plan = _plan_here(config, cores, remote)
    except (BadInput, RunFailed) as error:
        print(error, file=sys.stderr)
        # Snakemake would turn any exception, even SystemExit, into a dump.
        os._exit(2 if isinstance(error, BadInput) else 1)
    os.environ[_PLANNED] = str(plan.folder.path)
    return plan


def finish(plan: Plan, config: Mapping[str, Any]) -> None:
    """End a pass of plain `snakemake`. Where a precision is still to be reached, start the next."""
    if "planned" in config:
        return
    if not plan.continues:
        print(f"The results are in {plan.folder.path}", file=sys.stderr)
        return
    _locks.close()
    if status := subprocess.call([sys.executable, *sys.orig_argv[1:]], cwd=plan.started_in):
        os._exit(status)


def _plan_here(config: Mapping[str, Any], cores: int | None, remote: bool) -> Plan:
    from gengap.pipeline.planning import make_plan
    from gengap.pipeline.request import Request, available_cores, read_config
    from gengap.pipeline.survey import Survey

    request = Request.of_config(read_config(config))
    usable = available_cores() if remote or not cores else min(cores, available_cores())
    survey = Survey(replace(request, cores=usable, remote=remote))
    _locks.enter_context(owning(survey.folder))
    return make_plan(survey)


def _follow_driver(plan: Plan) -> None:
    """Interrupt Snakemake and its jobs when the gengap command goes, which closes their standard input."""

    def wait() -> None:
        with suppress(OSError):
            os.read(sys.stdin.fileno(), 1)
        os.killpg(os.getpid(), signal.SIGINT)  # the command made Snakemake the leader of its own group

    _locks.enter_context(workflow_lock(plan.folder))
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background jobs ignore it
    threading.Thread(target=wait, daemon=True).start()
