import hashlib
import shutil
import zipfile
from importlib import import_module
from pathlib import Path

import pytest

from gengap.cli import main
from gengap.pipeline import driver
from gengap.pipeline.planning import has_work, make_plan
from gengap.pipeline.steps.fit import fit
from gengap.pipeline.steps.generate import generate
from gengap.pipeline.survey import Survey

WAVE = """\
# A private remark.
data: {f: sin(pi * x), x: "uniform(-1, 1)", noise: "normal(0, 0.3)"}
n_train: [12]
replicates: 400
learners:
  line: {estimator: gengap.Polynomial, sweep: {degree: [0, 1]}}
claims:
  - {id: slope-helps, statement: A line beats a constant., check: e_new(degree=1) < e_new(degree=0)}
"""


class Zip:
    """An archive as anyone with a zip program can change it."""

    def __init__(self, path):
        with zipfile.ZipFile(path) as file:
            self.files = {name: file.read(name) for name in file.namelist()}

    def replace(self, name, old, new):
        assert old.encode() in self.files[name]
        self.files[name] = self.files[name].replace(old.encode(), new.encode(), 1)

    def reseal(self):
        names = sorted(self.files.keys() - {"SHA256SUMS"})
        lines = (f"{hashlib.sha256(self.files[name]).hexdigest()}  {name}\n" for name in names)
        self.files["SHA256SUMS"] = "".join(lines).encode()
        return self

    def save(self, path="edited.zip"):
        with zipfile.ZipFile(path, "w") as file:
            for name, content in self.files.items():
                file.writestr(name, content)
        return path


def drive_here(request, flags=()):
    """Do in this process what Snakemake would."""
    while has_work(survey := Survey(request)):
        plan = make_plan(survey)
        for job in plan.jobs:
            generate(plan, job, "work/sets")
            fit(plan, job, "work/sets")
        for rule in plan.rules:
            if not plan.stamp(rule).exists():
                getattr(import_module(f"gengap.pipeline.steps.{rule}"), rule)(plan)
    return survey, True


def without_snakemake(patch):
    patch.setattr("gengap.cli.running.drive", drive_here)
    patch.setattr(driver, "drive", drive_here)
    patch.setattr("gengap.pipeline.adapter.use_one_thread", lambda: None)


@pytest.fixture
def gengap(tmp_path, monkeypatch, capsys):
    """Run the command in an empty folder, check its status, and return what it printed."""
    monkeypatch.chdir(tmp_path)
    without_snakemake(monkeypatch)

    def run(*arguments, status=0):
        capsys.readouterr()
        returned = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        assert returned == status, out + err
        assert status != 2 or err.count("\n") == 1
        return out + err

    return run


@pytest.fixture
def archived(gengap):
    """Write a study and its files, run it to its tables, and return the archive."""

    def make(study=WAVE, files=None, options=(), packing=(), status=0):
        for name, text in {"wave.yaml": study, **(files or {})}.items():
            Path("mine", name).parent.mkdir(parents=True, exist_ok=True)
            Path("mine", name).write_text(text)
        gengap("study", "mine/wave.yaml", "--no-report", "-c1", "--out", "mine/out", *options)
        printed = gengap("archive", "mine/out", "--to", "wave.zip", *packing, status=status)
        return printed if status else (Zip("wave.zip"), printed)

    make.study = WAVE
    return make


@pytest.fixture(scope="session")
def wave_zip(tmp_path_factory):
    """The archive of a run whose study and results have since been deleted."""
    folder = tmp_path_factory.mktemp("wave")
    (folder / "mine").mkdir()
    (folder / "mine/wave.yaml").write_text(WAVE)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder / "mine")
        without_snakemake(patch)
        assert main(["study", "wave.yaml", "--no-report", "-c1"]) == 0
        assert main(["archive", "results/wave", "--to", "../wave.zip"]) == 0
    shutil.rmtree(folder / "mine")
    return folder / "wave.zip"


@pytest.fixture
def wave(wave_zip):
    return Zip(wave_zip)


@pytest.fixture
def unzip():
    return Zip
