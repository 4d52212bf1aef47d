import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from gengap.errors import BadInput, RunFailed
from gengap.report import quarto
from gengap.report.quarto import find_katex, find_quarto


@pytest.fixture(autouse=True)
def bare_machine(tmp_path, monkeypatch):
    """No Quarto, an empty cache, and a channel that cannot be reached."""
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.delenv("GENGAP_QUARTO", raising=False)
    monkeypatch.setattr(quarto.platformdirs, "user_cache_path", lambda name: tmp_path / "cache")
    monkeypatch.setattr(quarto, "CHANNEL", (tmp_path / "no-channel").as_uri())


def program(folder, script=""):
    folder.mkdir()
    (folder / "quarto").write_text(f"#!/bin/sh\n{script}")
    (folder / "quarto").chmod(0o755)
    return folder / "quarto"


def test_the_setting_comes_before_the_variable_and_that_before_path(tmp_path, monkeypatch):
    on_path, named, chosen = (program(tmp_path / name) for name in ["bin", "named", "a choice"])
    assert find_quarto().program == on_path
    monkeypatch.setenv("GENGAP_QUARTO", str(named))
    assert find_quarto().program == named
    assert find_quarto(str(chosen)).program == chosen


def test_a_setting_that_names_no_program_is_bad_input():
    with pytest.raises(BadInput, match="quarto: 'nowhere' is not a program"):
        find_quarto("nowhere")


def test_a_failure_of_quarto_is_reported_in_its_own_words(tmp_path):
    program(tmp_path / "bin", "echo 'ERROR: no room' >&2; echo 'Stack trace: at x'; exit 1")
    with pytest.raises(RunFailed, match=r"ERROR: no room$"):
        find_quarto().run("render", folder=tmp_path)


def test_without_the_channel_the_message_says_what_to_do():
    with pytest.raises(RunFailed, match=r"Connect to the network.*GENGAP_QUARTO"):
        find_quarto()
    said = []
    assert find_katex(said.append) is None
    assert "MathML" in said[-1]


def test_an_interrupted_installation_is_made_again_and_only_once(monkeypatch):
    async def interrupted(package, prefix, with_dependencies):
        (prefix / "half").touch()
        raise KeyboardInterrupt

    async def slow(package, prefix, with_dependencies):
        await asyncio.sleep(0.1)
        (prefix / "whole").touch()

    monkeypatch.setattr(quarto, "_install", interrupted)
    with pytest.raises(KeyboardInterrupt):
        find_quarto()
    monkeypatch.setattr(quarto, "_install", slow)
    said = []
    with ThreadPoolExecutor() as pool:
        (prefix,) = set(pool.map(lambda _: find_quarto(say=said.append).program.parents[1], range(3)))
    assert len(said) == 1
    assert (prefix / "whole").exists()
    assert not (prefix / "half").exists()
