"""The archive's two descriptions: RO-Crate metadata for repositories, and a README for people."""

import json
import mimetypes
from collections.abc import Collection, Mapping
from datetime import date
from typing import Any

from rocrate.rocrate import ROCrate

from gengap.archive.container import DATE
from gengap.archive.manifest import CHECKSUMS, SOFTWARE, Manifest
from gengap.archive.software import SNAKEFILE

_README = """\
# Results of gengap

{data}

| Here | Is |
|---|---|
| `report.html`, `report.pdf` | The report, if the run made one. Start here |
| `tables/`, `figures/`, `claims.csv` | The results. `left_out` in `archive.json` lists any not here |
| `studies/` | What was asked, with seeds and replicates filled in, and any modules of the author's |
| `provenance.json` | Versions, processor and linear algebra library |
| `requirements.txt`, `software/` | The packages that ran, and gengap with its workflow |
| `SHA256SUMS` | A checksum of every other file |

With any gengap, where ARCHIVE.zip is this archive:

    gengap verify ARCHIVE.zip
    gengap reproduce ARCHIVE.zip

For the versions that made it, run this in the unzipped folder, with Python {python}. It installs code
from the archive, so do it only if you trust its author.

    pip install -r requirements.txt ./software
"""


def data_notice(manifest: Manifest) -> str:
    """Say plainly whether a table is inside."""
    if not manifest.data:
        return "It holds no table of data: the studies draw their own."
    names = ", ".join(table.path for table in manifest.data)
    if manifest.data[0].included:
        return f"The data is inside, in full: {names}. Whoever has the archive can read every row."
    return f"The data is left out, and only its checksum is kept: {names}."


def readme(manifest: Manifest, provenance: Mapping[str, Any]) -> bytes:
    return _README.format(data=data_notice(manifest), python=provenance["python"]).encode()


def crate_metadata(
    names: Collection[str], title: str, manifest: Manifest, provenance: Mapping[str, Any]
) -> dict[str, bytes]:
    crate = ROCrate(version="1.1")  # the version that repositories read most widely
    crate.name = title
    crate.description = (
        f"Training error against error on new data, measured by gengap. {data_notice(manifest)}"
    )
    crate.datePublished = date(*DATE[:3]).isoformat()
    crate.license = f"The author has stated no licence for the results. That of gengap is {SOFTWARE}/LICENSE."
    kinds = mimetypes.MimeTypes()  # Python's own list, which no machine's settings change
    files = {}
    for name in sorted({*names, CHECKSUMS} - {SNAKEFILE}):
        kind = kinds.guess_type(name)[0]
        files[name] = crate.add_file(dest_path=name, properties={"encodingFormat": kind} if kind else None)
    about = {"name": "gengap", "version": provenance["gengap"]["version"]}
    workflow = crate.add_workflow(
        dest_path=SNAKEFILE,
        lang="snakemake",
        lang_version=provenance["packages"]["snakemake"],
        properties=about,
    )
    asked = [file for name, file in files.items() if name.startswith(("studies/", "data/"))]
    made = [
        file for name, file in files.items() if name.startswith(("tables/", "figures/", "report.", "claims."))
    ]
    run = crate.add_action(workflow, "#run", asked, made, {"name": provenance["command"]})
    crate.root_dataset["mentions"] = run
    text = json.dumps(crate.metadata.generate(), indent=1, sort_keys=True, ensure_ascii=False)
    return {crate.metadata.id: text.encode()}
