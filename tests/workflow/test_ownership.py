import pytest

from gengap.errors import BadInput
from gengap.pipeline.folder import RunFolder
from gengap.pipeline.receipts import Product


@pytest.mark.parametrize(
    "name", ["claims.csv", "report.html", "tables/demo/summary.csv", "tables/demo/paired.csv"]
)
def test_a_file_that_gengap_did_not_write_is_refused_by_name_and_kept(project, name):
    (project.out / name).parent.mkdir(parents=True)
    (project.out / name).write_text("mine")
    with pytest.raises(BadInput, match=f"{name}: gengap did not write"):
        project.build(goal="report")
    assert (project.out / name).read_text() == "mine"


def test_a_result_that_the_user_edited_is_set_aside_and_made_again(project, undisturbed):
    project.build()
    (project.out / "tables/demo/summary.csv").write_text("with my notes")
    assert project.build() == 0
    assert project.tables() == undisturbed | {"demo/summary.edited-1.csv": b"with my notes"}


def test_a_removed_study_takes_its_own_files_along_and_no_others(project):
    (other := project.folder / "other.yaml").write_text(project.file.read_text())
    project.build(files=(project.file, other))
    for name in "tables/other/notes.txt", "shards/mine.h5":
        (project.out / name).write_text("mine")
    project.build()
    assert [path.name for path in project.out.glob("tables/other/*")] == ["notes.txt"]
    assert (project.out / "shards/mine.h5").exists()
    assert "other" not in (project.out / "provenance.json").read_text()


def test_a_removed_figure_goes_and_so_does_a_report_that_is_out_of_date(project):
    project.edit("learners:", "figures: [{kind: distribution, name: first}]\nlearners:")
    project.build(goal="figures")
    Product(RunFolder(project.out), "report").publish("of the first figure", {"report.html": b"first"})
    project.edit("name: first", "name: second")
    project.build(goal="figures")
    assert {path.stem for path in project.out.glob("figures/demo/*")} == {"index", "second"}
    assert not (project.out / "report.html").exists()


def test_files_left_by_an_interrupted_publishing_still_count_as_gengaps(tmp_path):
    product = Product(RunFolder(tmp_path), "ledger")
    product.publish("old", {"a.csv": b"old", "b.csv": b"old"})
    (blocker := tmp_path / ".b.csv.gengap-unfinished").mkdir()
    with pytest.raises(OSError):
        product.publish("new", {"a.csv": b"new", "b.csv": b"new"})
    assert not product.is_fresh("old") and not product.is_fresh("new")
    blocker.rmdir()
    product.publish("new", {"a.csv": b"new", "b.csv": b"new"})
    assert sorted(path.name for path in tmp_path.glob("*.csv")) == ["a.csv", "b.csv"]
