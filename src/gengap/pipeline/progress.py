"""One progress bar for a whole run, with the time that is left."""

import subprocess
from contextlib import suppress
from time import monotonic
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TaskProgressColumn, TextColumn

from gengap.pipeline.plan import Plan

# What each rule is called, and about how many seconds it takes: a fixed part, and a part for each study.
_RULES = {
    "aggregate": ("Aggregating", 1.0, 0.1),
    "check": ("Checking claims", 0.5, 0.0),
    "plot": ("Drawing figures", 2.0, 0.4),
    "stage": ("Writing the report", 1.0, 0.05),
    "render": ("Rendering with Quarto", 3.0, 0.15),
}
_START_SECONDS = 3.0
_SECONDS_BETWEEN_LINES = 60  # where there is no terminal to redraw


def duration(seconds: float) -> str:
    for unit, length in ("days", 86_400), ("h", 3600), ("min", 60):
        if seconds >= 1.5 * length:
            return f"{seconds / length:,.{int(seconds < 10 * length)}f} {unit}"
    return f"{max(seconds, 1):.0f} s"


class Display:
    def __init__(self) -> None:
        self._console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
        columns = SpinnerColumn(), TextColumn("{task.description}"), BarColumn(), TaskProgressColumn()
        self._bar = Progress(
            *columns,
            TextColumn("{task.fields[left]}"),
            console=self._console,
            transient=True,
            # Planning forks, and a refreshing thread could hold a lock just then.
            auto_refresh=False,
            redirect_stdout=False,
            redirect_stderr=False,
            disable=not self._console.is_terminal,
        )
        self._task = self._bar.add_task("", total=1, left="", visible=False)
        self._said, self._said_at = "", monotonic()

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.live.stop()

    def say(self, message: str) -> None:
        self._console.print(message)

    def planning(self) -> None:
        self._show("Checking the studies", 0, "")

    def follow(self, plan: Plan, snakemake: subprocess.Popen[bytes]) -> None:
        """Show the plan's progress until Snakemake ends."""
        start, fitting = monotonic(), _Fitting(plan)
        while snakemake.poll() is None:
            pending = [_RULES[rule] for rule in plan.rules if not plan.stamp(rule).exists()]
            left = sum(fixed + each * plan.studies for _, fixed, each in pending)
            if fitting_left := fitting.seconds_left():
                doing = f"Fitting in {len(plan.jobs):,} job{'s' * (len(plan.jobs) > 1)}"
            else:
                doing = pending[0][0] if pending else self._said
            spent, left = monotonic() - start, left + fitting_left
            self._show(doing, spent / (spent + left + 1e-9), f"about {duration(left)} left")
            with suppress(subprocess.TimeoutExpired):
                snakemake.wait(0.25 + len(plan.jobs) / 500)

    def _show(self, doing: str, share: float, left: str) -> None:
        self._bar.update(
            self._task, description=doing, completed=share, left=left, visible=True, refresh=True
        )
        if self._bar.disable and (
            doing != self._said or monotonic() > self._said_at + _SECONDS_BETWEEN_LINES
        ):
            self.say(f"{doing} ({left})" if left else doing)
            self._said_at = monotonic()
        self._said = doing


class _Fitting:
    """The time left for the fits: predicted at first, and more and more from their pace so far."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._start = plan, monotonic()
        self._done = dict.fromkeys(plan.jobs, 0.0)
        self._running = set(plan.jobs)

    def seconds_left(self) -> float:
        plan = self._plan
        for job in list(self._running):
            if plan.shard(job).exists():
                self._done[job] = plan.jobs[job].seconds
                self._running.remove(job)
            else:
                with suppress(OSError, ValueError):  # not started, or being written
                    self._done[job] = float(plan.progress(job).read_text())
        if not self._running:
            return 0.0
        total, done = sum(size.seconds for size in plan.jobs.values()), sum(self._done.values())
        at_once = len(plan.jobs) if plan.remote else min(plan.cores, len(plan.jobs))
        # The prediction counts as much as a twentieth of the work, observed.
        pace = (monotonic() - self._start + _START_SECONDS + total / 20 / at_once) / (done + total / 20)
        return max(total - done, 1e-3) * pace if done else total / at_once + _START_SECONDS
