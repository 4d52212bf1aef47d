"""Running Snakemake as a subprocess, pass after pass, until a request is met."""

import json
import os
import re
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import IO

from gengap.bundled_files import ROOT
from gengap.errors import BadInput, RunFailed
from gengap.pipeline.adapter import MESSAGE
from gengap.pipeline.lock import owning
from gengap.pipeline.plan import Plan
from gengap.pipeline.planning import has_work, make_plan
from gengap.pipeline.progress import Display
from gengap.pipeline.request import Request
from gengap.pipeline.survey import Survey
from gengap.report.quarto import find_quarto

_LINES_KEPT = 100_000
_CANCEL_SECONDS = 60
_SNAKEMAKE_FAULT = re.compile(
    r"(?:Error in |\w*Error\b|\w*Exception\b|snakemake: error|Error:).*(?:\n.*){0,2}"
)


def drive(request: Request, flags: Sequence[str] = ()) -> tuple[Survey, bool]:
    """Bring the request's folder up to date, and return its survey and whether there was anything to do.

    `flags` go to Snakemake. They may keep it from finishing, as `--dry-run` does.
    """
    survey = Survey(request)
    with owning(survey.folder), Display() as display:
        if not has_work(survey) and not flags:
            survey.remember()
            return survey, False
        no_quarto = _quarto_problem(survey, display)
        if no_quarto:
            survey.request = replace(request, goal="figures")
        while True:
            display.planning()
            plan = make_plan(survey)
            finished = _run(plan, flags, display)
            # Surveyed again only for the results: the studies stay as they were read.
            survey.forget_staleness()
            if not (finished and plan.continues):
                break
    if no_quarto:
        raise RunFailed(f"The tables and figures are in {survey.folder.path}. {no_quarto}")
    return survey, True


def _quarto_problem(survey: Survey, display: Display) -> RunFailed | None:
    """Install Quarto now if the report needs it, so that the user hears of it."""
    if survey.request.goal == "report" and "render" in survey.stale_rules:
        try:
            find_quarto(survey.request.quarto, display.say)
        except RunFailed as problem:
            return problem
    return None


def _run(plan: Plan, flags: Sequence[str], display: Display) -> bool:
    plan.logs.mkdir(parents=True)
    (config := plan.folder.work / "config.json").write_text(json.dumps({"planned": str(plan.folder.path)}))
    command = [
        *(sys.executable, "-P", str(ROOT / "scripts" / "launch.py")),
        *("--cores", str(plan.cores), "--scheduler", "greedy"),
        # Every output appears whole or not at all, so one that exists is worth keeping.
        *("--keep-going", "--keep-incomplete", "--rerun-triggers", "mtime", "--nocolor"),
        *flags,
        *(
            "--snakefile",
            str(ROOT / "Snakefile"),
            "--directory",
            str(plan.folder.state),
            "--configfile",
            str(config),
        ),
    ]
    lines: deque[str] = deque(maxlen=_LINES_KEPT)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=plan.folder.state, start_new_session=True, **pipes) as snakemake:  # type: ignore[call-overload]
        reader = threading.Thread(target=_log, args=(snakemake.stdout, plan.logs / "snakemake.log", lines))
        reader.start()
        try:
            display.follow(plan, snakemake)
        finally:
            _stop(snakemake)
            reader.join()
    output = "".join(lines)
    logs = "".join(log.read_text(errors="replace") for log in sorted(plan.logs.glob("*.job.log")))
    messages = list(dict.fromkeys(MESSAGE.findall(output + logs)))
    for message in (message for kind, message in messages if kind == "note"):
        display.say(message)
    if snakemake.returncode:
        raise _failure(plan, snakemake.returncode, messages, output)
    if not (finished := all(plan.stamp(rule).exists() for rule in plan.rules)) or {"-n", "--dry-run"} & {
        *flags
    }:
        print(output, end="")
    return finished


def _log(stream: IO[bytes], path: Path, lines: deque[str]) -> None:
    for line in stream:
        lines.append(line.decode(errors="replace"))
        with suppress(OSError), path.open("ab") as log:  # on a full disk the pipe must still be drained
            log.write(line)


def _stop(snakemake: subprocess.Popen[bytes]) -> None:
    """Let Snakemake cancel its jobs, then end whatever it has left behind."""
    assert snakemake.stdin is not None
    snakemake.stdin.close()
    try:
        snakemake.wait(_CANCEL_SECONDS)
    finally:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(snakemake.pid, signal.SIGKILL)


def _failure(plan: Plan, status: int, messages: list[tuple[str, str]], output: str) -> BadInput | RunFailed:
    for kind, message in messages:
        if kind == "mistake":
            return BadInput(message)
    if status == 2 and "snakemake: error:" in output:
        return BadInput(f"Snakemake: {output.rpartition('snakemake: error:')[2].strip()}")
    reasons = [message for kind, message in messages if kind == "failure"] or [_reason(status, output)]
    closing = f"Finished jobs are kept. The logs are in {os.path.relpath(plan.logs)}"
    return RunFailed("\n".join([*reasons[:3], closing]))


def _reason(status: int, output: str) -> str:
    """Explain a failure that no step could report itself."""
    if queued := re.search(r"SLURM-job '\w+' failed, SLURM status is: '\w+'", output):
        return f"{queued[0]}. Run the same command again to redo it."
    if status < 0:
        return "Snakemake was killed. Run the same command again to go on."
    if rule := re.search(r"Error in rule (\w+)", output):
        return (
            f"A {rule[1]} job crashed or was killed, perhaps for lack of memory. Run the same command again."
        )
    fault = _SNAKEMAKE_FAULT.search(output)
    return f"Snakemake stopped: {' '.join((fault[0] if fault else output[-400:]).split())}"
