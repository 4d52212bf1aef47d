"""Putting an intact archive's studies where the workflow can run them."""

import os
from collections.abc import Sequence
from pathlib import Path

from gengap.archive.container import Archive, printable, sha256
from gengap.archive.manifest import MANIFEST, Manifest
from gengap.archive.trust import needing_trust
from gengap.errors import BadInput
from gengap.pipeline.fingerprints import file_digest
from gengap.pipeline.folder import RunFolder
from gengap.pipeline.lock import owning
from gengap.pipeline.receipts import Product
from gengap.study.data import SampleData, TableData
from gengap.study.loading import load_study
from gengap.study.schema import Study

_PLACE = "archived"


def supplied_tables(archive: Archive, manifest: Manifest, given: Sequence[Path]) -> dict[str, bytes]:
    """Return the tables that the archive left out. Their checksums identify them, not their names."""
    wanted = [table for table in manifest.data if not table.included]
    found = {}
    for path in given:
        if not path.is_file():
            raise BadInput(f"--data: {path}: There is no such file. Name the table that the study read.")
        checksum = file_digest(path)
        if checksum not in {table.sha256 for table in manifest.data}:
            raise BadInput(
                f"--data: {path}: No table of the archive has its checksum. Give the very same file."
            )
        found[checksum] = path
    if absent := [printable(Path(table.path).name) for table in wanted if table.sha256 not in found]:
        raise BadInput(f"{archive.path}: It was made without {', '.join(absent)}. Give that with --data.")
    return {table.path: found[table.sha256].read_bytes() for table in wanted}


def unpack(archive: Archive, manifest: Manifest, files: dict[str, bytes], folder: RunFolder) -> list[Study]:
    """Write `files`, which hold the studies, into the folder, and return the studies from there."""
    for name in manifest.studies:
        _require_listed(archive, name, files)
    unpacked = Product(folder, _PLACE)
    # Its shards would stand in for the fits, and its results would be replaced.
    if (folder.state / "request.json").exists() and not unpacked.receipt.files:
        raise BadInput(f"{folder.path}: It holds another run. Choose another --out.")
    with owning(folder):
        placed = {f"{_PLACE}/{name}": content for name, content in files.items()}
        unpacked.publish(sha256(archive.read(MANIFEST)), placed)
    return [load_study(folder.path / _PLACE / name) for name in manifest.studies]


def require_runnable(archive: Archive, manifest: Manifest, studies: list[Study], *, trusted: bool) -> None:
    places = {table.path for table in manifest.data}
    for name, study in zip(manifest.studies, studies, strict=True):
        for table in _tables_named(study):
            if os.path.normpath(Path(name).parent / table) not in places:
                raise BadInput(
                    printable(f"{archive.path}: {name}: {table} is outside the archive. Ask for a new copy.")
                )
    code = list(dict.fromkeys(item for study in studies for item in needing_trust(study)))
    if code and not trusted:
        raise BadInput(
            f"{archive.path}: It would run code from outside scikit-learn and gengap: "
            f"{printable(', '.join(code))}. If you trust that, add --trust."
        )


def _require_listed(archive: Archive, name: str, files: dict[str, bytes]) -> None:
    if name not in files:
        raise BadInput(
            f"{archive.path}: {printable(name)}: The archive lacks this study. Ask for a new copy."
        )


def _tables_named(study: Study) -> list[str]:
    if isinstance(study.data, TableData):
        return [study.data.table]
    if isinstance(study.data, SampleData):
        train, test = study.data.sample.train, study.data.sample.test
        return [train, test] if "/" in test else [train]  # otherwise a generator, or a file beside the study
    return []
