import stat
import subprocess
import sys
import unicodedata
import zipfile
from pathlib import Path

import pytest

SUMMARY = "tables/wave/summary.csv"


def test_every_changed_missing_and_added_file_is_named(gengap, wave):
    wave.replace(SUMMARY, ",400,", ",401,")
    del wave.files["claims.csv"]
    wave.files["tables/wave/extra.csv"] = b"1\n"
    *faults, _ = gengap("verify", wave.save(), status=1).splitlines()
    assert faults == [f"changed: {SUMMARY}", "missing: claims.csv", "added: tables/wave/extra.csv"]


@pytest.mark.parametrize("name", ["SHA256SUMS", "archive.json", "ro-crate-metadata.json"])
def test_the_archives_own_records_are_missed_too(gengap, wave, name):
    del wave.files[name]
    assert f"missing: {name}" in gengap("verify", wave.save(), status=1)


def test_a_flipped_bit_in_the_zip_names_the_file_that_it_spoils(gengap, wave_zip):
    content = bytearray(wave_zip.read_bytes())
    content[content.index(SUMMARY.encode()) + 200] ^= 1
    Path("flipped.zip").write_bytes(content)
    assert f"changed: {SUMMARY}" in gengap("verify", "flipped.zip", status=1)


@pytest.mark.parametrize("kept", [0, 1000, -10])
@pytest.mark.parametrize("verb", ["verify", "reproduce"])
def test_a_cut_off_zip_is_named(gengap, wave_zip, verb, kept):
    Path("half.zip").write_bytes(wave_zip.read_bytes()[:kept])
    assert gengap(verb, "half.zip", status=1).startswith("half.zip: The zip is cut off")


def test_what_is_no_archive_is_bad_input(gengap, wave):
    Path("notes.zip").write_text("Some notes")
    wave.files = {"notes.txt": b""}
    assert "not a zip" in gengap("verify", "notes.zip", status=2)
    assert "Did you mean notes.zip?" in gengap("verify", "note.zip", status=2)
    assert "is a folder" in gengap("verify", ".", status=2)
    assert "not a gengap archive" in gengap("verify", wave.save(), status=2)


def test_an_archive_zipped_again_on_macos_is_intact(gengap, wave):
    wave.files["data/año.csv"] = b"x\n"
    files = wave.reseal().files
    wave.files = {unicodedata.normalize("NFD", f"Résultats/{name}"): files[name] for name in files}
    wave.files |= {"__MACOSX/._wave": b"x", "__MACOSX/wave/._archive.json": b"x", "wave/.DS_Store": b"x"}
    wave.files["Résultats/tables/"] = b""
    assert "Intact" in gengap("verify", wave.save())
    wave.files["beside.txt"] = b""
    assert "added: beside.txt" in gengap("verify", wave.save(), status=1)


def test_names_in_unflagged_utf8_or_with_backslashes_are_the_same_names(gengap, wave):
    wave.files["data/ñ.csv"] = b"x\n"
    wave.reseal()
    wave.files["data\\QQ.csv"] = wave.files.pop("data/ñ.csv")
    path = Path(wave.save())
    path.write_bytes(path.read_bytes().replace(b"QQ.csv", "ñ.csv".encode()))
    assert "Intact" in gengap("verify", path)


@pytest.mark.parametrize(
    "name", ["../up.txt", "studies/../../up.txt", "/top.txt", "C:/top.txt", "..\\up.txt"]
)
@pytest.mark.parametrize("verb", ["verify", "reproduce"])
def test_an_entry_that_points_outside_is_refused(gengap, wave, verb, name):
    wave.files[name] = b""
    assert "points outside" in gengap(verb, wave.reseal().save(), status=2)
    assert [path.name for path in Path().iterdir()] == ["edited.zip"]


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize(
    ("name", "mode", "problem"),
    [("link", stat.S_IFLNK, "is a link"), (SUMMARY, stat.S_IFREG, "appears twice")],
)
def test_links_and_repeated_entries_are_refused(gengap, wave, name, mode, problem):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = mode << 16
    with zipfile.ZipFile(wave.save(), "a") as file:
        file.writestr(entry, "claims.csv")
    assert f"{name}: This entry {problem}" in gengap("verify", "edited.zip", status=2)


def test_a_zip_that_would_expand_past_the_limit_is_refused(gengap, wave):
    with zipfile.ZipFile(wave.save(), "a") as file:
        file.writestr("large", "")
        file.getinfo("large").file_size = 2_000_000_001
    assert "limit of 2 GB" in gengap("verify", "edited.zip", status=2)


def test_a_newer_format_asks_for_an_upgrade_whatever_else_has_changed(gengap, wave):
    wave.files = {"archive.json": b'{"format": 2}'}
    assert "format 2, and this gengap reads up to 1. Upgrade" in gengap("verify", wave.save(), status=2)


def test_verify_loads_nothing_that_could_run_a_study(wave_zip):
    program = "import sys; from gengap.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program, "verify", wave_zip], text=True).split()
    assert "Intact." in loaded
    assert not {"gengap.study", "sklearn", "snakemake"} & {*loaded}
