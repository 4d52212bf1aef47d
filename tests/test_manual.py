"""The manual's studies are valid, its links lead somewhere, and its commands run."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from ruamel.yaml import YAML

from gengap.claims.references import checked_design
from gengap.cli import main
from gengap.study.loading import load_study

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, *languages):
    found = re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
    return [(language, code) for language, code in found if language in languages]


@each_page
def test_links_lead_to_files_and_headings(page):
    for path, heading in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        text = (page.parent / (path or page.name)).read_text()
        headings = [title.lower().replace(" ", "-") for title in re.findall(r"^#+ (.*)", text, re.MULTILINE)]
        assert not heading or heading in headings


@each_page
def test_whole_studies_are_valid(page):
    for _, code in blocks(page, "yaml"):
        if {"data", "learners"} <= (given := YAML(typ="safe").load(code)).keys():
            assert checked_design(load_study(given))[1]


def test_the_schema_takes_every_shipped_study_and_refuses_a_misspelt_key(capsys):
    assert main(["schema"]) == 0
    validator = jsonschema.Draft202012Validator(json.loads(capsys.readouterr().out))
    for path in [
        *ROOT.glob("workflow/studies/*.yaml"),
        *ROOT.glob("examples/*.yaml"),
        ROOT / "workflow/starter.yaml",
    ]:
        study = YAML(typ="safe").load(path)
        assert [error.message for error in validator.iter_errors(study)] == [], path.name
        assert not validator.is_valid(study | {"n_trian": 3})


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "bash", "python")], ids=lambda page: page.name
)
def test_commands_and_examples_run_in_order(page, tmp_path):
    """A YAML block whose first line names a file is saved as that. `console` blocks need more than CI has."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for language, code in blocks(page, "bash", "python", "yaml"):
        if language != "yaml":
            program = ["bash", "-ec"] if language == "bash" else [sys.executable, "-c"]
            done = subprocess.run(
                [*program, code], cwd=tmp_path, env=environment, capture_output=True, text=True
            )
            assert done.returncode == 0, code + done.stdout + done.stderr
        elif name := re.match(r"# (\S+\.yaml)\n", code):
            (tmp_path / name[1]).write_text(code)
