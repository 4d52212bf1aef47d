"""Each test stops a real run in the third of its four jobs."""

import os
import resource
import shlex
import shutil
import signal
import subprocess
import sys

import pytest

COMMAND = "study", "demo.yaml", "--no-report", "--cores", "1", "--shards", "4"
FITS_BEFORE = 25


def finishes_with_only_the_lost_fits(project, undisturbed, lost):
    project.release()
    before = len(project.fits())
    project.run(*COMMAND)
    assert len(project.fits()) - before == lost
    assert project.tables() == undisturbed


def test_after_ctrl_c_the_same_command_finishes(project, undisturbed):
    default = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    run = project.start_and_hold(FITS_BEFORE, *COMMAND, preexec_fn=default)
    run.send_signal(signal.SIGINT)
    _, said = run.communicate(timeout=120)
    assert run.returncode == 1 and "Interrupted" in said and "Traceback" not in said
    finishes_with_only_the_lost_fits(project, undisturbed, 20)


def test_a_live_run_is_refused_by_name_and_a_killed_ones_lock_is_cleared(project, undisturbed):
    run = project.start_and_hold(FITS_BEFORE, *COMMAND)
    assert f"process {run.pid} on" in project.run(*COMMAND, status=1)
    run.kill()
    run.wait()
    project.run(*COMMAND, "--", "--dry-run")  # by its end, the killed run's job has been ended too
    finishes_with_only_the_lost_fits(project, undisturbed, 20)


@pytest.mark.slow
def test_after_snakemake_is_killed_the_same_command_finishes(project, undisturbed):
    run = project.start_and_hold(FITS_BEFORE, *COMMAND)
    os.kill(os.getpgid(int(project.fits()[-1][0])), signal.SIGKILL)
    assert "Snakemake was killed" in run.communicate(timeout=120)[1]
    finishes_with_only_the_lost_fits(project, undisturbed, 20)


def test_a_killed_job_is_named_and_the_others_finish(project, undisturbed):
    run = project.start_and_hold(FITS_BEFORE, *COMMAND)
    os.kill(int(project.fits()[-1][0]), signal.SIGKILL)
    project.release()
    assert "fit job crashed or was killed" in run.communicate(timeout=120)[1] and run.returncode == 1
    finishes_with_only_the_lost_fits(project, undisturbed, 10)


def test_after_a_write_fails_for_want_of_space_the_same_command_finishes(project, undisturbed):
    # Enough for the shards of one block, but not for the table of curves.
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (39_000, 39_000))  # noqa: E731
    assert "File too large" in project.run(*COMMAND, status=1, preexec_fn=limit)
    assert not list(project.out.rglob("*unfinished"))
    finishes_with_only_the_lost_fits(project, undisturbed, 0)


@pytest.mark.slow
@pytest.mark.parametrize("kilobytes", [96, 200])
def test_after_the_disk_fills_the_same_command_finishes(project, undisturbed, require, kilobytes):
    require(shutil.which("unshare") and not subprocess.run(["unshare", "-m", "true"]).returncode, "root")
    gengap = shlex.join([sys.executable, "-m", "gengap", *COMMAND, "--out", "small"])
    script = f"""
        mkdir small && mount -t tmpfs -o size={kilobytes}k tmpfs small && ! {gengap} &&
        mount -o remount,size=50m small && {gengap} && cp -r small kept
    """
    done = subprocess.run(
        ["unshare", "-m", "bash", "-c", script], cwd=project.folder, capture_output=True, text=True
    )
    assert done.returncode == 0 and "No space left" in done.stderr and "Traceback" not in done.stderr, (
        done.stderr
    )
    assert project.tables(project.folder / "kept") == undisturbed
