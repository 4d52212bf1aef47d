import csv
import io
import json
from pathlib import Path

import pytest

SUMMARY, STUDY = "tables/wave/summary.csv", "studies/wave/wave.yaml"
MARKING = "from pathlib import Path\nPath('ran').touch()\n"
MEAN = """\
class Mean:
    def fit(self, X, y):
        self.mean = y.mean()

    def predict(self, X):
        return 0 * X[:, 0] + self.mean
"""


@pytest.fixture
def reproduce(gengap):
    return lambda packed, *options, status=0: gengap(
        "reproduce", packed.reseal().save(), "--no-report", "-c1", "--out", "again", *options, status=status
    )


def edit_last_row(packed, change, name=SUMMARY):
    """Return the row, after `change` has given some of its columns new values."""
    rows = list(csv.DictReader(io.StringIO(packed.files[name].decode())))
    rows[-1] |= change(rows[-1])
    writer = csv.DictWriter(text := io.StringIO(), list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    packed.files[name] = text.getvalue().encode()
    return rows[-1]


def moved(errors, column="e_new"):
    return lambda row: {column: float(row[column]) + errors * float(row["e_new_se"])}


def made_with(packed, **packages):
    made = json.loads(packed.files["provenance.json"])
    made["packages"] |= packages
    packed.files["provenance.json"] = json.dumps(made).encode()


def test_an_archive_passed_on_inside_a_folder_reproduces_without_the_originals(gengap, wave):
    wave.files = {f"handed in/{name}": content for name, content in wave.files.items()} | {
        "__MACOSX/._x": b""
    }
    assert "wave: identical" in gengap("reproduce", wave.save(), "--no-report")
    results = Path("results/edited-reproduced")
    assert (results / SUMMARY).read_bytes() == wave.files[f"handed in/{SUMMARY}"]
    assert (results / "reproduction.csv").read_text() == "study,verdict\nwave,identical\n"


def test_in_the_same_environment_a_last_digit_edited_with_its_checksum_is_different(reproduce, wave):
    row = edit_last_row(wave, moved(1e-12))
    made_with(wave, rich="1.0")
    printed = reproduce(wave, status=1)
    assert "wave: different" in printed and f"{row['cell']}: e_new: archived {row['e_new']}" in printed
    assert "compute no result differ: rich" in printed


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        (moved(1e-12), "equal within rounding"),
        (moved(2), "consistent within Monte Carlo error"),
        (moved(10), "different"),
        (moved(30, "e_new_median"), "different"),
        (lambda row: moved(100)(row) | {"e_new_se": 1000}, "different"),
        (lambda row: {"noise": 0.1}, "different"),
        (lambda row: {"e_new": ""}, "different"),
        (lambda row: {"e_new": 0.01, "reliable": "false", "e_new_se": ""}, "different"),
        (lambda row: {"failed": 100}, "different"),
        (lambda row: {"cell": "another"}, "different"),
    ],
)
def test_with_another_numpy_the_size_of_a_difference_decides(reproduce, wave, change, verdict):
    edit_last_row(wave, change)
    made_with(wave, numpy="2.0.0rc1")
    printed = reproduce(wave, status=int(verdict == "different"))
    assert f"wave: {verdict}\n" in printed and "numpy: archived 2.0.0rc1, here" in printed


@pytest.mark.parametrize(("verdict", "status"), [("inconclusive", 0), ("contradicted", 1)])
def test_chance_may_blur_a_verdict_but_not_reverse_it(reproduce, wave, verdict, status):
    wave.replace("claims.csv", "supported", verdict)
    made_with(wave, numpy="2.0.0rc1")
    assert f"slope-helps: verdict: archived {verdict}, here supported" in reproduce(wave, status=status)


@pytest.mark.parametrize("name", [SUMMARY, "tables/wave/batches.parquet", "tables/wave/replicates.csv"])
def test_a_result_emptied_or_removed_with_its_checksum_is_different(reproduce, wave, name):
    wave.files[name] = b""
    assert f"{name}: archived unreadable" in reproduce(wave, status=1)
    del wave.files[name]
    assert f"{name}: archived absent" in reproduce(wave, status=1)


def test_another_seed_is_consistent(reproduce, wave):
    printed = reproduce(wave, "--seed", "5")
    assert "wave: consistent" in printed and "seed of wave: archived 0, here 5" in printed


def test_another_function_is_different_in_any_environment(reproduce, wave):
    wave.replace(STUDY, "sin(pi * x)", "1.5 * sin(pi * x)")
    assert "wave: different" in reproduce(wave, "--seed", "5", status=1)


def test_a_damaged_archive_is_not_run(gengap, wave):
    wave.replace(SUMMARY, ",400,", ",401,")
    assert f"changed: {SUMMARY}" in gengap("reproduce", wave.save(), status=1)
    assert not Path("results").exists()


def test_the_archives_own_code_runs_only_with_trust(archived, reproduce):
    study = archived.study.partition("learners")[0] + "learners: {own: {estimator: carried.Mean}}"
    packed, _ = archived(study, {"carried.py": "import helper\n" + MEAN, "helper.py": MARKING})
    Path("ran").unlink()
    printed = reproduce(packed, status=2)
    assert "again/archived/studies/wave/helper.py" in printed and "--trust" in printed
    assert not Path("ran").exists()
    assert "wave: identical" in reproduce(packed, "--trust")
    assert Path("ran").exists()


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("gengap.Polynomial", "mlxtend.regressor.LinearRegression", "mlxtend"),
        ("gengap.Polynomial", "sklearn_extra.Model", "sklearn_extra"),
        ("gengap.Polynomial", "gengap.__main__.Model", "__main__"),
        ("    sweep:", "    params: {estimator: {estimator: other.Model}}\n    sweep:", "other.Model"),
        ("    sweep:", "    params: {pipeline__memory: cache}\n    sweep:", "pipeline__memory"),
        (
            "  f: sin(pi * x)\n  x: uniform(-1, 1)\n  noise: normal(0, 0.3)",
            "  generator: other.draw",
            "other.draw",
        ),
    ],
)
def test_other_packages_run_only_with_trust(reproduce, wave, old, new, named):
    wave.replace(STUDY, old, new)
    printed = reproduce(wave, status=2)
    assert named in printed and "--trust" in printed


def test_a_carried_module_called_sklearn_needs_trust(reproduce, wave):
    wave.replace(STUDY, "gengap.Polynomial", "sklearn.linear_model.Ridge")
    wave.files["studies/wave/sklearn.py"] = MARKING.encode()
    assert "sklearn.py" in reproduce(wave, status=2)


def test_a_study_may_not_read_a_table_outside_the_archive(reproduce, wave, tmp_path):
    study = "data: {table: %s, target: y}\nlearners: {line: {estimator: gengap.Polynomial}}"
    wave.files[STUDY] = (study % (tmp_path / "rows.csv")).encode()
    assert "outside the archive" in reproduce(wave, "--trust", status=2)


def test_a_study_in_a_newer_format_asks_for_an_upgrade(reproduce, wave):
    wave.replace(STUDY, "format: 1", "format: 2")
    assert "Upgrade gengap" in reproduce(wave, status=2)


def test_neither_another_run_nor_a_users_file_is_replaced(gengap, archived):
    archived()
    assert "another run" in gengap("reproduce", "wave.zip", "--out", "mine/out", status=2)
    Path("mine/differences.csv").write_text("mine")
    assert "did not write" in gengap("reproduce", "wave.zip", "--out", "mine", status=2)
    assert Path("mine/differences.csv").read_text() == "mine"
