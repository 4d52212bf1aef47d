import getpass
import hashlib
import json
import shutil
import socket
import subprocess
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from rocrate.rocrate import ROCrate

from gengap.summary.anonymity import anonymous

ROWS = "x,y\n" + "".join(f"{index / 7:.4f},{7000.25 + index**2}\n" for index in range(12))
SAMPLE = """\
data: {sample: {train: %s, test: b/rows.csv, target: y}}
learners: {line: {estimator: gengap.Polynomial}}
"""
FILES = {"a/rows.csv": ROWS, "b/rows.csv": ROWS + "2.5,7300.25\n"}
OWN_MODEL = """\
data: {f: x, x: "uniform(-1, 1)"}
n_train: [5]
replicates: 20
learners: {own: {estimator: fussy.Model}}
"""
FUSSY = """\
class Model:
    def fit(self, X, y):
        if y[0] > 0.5:
            open(__file__ + ".weights")

    def predict(self, X):
        return X[:, 0]
"""


def test_the_archive_is_a_crate_that_describes_every_file(wave, wave_zip):
    crate = ROCrate(wave_zip)
    assert {entity.id for entity in crate.data_entities} == wave.files.keys() - {"ro-crate-metadata.json"}
    assert all(crate.root_dataset.get(key) for key in ("name", "description", "license", "datePublished"))
    assert not [name for name in wave.files if "shards/" in name or "logs/" in name or "__pycache__" in name]


def test_the_checksums_are_those_that_sha256sum_would_write(wave):
    written = wave.files["SHA256SUMS"]
    assert wave.reseal().files["SHA256SUMS"] == written


def test_the_archive_pins_what_ran_and_carries_gengap_with_its_workflow(wave):
    pins = wave.files["requirements.txt"].decode().splitlines()
    assert {f"{name}=={metadata.version(name)}" for name in ("numpy", "scikit-learn", "joblib")} <= {*pins}
    assert tomllib.loads(wave.files["software/pyproject.toml"].decode())["project"]["name"] == "gengap"
    assert {
        "software/gengap/bundled/Snakefile",
        "software/gengap/bundled/scripts/fit.py",
    } <= wave.files.keys()
    assert b"Permission is hereby granted" in wave.files["software/LICENSE"]


def test_the_same_study_run_in_another_folder_gives_the_same_bytes(gengap, archived, wave):
    again, _ = archived()
    gengap("archive", "mine/out", "--to", "twice.zip")
    assert Path("twice.zip").read_bytes() == Path("wave.zip").read_bytes()
    assert again.files == wave.files


def test_the_archived_study_holds_the_seed_and_replicates_that_ran(gengap, archived):
    packed, _ = archived(archived.study.replace("400", "1000"), options=["--quick", "--seed", "7"])
    study = packed.files["studies/wave/wave.yaml"].decode()
    assert study.startswith("format: 1\nname: wave\nseed: 7\nreplicates: 100\n")
    assert "private remark" not in study
    assert "wave: identical" in gengap("reproduce", "wave.zip", "--no-report")


def test_tables_of_one_name_both_travel_and_lose_their_folders(gengap, archived, tmp_path):
    packed, printed = archived(SAMPLE % (tmp_path / "mine/a/rows.csv"), FILES)
    assert [packed.files[name].decode() for name in ("data/rows.csv", "data/2/rows.csv")] == [*FILES.values()]
    assert "The data is inside" in printed and b"The data is inside" in packed.files["README.md"]
    assert not [name for name, content in packed.files.items() if str(tmp_path).encode() in content]
    shutil.rmtree("mine")
    assert "wave: identical" in gengap("reproduce", "wave.zip", "--no-report")


def test_without_data_no_row_remains_and_the_same_tables_still_reproduce_it(gengap, archived):
    packed, _ = archived(SAMPLE % "a/rows.csv", FILES, packing=["--without-data"])
    assert b"7121.25" in Path("mine/out/tables/wave/points.csv").read_bytes()
    assert not [name for name, content in packed.files.items() if b"7121.2" in content]
    assert hashlib.sha256(ROWS.encode()).hexdigest().encode() in packed.files["archive.json"]
    command = "reproduce", "wave.zip", "--no-report"
    assert "--data" in gengap(*command, status=2)
    assert "checksum" in gengap(*command, "--data", "mine/wave.yaml", status=2)
    assert "wave: identical" in gengap(*command, "--data", "mine/b/rows.csv", "mine/a/rows.csv")


def test_the_note_on_a_failed_fit_names_no_folder(gengap, archived, tmp_path):
    packed, _ = archived(OWN_MODEL, {"fussy.py": FUSSY})
    assert "'…/fussy.py.weights'" in packed.files["tables/wave/summary.csv"].decode()
    assert not [name for name, content in packed.files.items() if str(tmp_path).encode() in content]


def test_an_error_loses_folders_user_and_host_but_keeps_its_arithmetic(monkeypatch):
    monkeypatch.setattr(getpass, "getuser", lambda: "user7")
    monkeypatch.setattr(socket, "gethostname", lambda: "node3.example.org")
    said = "user7@node3 lacks '/mnt/my files/w.npz'"
    assert anonymous(said) == "USER@HOST lacks '…/w.npz'"
    assert anonymous("n / 2 exceeds a/b or (p + 1)/q") == "n / 2 exceeds a/b or (p + 1)/q"


@pytest.mark.parametrize(
    ("title", "remark", "blamed"),
    [
        ("", "# from /home/user7/old.py\n", "fussy.py: /home/user7/old.py"),
        ("title: /srv/a/b\n", "", "wave.yaml"),
    ],
)
def test_an_absolute_path_in_the_users_own_text_is_refused(archived, title, remark, blamed):
    assert blamed in archived(title + OWN_MODEL, {"fussy.py": remark + FUSSY}, status=2)
    assert not Path("wave.zip").exists()


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("wave.yaml", "[12]", "[13]"),
        ("out/tables/wave/summary.csv", ",400,", ",401,"),
        ("out/claims.csv", "A", "B"),
    ],
)
def test_a_run_that_is_out_of_date_is_refused(gengap, archived, name, old, new):
    archived()
    path = Path("mine", name)
    path.write_text(path.read_text().replace(old, new))
    assert "unfinished or out of date" in gengap("archive", "mine/out", "--to", "late.zip", status=2)
    assert not Path("late.zip").exists()


def test_a_run_that_stopped_before_its_report_is_refused(gengap, archived):
    archived()
    request = Path("mine/out/.gengap/request.json")
    request.write_text(json.dumps(json.loads(request.read_text()) | {"goal": "report"}))
    assert "unfinished" in gengap("archive", "mine/out", "--to", "early.zip", status=2)
    assert "not the folder of a gengap run" in gengap("archive", "mine", "--to", "early.zip", status=2)


def test_a_lecture_archive_leaves_out_undrawn_replicates_and_reproducing_makes_them(gengap, unzip):
    gengap("report", "--only", "gps", "--quick", "--no-report", "-c1")
    gengap("archive", "results/lectures", "--to", "gps.zip")
    files, undrawn = unzip("gps.zip").files, "tables/gps/replicates.csv"
    assert undrawn not in files and json.loads(files["archive.json"])["left_out"] == [undrawn]
    assert "gps: identical" in gengap("reproduce", "gps.zip", "--no-report", "--out", "again")
    assert Path("again", undrawn).read_bytes() == Path("results/lectures", undrawn).read_bytes()


def test_another_file_is_never_overwritten(gengap, archived):
    archived()
    gengap("archive", "mine/out", "--to", "wave.zip")
    assert "It exists" in gengap("archive", "mine/out", "--to", "mine/wave.yaml", status=2)
    assert Path("mine/wave.yaml").read_text() == archived.study


@pytest.mark.slow
def test_the_rule_packs_the_report_and_without_data_it_shows_no_row(tmp_path, unzip):
    def gengap(*arguments):
        return subprocess.check_output([sys.executable, "-m", "gengap", *arguments], cwd=tmp_path, text=True)

    for name, text in {"wave.yaml": SAMPLE % "a/rows.csv", **FILES}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    gengap("study", "wave.yaml", "--out", "out", "-c1", "--", "archive")
    gengap("archive", "out", "--to", "whole.zip")
    gengap("archive", "out", "--to", "bare.zip", "--without-data")
    assert (tmp_path / "whole.zip").read_bytes() == (tmp_path / "out/archive.zip").read_bytes()
    whole, bare = (unzip(tmp_path / name).files for name in ("whole.zip", "bare.zip"))
    assert any(b"7121.2" in whole[name] for name in whole if name.startswith("figures/"))
    assert not any(b"7121.2" in content for content in bare.values())
    assert bare["report.html"] != whole["report.html"] and bare["report.pdf"] != whole["report.pdf"]
    assert "wave: identical" in gengap("reproduce", "whole.zip", "-c1")
    gengap("reproduce", "whole.zip", "--render-only")
    assert (tmp_path / "results/whole-rendered/report.html").read_bytes() == whole["report.html"]
