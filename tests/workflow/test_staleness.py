import shutil

import pandas as pd
import pytest

import gengap
from gengap.errors import RunFailed
from gengap.pipeline import fingerprints
from gengap.summary.results import Tables

SPY = "  spy: {estimator: model.Spy}\n"
MANY_LEARNERS = """\
  cubic: {estimator: gengap.Polynomial, params: {degree: 3}, sweep: {alpha: [1e-3, 1]}}
  tree: {estimator: sklearn.tree.DecisionTreeRegressor, sweep: {max_depth: [1, null]}}
  forest: {estimator: sklearn.ensemble.RandomForestRegressor, params: {n_estimators: 3}}
  knn: {estimator: sklearn.neighbors.KNeighborsRegressor, sweep: {n_neighbors: [1, 3]}}
"""


@pytest.mark.parametrize(
    ("old", "new", "fits"),
    [
        ("A first title", "Another title", 0),
        ("learners:", "# a comment\nlearners:", 0),
        ("learners:", "claims: [{id: a, statement: b, check: gap > 0}]\nlearners:", 0),
        ("learners:", "figures: [{kind: distribution}]\nlearners:", 0),
        ("spy:", "renamed:", 0),
        ("replicates: 40", "replicates: 20", 0),
        ("replicates: 40", "replicates: 70", 30),
        (SPY, SPY + "  line: {estimator: gengap.Polynomial}\n", 40),
        ("[8]", "[4, 8]", 40),
        ("learners:", "seed: 1\nlearners:", 40),
        ("0.3", "0.4", 40),
        ("learners:", "loss: absolute\nlearners:", 40),
    ],
)
def test_an_edit_refits_what_it_must_and_gives_the_tables_of_a_fresh_run(project, old, new, fits):
    assert project.build() == 40
    project.edit(old, new)
    assert project.build() == fits
    project.build(out=project.folder / "fresh")
    assert project.tables() == project.tables(project.folder / "fresh")


@pytest.mark.parametrize(
    ("module", "fits"), [("losses.py", 40), ("summary/tails.py", 0), ("study/figures.py", 0)]
)
def test_editing_gengap_refits_only_if_it_is_simulation_code(project, tmp_path, monkeypatch, module, fits):
    package = shutil.copytree(fingerprints.PACKAGE, tmp_path / "gengap")
    monkeypatch.setattr(fingerprints, "PACKAGE", package)
    monkeypatch.setattr(fingerprints, "code_digest", fingerprints.code_digest.__wrapped__)
    project.build()
    (package / module).write_text((package / module).read_text() + "# edited\n")
    assert project.build() == fits


def test_editing_a_module_that_the_estimator_imports_refits_that_learner_alone(project):
    (project.folder / "offsets.py").write_text("OFFSET = 0\n")
    project.edit("self.mean = y.mean()", "import offsets; self.mean = y.mean() + offsets.OFFSET", "model.py")
    project.edit(SPY, SPY + "  line: {estimator: gengap.Polynomial}\n")
    project.build()
    project.edit("0", "9", "offsets.py")
    assert project.build() == 40
    assert pd.read_csv(project.out / "tables/demo/summary.csv").bias2[0] > 70


def test_editing_a_cell_of_the_table_recomputes(project):
    rows = "".join(f"{row % 7},{row * 0.37 % 1:.2f}\n" for row in range(60))
    (project.folder / "rows.csv").write_text("a,y\n9,0.55\n" + rows)
    project.file.write_text("data: {table: rows.csv, target: y}\nlearners:\n" + SPY)
    project.build()
    before = project.tables()
    assert project.build() == 0
    project.edit("9,0.55", "9,9.55", "rows.csv")
    assert project.build() > 0 and project.tables() != before


def test_a_study_edited_while_jobs_wait_keeps_the_planned_numbers_apart(project, undisturbed):
    seen = []

    def edit_once():
        seen.append(project.tables())
        project.file.write_text(project.file.read_text().replace("0.3", "0.9"))

    assert project.build(edit_once) == 80
    assert seen[1] == undisturbed != project.tables()


def test_a_module_edited_while_jobs_wait_stops_the_run(project):
    with pytest.raises(RunFailed, match="changed during the run"):
        project.build(lambda: project.edit("y.mean()", "y.max()", "model.py"))
    assert not list(project.out.glob("shards/*.h5"))


def test_tables_are_byte_identical_for_one_and_seven_shards_and_equal_the_python_calls(project):
    project.edit(SPY, SPY + MANY_LEARNERS)
    project.edit("replicates: 40", "replicates: 330")
    project.edit('"normal(0, 0.3)"', '"normal(0, sd)", sweep: {sd: [0.1, 1]}')
    project.build(shards=1)
    project.build(shards=7, out=(seven := project.folder / "seven"))
    assert [len(list(out.glob("shards/*.h5"))) for out in (project.out, seven)] == [1, 7]
    assert project.tables() == project.tables(seven)
    written, called = Tables.read(seven / "tables/demo").summary, gengap.run(project.file).summary
    pd.testing.assert_frame_equal(written, called, check_exact=True, check_dtype=False)


def test_precision_reuses_every_fit_and_ends_alike_for_any_sharding(project):
    project.edit("replicates: 40", "precision: 0.001")
    project.edit("model.Spy", "gengap.Polynomial, params: {degree: 0}")
    fits = project.build(shards=1)
    project.build(shards=5, out=project.folder / "five")
    assert project.tables() == project.tables(project.folder / "five")
    (row,) = pd.read_csv(project.out / "tables/demo/summary.csv").itertuples()
    assert row.e_new_se <= 0.001 * row.e_new
    assert fits == row.replicates == gengap.run(project.file).summary.replicates.item() > 5000


def test_shards_and_logs_are_safe_to_delete(project):
    project.build()
    shutil.rmtree(project.out / "shards")
    project.edit("A first title", "Another title")
    assert project.build() == 0


@pytest.mark.parametrize("kept", [0, 0.5, 0.999])
def test_a_truncated_shard_is_redone_alone(project, undisturbed, kept):
    project.build(shards=4)
    shard = sorted(project.out.glob("shards/*.h5"))[2]
    content = shard.read_bytes()
    shard.unlink()  # this process has the file open, and HDF5 would answer from its cache
    shard.write_bytes(content[: int(kept * len(content))])
    shutil.rmtree(project.out / "tables")
    assert project.build() == 10
    assert project.tables() == undisturbed
