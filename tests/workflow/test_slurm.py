import shlex
import shutil
import subprocess
import sys

import pytest

from gengap.errors import BadInput

# Cancels the job that hangs in a fit, while the command that submitted it goes on.
CANCEL_MIDWAY = """
{gengap} study demo.yaml --profile slurm --no-report --shards 4 &
until [ "$(cat fits.log 2>/dev/null | wc -l)" -gt 25 ]; do kill -0 $! || exit 1; sleep 0.2; done
scancel "$(tail -n 1 fits.log | cut -d ' ' -f 2)"
until squeue --states=cancelled --noheader | grep -q .; do sleep 0.2; done
rm hold
wait $! && squeue --states=all --noheader --sort=i --format='%T %m %l' >jobs.txt
"""


@pytest.fixture
def folder_name():
    return "my {project} in $HOME"


@pytest.mark.parametrize("folder_name", ["it's $HOME", "it's `pwd`", 'it\'s "this"', "a\\b"])
def test_a_path_that_a_jobs_shell_would_misread_is_refused(project):
    with pytest.raises(BadInput, match="Choose another --out"):
        project.build(remote=True)


@pytest.fixture
def on_slurm(project, root, require):
    can_isolate = shutil.which("unshare") and not subprocess.run(["unshare", "-nm", "true"]).returncode
    require(shutil.which("slurmctld") and can_isolate, "Slurm, and root to start it")

    def run(script):
        script = script.format(gengap=shlex.join([sys.executable, "-m", "gengap"]))
        command = [root / "tests/workflow/private-slurm", "bash", "-c", script]
        done = subprocess.run(command, cwd=project.folder, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stdout + done.stderr

    return run


def test_a_job_cancelled_midway_is_retried_with_more_and_the_table_is_the_local_one(
    project, on_slurm, undisturbed
):
    (project.folder / "hold").write_text("25")
    on_slurm(CANCEL_MIDWAY)
    assert project.tables() == undisturbed
    jobs = [line.split() for line in (project.folder / "jobs.txt").read_text().splitlines()]
    assert sorted(state for state, _, _ in jobs) == ["CANCELLED", *["COMPLETED"] * 4]
    (_, first_memory, first_time), (_, last_memory, last_time) = jobs[0], jobs[-1]
    assert int(last_memory.rstrip("M")) == 2 * int(first_memory.rstrip("M")) and last_time > first_time
    assert "None" not in {job for _, job in project.fits()}
