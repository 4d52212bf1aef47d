"""Which files in a run's folder gengap wrote, and from what.

Snakemake deletes a rule's outputs before it runs, whoever wrote them. So rules declare only stamps, and what
users see is published here, against a receipt. A file that no receipt lists is never touched.
"""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from gengap.errors import BadInput
from gengap.pipeline.adapter import note
from gengap.pipeline.fingerprints import file_digest
from gengap.pipeline.folder import RunFolder, write


@dataclass(frozen=True)
class Receipt:
    fingerprint: str | None = None  # None while the files are being replaced
    files: dict[str, list[str]] = field(default_factory=dict)  # each path's SHA-256; old and new in between
    facts: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Product:
    """Files that are made together: "tables/<study>", "figures/<study>", "ledger" or "report"."""

    folder: RunFolder
    name: str

    @classmethod
    def every(cls, folder: RunFolder, kind: str) -> list["Product"]:
        paths = sorted((folder.state / "receipts" / kind).glob("*.json"))
        return [cls(folder, f"{kind}/{path.stem}") for path in paths]

    @property
    def receipt(self) -> Receipt:
        path = self._receipt_path
        return Receipt(**json.loads(path.read_bytes())) if path.exists() else Receipt()

    def is_fresh(self, fingerprint: str) -> bool:
        receipt = self.receipt
        return receipt.fingerprint == fingerprint and all(
            self._is_intact(name, receipt) for name in receipt.files
        )

    def refuse_foreign(self, names: Iterable[str]) -> None:
        own = self.receipt.files
        for name in names:
            path = self.folder.path / name
            if name not in own and (path.exists() or path.is_symlink()):
                raise BadInput(f"{path}: gengap did not write this file. Move it, or choose another --out.")

    def publish(self, fingerprint: str, files: Mapping[str, bytes], **facts: Any) -> None:
        """Replace the product's files with these, whose names are relative to the run's folder."""
        self.refuse_foreign(files)
        old, new = self.receipt, {name: [sha256(content).hexdigest()] for name, content in files.items()}
        for name in old.files:
            if (self.folder.path / name).exists() and not self._is_intact(name, old):
                _set_aside(self.folder.path / name)
        self._record(
            Receipt(None, {name: old.files.get(name, []) + new.get(name, []) for name in old.files | new})
        )
        for name in old.files.keys() - files.keys():
            (self.folder.path / name).unlink(missing_ok=True)
        for name, content in files.items():
            write(self.folder.path / name, content)
        self._record(Receipt(fingerprint, new, facts))

    def retract(self) -> None:
        self.publish("", {})
        self._receipt_path.unlink()
        if "/" in self.name:
            with suppress(OSError):  # it holds a file of the user's
                (self.folder.path / self.name).rmdir()

    @property
    def _receipt_path(self) -> Path:
        return self.folder.state / "receipts" / f"{self.name}.json"

    def _record(self, receipt: Receipt) -> None:
        write(self._receipt_path, json.dumps(asdict(receipt)).encode())

    def _is_intact(self, name: str, receipt: Receipt) -> bool:
        path = self.folder.path / name
        return path.is_file() and file_digest(path) in receipt.files[name]


def _set_aside(path: Path) -> None:
    names = (path.with_name(f"{path.stem}.edited-{number}{path.suffix}") for number in count(1))
    kept = path.rename(next(name for name in names if not name.exists()))
    note(f"{path} had been changed, and is kept as {kept.name}.")
