import json
import subprocess
import sys

import pytest

from gengap.cli import main
from gengap.pipeline import request


@pytest.fixture
def gengap(project, monkeypatch, capsys):
    """Call the command in this process, and return what it printed on each stream."""
    monkeypatch.chdir(project.folder)

    def call(*arguments, status=0):
        assert main(arguments) == status
        return capsys.readouterr()

    return call


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("stdy demo.yaml", "Did you mean study?"),
        ("study demo.yaml --core 2", "Did you mean --cores?"),
        ("study demo.yaml --cores 0", "0 is not a whole number from 1 up"),
        ("study demo.yaml --seed -1", "--seed"),
        ("study dmeo.yaml", "Did you mean demo.yaml?"),
        ("study demo.yaml --profile slrum", "Did you mean slurm?"),
        ("study demo.yaml --out model.py", "model.py"),
        ("study", "FILE"),
        ("report --only five-famlies", "Did you mean five-families"),
        ("init demo.yaml", "exists already"),
        ("init --from five-point", "Did you mean five-points?"),
        ("replay demo.yaml --replicate 0 --cell spy/n=9", "Did you mean spy/n=8?"),
    ],
)
def test_bad_arguments_get_one_line_and_status_two(gengap, arguments, expected):
    printed = gengap(*arguments.split(), status=2)
    assert expected in printed.err and printed.err.count("\n") == 1 and not printed.out


def test_a_mistake_that_only_the_estimator_shows_stops_the_run_before_any_job(project, gengap):
    project.edit("model.Spy", "model.Spy, params: {depth: 1}")
    assert "demo.yaml: learners.spy.params.depth" in gengap("study", "demo.yaml", "--no-report", status=2).err
    assert not (project.out / "logs").exists()


def test_two_studies_of_one_name_are_refused(project, gengap):
    (project.folder / "other.yaml").write_text("name: Demo\n" + project.file.read_text())
    assert "has this name too" in gengap("study", "demo.yaml", "other.yaml", status=2).err


def test_check_predicts_the_work_of_the_study_that_init_writes(project, gengap):
    gengap("init")
    printed = gengap("check", "study.yaml").out
    assert all(word in printed for word in ["18,000", "Jobs", "CPU-hours", "Memory", "Disk", "Expected time"])
    assert not (project.folder / "results").exists()


def test_a_copy_of_a_lecture_study_brings_its_sample_and_overwrites_no_other(project, gengap):
    gengap("init", "mine/degree.yaml", "--from", "polynomial-degree")
    assert "is a valid study" in gengap("check", "mine/degree.yaml").out
    (sample := project.folder / "mine/data/i2ml-polynomial-test.csv").write_text("mine")
    assert sample.name in gengap("init", "mine/again.yaml", "--from", "polynomial-degree", status=2).err
    assert sample.read_text() == "mine"


def test_check_refuses_a_learner_that_never_fits_and_replay_shows_where(project, gengap):
    project.edit("y.mean()", "y.meen()", "model.py")
    assert "learners.spy: Every trial fit failed" in gengap("check", "demo.yaml", status=2).err
    assert "y.meen()" in gengap("replay", "demo.yaml", "--replicate", "13", "--save", "set.csv", status=1).err
    assert len((project.folder / "set.csv").read_text().splitlines()) == 1 + 8


def test_a_learner_that_ends_its_process_does_not_take_the_command_along(project, gengap):
    project.edit("y.mean()", "os._exit(3)", "model.py")
    assert "crashed" in gengap("check", "demo.yaml", status=1).err


def test_the_flags_seed_is_over_the_studys_which_is_over_the_configurations(project):
    def seed(**changes):
        project.build(**changes)
        return json.loads((project.out / "provenance.json").read_text())["studies"][0]["seed"]

    assert seed(default_seed=1) == 1
    project.edit("learners:", "seed: 2\nlearners:")
    assert (seed(default_seed=1), seed(default_seed=1, seed=0)) == (2, 0)


def test_an_unexpected_verdict_fails_the_report_but_quick_excuses_an_open_one(project, gengap, monkeypatch):
    monkeypatch.setattr(request, "LECTURES", project.folder)
    project.edit(
        "learners:",
        "claims: [{id: open, statement: s, check: gap == gap + bias2 - 0.5, margin: 1e-9}]\nlearners:",
    )
    for quick, status in (True, 0), (False, 1):
        project.build(document="lectures", quick=quick)
        printed = gengap(
            "report", "--no-report", "--out", str(project.out), *["--quick"] * quick, status=status
        )
    assert "did not get the expected verdict: open" in printed.err


def test_a_failed_jobs_real_error_is_shown(project):
    project.edit(
        "            hold =",
        "            raise SystemExit('out of licences')\n            hold =",
        "model.py",
    )
    assert "out of licences" in project.run("study", "demo.yaml", "--no-report", status=1)


def test_a_study_runs_to_a_report_and_then_has_nothing_to_do(project, undisturbed):
    printed = project.run("study", "demo.yaml")
    assert "spy/n=8" in printed and "results/demo/report.html" in printed and "rule " not in printed
    assert (project.out / "report.pdf").read_bytes().startswith(b"%PDF") and project.tables() == undisturbed
    assert str(project.folder) not in (project.out / "provenance.json").read_text()
    written = {path: path.stat().st_mtime_ns for path in project.out.glob("[!.]*")}
    assert "Nothing to do" in project.run("study", "demo.yaml")
    assert written == {path: path.stat().st_mtime_ns for path in project.out.glob("[!.]*")}
    assert sorted(path.name for path in project.folder.glob("[!_]*")) == [
        "demo.yaml",
        "fits.log",
        "model.py",
        "results",
    ]


@pytest.mark.slow
def test_plain_snakemake_reaches_a_precision_and_renders_the_report(project, root):
    project.edit("replicates: 40", "precision: 0.003")
    arguments = "-c2", "-s", root / "Snakefile", "--config", "studies=[demo.yaml]"
    project.run(*arguments, program="snakemake")
    project.build(out=project.folder / "direct")
    assert (project.out / "report.html").exists() and project.tables() == project.tables(
        project.folder / "direct"
    )
    assert "Nothing to be done" in project.run(*arguments, program="snakemake")
    project.edit("n_train", "n_trian")
    assert "Did you mean n_train?" in project.run(*arguments, program="snakemake", status=2)


@pytest.mark.slow
def test_two_studies_rendered_at_once_keep_their_own_numbers(project):
    (project.folder / "other.yaml").write_text(
        project.file.read_text().replace("n_train: [8]", "n_train: [777]")
    )
    runs = [project.start("study", name, "--cores", "1") for name in ("demo.yaml", "other.yaml")]
    assert [run.wait(600) for run in runs] == [0, 0]
    pages = [(project.folder / "results" / name / "report.html").read_text() for name in ("demo", "other")]
    assert [">777<" in page for page in pages] == [False, True]


def test_help_imports_no_heavy_library():
    code = "import sys, gengap.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pydantic", "snakemake", "rich"} & set(loaded)


def test_without_quarto_the_tables_and_figures_are_still_written(project, gengap, monkeypatch):
    from gengap.errors import RunFailed
    from gengap.pipeline import driver

    def offline(*_):
        raise RunFailed("The report needs Quarto.")

    monkeypatch.setattr(driver, "find_quarto", offline)
    project.edit("learners:", "figures: [{kind: distribution}]\nlearners:")
    assert "The report needs Quarto" in gengap("study", "demo.yaml", status=1).err
    assert (project.out / "claims.csv").exists() and list(project.out.glob("figures/demo/*.svg"))
