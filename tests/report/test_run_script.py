"""./run, in a clone whose environment holds programs that only say how they were called."""

import shutil
import subprocess

import pytest

from gengap.bundled_files import ROOT


@pytest.fixture
def clone(tmp_path):
    clone = tmp_path.resolve() / "a clone"
    (clone / ".venv/bin").mkdir(parents=True)
    shutil.copy(ROOT / "run", clone)
    (clone / "requirements.lock").write_text("one")
    (clone / "pyproject.toml").write_text("one")
    scripts = dict.fromkeys(["gengap", "pytest", "pip"], 'printf "%s|" "$(pwd -P)" "${0##*/}" "$@"')
    for name, script in (scripts | {"python": 'echo "$*" >> installs; sleep 0.1'}).items():
        (clone / ".venv/bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (clone / ".venv/bin" / name).chmod(0o755)
    return clone


@pytest.mark.parametrize(
    ("arguments", "folder", "call"),
    [
        ([], "", "gengap|report|"),
        (["study", "my study.yaml"], "", "gengap|study|my study.yaml|"),
        (["exec", "pip", "list"], "", "pip|list|"),
        (["test", "-x"], "a clone", "pytest|-n|auto|-m|not slow|-x|"),
        (["test", "link::name"], "", "pytest|-n|auto|-m|not slow|link::name|"),
    ],
)
def test_arguments_and_folder_reach_the_program_through_a_link(clone, arguments, folder, call):
    (clone.parent / "link").symlink_to("a clone/run")
    printed = subprocess.check_output(["./link", *arguments], cwd=clone.parent, text=True)
    assert printed == f"{clone.parent / folder}|{call}"


def test_packages_are_installed_once_and_again_only_after_a_change(clone):
    def installs_after_two_at_once():
        started = [subprocess.Popen([clone / "run", "exec", "true"]) for _ in range(2)]
        assert [process.wait() for process in started] == [0, 0]
        return (clone / "installs").read_text().count("--require-hashes")

    assert installs_after_two_at_once() == 1
    assert installs_after_two_at_once() == 1
    for count, file in enumerate(["requirements.lock", "pyproject.toml"], start=2):
        (clone / file).write_text("two")
        assert installs_after_two_at_once() == count


def test_a_failed_installation_stops_with_a_remedy_and_is_not_recorded(clone):
    (clone / ".venv/bin/python").write_text("#!/bin/sh\nexit 1\n")
    finished = subprocess.run([clone / "run"], capture_output=True, text=True)
    assert (finished.returncode, finished.stdout) == (1, "")
    assert "Check the network" in finished.stderr
    assert not (clone / ".venv/recipe").exists()
