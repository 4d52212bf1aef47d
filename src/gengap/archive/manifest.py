"""The names of an archive's parts, and archive.json, which says what reproducing it takes."""

import json
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from gengap.errors import BadInput

FORMAT = 1
MANIFEST = "archive.json"
CHECKSUMS = "SHA256SUMS"
SOFTWARE = "software"


class DataFile(BaseModel):
    path: str = Field(pattern=r"^data/(\d+/)?[^/]+$")
    sha256: str
    included: bool


class Manifest(BaseModel):
    format: int = Field(default=FORMAT, ge=1)
    document: Literal["lectures", "studies"]
    quick: bool
    studies: list[str] = Field(min_length=1)  # their files
    data: list[DataFile]
    left_out: list[str] = []  # tables of the run that are not here, and that reproducing makes again


def refuse_newer(content: bytes, archive: object) -> None:
    """A later format may change everything but this key, so it is read before anything is judged."""
    try:
        version = json.loads(content)["format"]
    except (ValueError, TypeError, KeyError, RecursionError):
        return  # the checksums will name the file
    if isinstance(version, int) and version > FORMAT:
        raise BadInput(
            f"{archive}: It is in archive format {version}, and this gengap reads up to {FORMAT}. "
            "Upgrade gengap."
        )


def read_manifest(content: bytes, archive: object) -> Manifest:
    try:
        return Manifest.model_validate_json(content)
    except ValidationError:
        raise BadInput(f"{archive}: {MANIFEST}: gengap did not write this. Ask for a new copy.") from None
