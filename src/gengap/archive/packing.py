"""From a finished run to the files of its archive."""

import json
from pathlib import Path

from gengap.archive.container import zipped
from gengap.archive.crate import crate_metadata, readme
from gengap.archive.inputs import inputs_of
from gengap.archive.manifest import MANIFEST, Manifest
from gengap.archive.software import requirements, software_files
from gengap.errors import BadInput
from gengap.pipeline.fingerprints import data_files
from gengap.pipeline.plan import RULES
from gengap.pipeline.survey import Survey

# The first holds rows of the table, and a close fit in the second gives them away.
_SHOW_ROWS = ("points.csv", "curves.csv")


def pack(survey: Survey, *, with_data: bool = True) -> tuple[bytes, Manifest]:
    """Return the zip, and what it says of itself. The caller holds the folder's lock."""
    _require_finished(survey)
    if not with_data and survey.request.document == "lectures":
        raise BadInput("--without-data: The lectures' tables are public, and part of gengap. Remove it.")
    request, inputs, results = survey.request, inputs_of(survey, with_data=with_data), _results(survey)
    tables = {name for name in results if name.startswith("tables/")}
    if not with_data:
        results = _without_rows(survey, results)
    if request.document == "lectures":
        results = _without_undrawn_replicates(survey, results)
    manifest = Manifest(
        document=request.document,
        quick=request.quick,
        studies=inputs.studies,
        data=inputs.data,
        left_out=sorted(tables - results.keys()),
    )
    provenance = json.loads(results["provenance.json"])
    files = results | inputs.files | software_files()
    files[MANIFEST] = f"{manifest.model_dump_json(indent=2)}\n".encode()
    files["requirements.txt"] = requirements(provenance["packages"])
    files["README.md"] = readme(manifest, provenance)
    return zipped(files | crate_metadata(files, _title(survey), manifest, provenance)), manifest


def _require_finished(survey: Survey) -> None:
    if stale := [rule for rule in RULES[survey.request.goal] if rule in survey.stale_rules]:
        what = {
            "aggregate": f"the tables of {', '.join(survey.stale_tables[:5])}",
            "check": "the claims and provenance",
            "plot": f"the figures of {', '.join(survey.stale_figures[:5])}",
        }.get(stale[0], "the report")
        raise BadInput(
            f"{survey.folder.path}: The run is unfinished or out of date in {what}. "
            "Repeat the command that made it, then archive it."
        )


def _results(survey: Survey) -> dict[str, bytes]:
    """Only what gengap wrote, and is current: a run that stopped at the tables has no report to give."""
    products = [survey.ledger, *map(survey.tables, survey.studies)]
    products += [survey.figures(name) for name in survey.studies if name not in survey.stale_figures]
    products += [survey.report] * ("render" not in survey.stale_rules)
    names = (name for product in products for name in product.receipt.files)
    return {name: (survey.folder.path / name).read_bytes() for name in names}


def _without_rows(survey: Survey, results: dict[str, bytes]) -> dict[str, bytes]:
    """Take out the results that show a table's rows, and draw and render again whatever held them."""
    private = [name for name, study in survey.studies.items() if data_files(study)]
    showing = results.keys() & {f"tables/{name}/{file}" for name in private for file in _SHOW_ROWS}
    if not showing:
        return results
    from gengap.archive.redrawing import figures_of, report_of

    request, studies = survey.request, list(survey.studies.values())
    redrawn = {Path(name).parent.name for name in showing} - set(survey.stale_figures)
    dropped = ("report.", *(f"figures/{name}/" for name in redrawn))
    kept = {name: results[name] for name in results.keys() - showing if not name.startswith(dropped)}
    kept |= figures_of([study for study in studies if study.name in redrawn], kept)
    if "render" not in survey.stale_rules:
        kept |= report_of(studies, kept, request.document, request.formats, request.quarto)
    return kept


def _without_undrawn_replicates(survey: Survey, results: dict[str, bytes]) -> dict[str, bytes]:
    """They would be most of the lectures' archive, and nothing in the report is made from them."""
    undrawn = {
        f"tables/{name}/replicates.csv"
        for name, study in survey.studies.items()
        if study.figures and all(figure.kind != "distribution" for figure in study.figures)
    }
    return {name: content for name, content in results.items() if name not in undrawn}


def _title(survey: Survey) -> str:
    if survey.request.document == "lectures":
        return "The experiments of five lectures on generalisation"
    return "; ".join(study.title or name for name, study in survey.studies.items())
