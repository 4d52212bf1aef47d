"""The zip and its checksums. Nothing here writes an entry to disk, or runs one."""

import hashlib
import re
import stat
import unicodedata
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipExtFile, ZipFile, ZipInfo

from gengap.archive.manifest import CHECKSUMS, MANIFEST, refuse_newer
from gengap.errors import BadInput, RunFailed, suggest

MOST_BYTES = 2_000_000_000
MOST_ENTRIES = 100_000
# The earliest date that a zip can hold. A real one would make the bytes depend on the day.
DATE = (1980, 1, 1, 0, 0, 0)

_ENCRYPTED, _UTF8_NAME, _UNIX = 0x1, 0x800, 3
_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)
_OUTSIDE = re.compile(r"^/|^[A-Za-z]:|(^|/)\.\.(/|$)")
# What file managers add to a folder or a zip.
_CLUTTER = re.compile(r"(^|/)(__MACOSX/|(\.DS_Store|Thumbs\.db|desktop\.ini|\._[^/]*)$)")
_CHECKSUM_LINE = re.compile(r"^([0-9a-f]{64}) [ *](.+?)\r?$", re.MULTILINE)


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Return a zip of the files and their checksums, whose bytes depend on nothing else."""
    for name in files:
        if "\\" in name or not name.isprintable() or _CLUTTER.search(name):
            raise BadInput(f"{name!r}: This name would not survive in a zip. Rename the file.")
    checksums = "".join(f"{sha256(files[name])}  {name}\n" for name in sorted(files))
    entries = {**files, CHECKSUMS: checksums.encode()}
    if len(entries) > MOST_ENTRIES or sum(map(len, entries.values())) > MOST_BYTES:
        raise BadInput(f"An archive may hold {_limits()}. Use --without-data, or archive fewer studies.")
    with ZipFile(buffer := BytesIO(), "w") as file:
        for name in sorted(entries):
            entry = ZipInfo(name, DATE)
            entry.create_system, entry.external_attr = _UNIX, (stat.S_IFREG | 0o644) << 16
            file.writestr(entry, entries[name], ZIP_DEFLATED)
    return buffer.getvalue()


class Archive:
    """An open zip whose entries all stay inside it. Its files may sit in a folder, as after zipping again."""

    def __init__(self, path: Path, file: ZipFile) -> None:
        self.path, self._file = path, file
        entries = _safe_entries(path, file.infolist())
        marks = [name for name in entries if name.rpartition("/")[2] in (MANIFEST, CHECKSUMS)]
        if not marks:
            raise BadInput(
                f"{path}: It is not a gengap archive: it has no {MANIFEST}. If it holds one, unzip it."
            )
        self._root = (
            min(marks, key=lambda name: name.count("/")).removesuffix(MANIFEST).removesuffix(CHECKSUMS)
        )
        self._entries = entries
        refuse_newer(self._read_or_empty(MANIFEST), path)
        self.checksums = self._read_checksums()

    def read(self, name: str) -> bytes:
        entry = self._entries[self._key(name)]
        with self._file.open(entry) as file:
            return file.read(entry.file_size)  # without a size, an entry that lies about its own is unbounded

    def under(self, *folders: str) -> dict[str, bytes]:
        return {name: self.read(name) for name in self.checksums if name.partition("/")[0] in folders}

    def faults(self) -> list[str]:
        """Return a line for every file that is changed, missing or added."""
        if not self.checksums:
            return [f"{'changed' if self._key(CHECKSUMS) in self._entries else 'missing'}: {CHECKSUMS}"]
        expected = {self._key(name) for name in [*self.checksums, CHECKSUMS]}
        added = sorted(self._entries.keys() - expected)
        absent = [name for name in self.checksums if self._key(name) not in self._entries]
        changed = [name for name in self.checksums if name not in absent and not self._matches(name)]
        absent += [MANIFEST] * (MANIFEST not in self.checksums and self._key(MANIFEST) not in self._entries)
        kinds = {"changed": changed, "missing": absent, "added": [n.removeprefix(self._root) for n in added]}
        return [f"{kind}: {printable(name)}" for kind, names in kinds.items() for name in names]

    def _key(self, name: str) -> str:
        return self._root + unicodedata.normalize("NFC", name)

    def _matches(self, name: str) -> bool:
        try:
            with self._file.open(self._entries[self._key(name)]) as file:
                digest = hashlib.file_digest(cast(ZipExtFile, file), "sha256")
        except _DAMAGE:
            return False
        return digest.hexdigest() == self.checksums[name]

    def _read_or_empty(self, name: str) -> bytes:
        try:
            return self.read(name)
        except (KeyError, *_DAMAGE):
            return b""  # `faults` names it

    def _read_checksums(self) -> dict[str, str]:
        text = self._read_or_empty(CHECKSUMS).decode("utf-8-sig", errors="replace")
        checksums = {name: checksum for checksum, name in _CHECKSUM_LINE.findall(text)}
        for name in filter(_OUTSIDE.search, checksums):
            raise _unsafe(self.path, name, "points outside the archive")
        return checksums


@contextmanager
def opened(path: Path) -> Iterator[Archive]:
    if path.is_dir():
        raise BadInput(f"{path}: This is a folder. Name the archive's zip, or zip the folder again.")
    if not path.exists():
        raise BadInput(f"{path}: There is no such file. {suggest(path, path.parent.glob('*.zip'))}")
    with path.open("rb") as raw:
        start = raw.read(2)
        try:
            file = ZipFile(raw)
        except _DAMAGE:
            if b"PK".startswith(start):
                raise RunFailed(f"{path}: The zip is cut off or damaged. Fetch it again.") from None
            raise BadInput(f"{path}: This is not a zip. Name a file that `gengap archive` wrote.") from None
        yield Archive(path, file)


def printable(text: str) -> str:
    """An archive's text must not steer the terminal."""
    return "".join(character if character.isprintable() else "?" for character in text)


def _safe_entries(path: Path, listed: list[ZipInfo]) -> dict[str, ZipInfo]:
    if len(listed) > MOST_ENTRIES or sum(entry.file_size for entry in listed) > MOST_BYTES:
        raise BadInput(
            f"{path}: It expands past the limit of {_limits()}. Do not unzip it; ask for a new copy."
        )
    entries: dict[str, ZipInfo] = {}
    for entry in listed:
        name = _name_of(entry)
        if _OUTSIDE.search(name):
            raise _unsafe(path, name, "points outside the archive")
        if stat.S_ISLNK(entry.external_attr >> 16):
            raise _unsafe(path, name, "is a link, which may point outside the archive")
        if name in entries:
            raise _unsafe(path, name, "appears twice")
        # Python's other decompressors cannot be held to a size.
        if entry.flag_bits & _ENCRYPTED or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadInput(f"{path}: It is encrypted or unusually compressed. Make it again as a plain zip.")
        if name and not name.endswith("/") and not _CLUTTER.search(name):
            entries[name] = entry
    return entries


def _name_of(entry: ZipInfo) -> str:
    """Undo what other zip programs do: unflagged UTF-8, decomposed accents, backslashes and a leading ./"""
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name).replace("\\", "/").removeprefix("./")


def _unsafe(path: Path, name: str, problem: str) -> BadInput:
    return BadInput(f"{path}: {printable(name)}: This entry {problem}. Do not unzip it; ask for a new copy.")


def _limits() -> str:
    return f"{MOST_BYTES / 1e9:g} GB in {MOST_ENTRIES:,} files"
