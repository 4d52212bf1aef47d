"""Running a step as a job, so that what it has to say reaches the user's terminal."""

import gc
import os
import re
import sys
import traceback
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import ModuleType

from gengap.errors import BadInput, RunFailed, describe
from gengap.pipeline.folder import RunFolder
from gengap.pipeline.plan import Plan

MESSAGE = re.compile(r"^gengap: (note|mistake|failure): (.*)", re.MULTILINE)


def use_one_thread() -> None:
    """Sums depend on the number of threads, and jobs already fill the cores. Call before importing numpy."""
    for library in "OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "VECLIB_MAXIMUM":
        os.environ[f"{library}_THREADS"] = "1"


def import_quickly(module: str) -> ModuleType:
    """The garbage collector would go through all that libraries define, again and again, and find nothing."""
    gc.disable()
    try:
        return import_module(module)
    finally:
        gc.freeze()
        gc.enable()


def note(message: str) -> None:
    _say("note", message)


def run_step(name: str, module: str | None = None) -> None:
    """Run the function `name` of `module`, or of the step of that name, with the plan and the arguments."""
    use_one_thread()
    try:
        plan = Plan.read(RunFolder(Path.cwd().parent))
        os.chdir(plan.started_in)
        step: Callable[..., None] = getattr(import_quickly(module or f"gengap.pipeline.steps.{name}"), name)
        step(plan, *sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(1)
    except BaseException as error:
        known = isinstance(error, BadInput | RunFailed)
        message = str(error) if known else f"The {name} step stopped with {describe(error)}"
        _say("mistake" if isinstance(error, BadInput) else "failure", message)
        traceback.print_exc()
        sys.exit(1)


def _say(kind: str, message: str) -> None:
    """Standard output passes through Snakemake, even on a full disk. The log also returns from a cluster."""
    for stream in sys.stdout, sys.stderr:
        print(f"gengap: {kind}: {' '.join(message.splitlines())}", file=stream, flush=True)
