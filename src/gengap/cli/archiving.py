"""The verbs archive, verify and reproduce. Each imports only what it needs, so verify starts at once."""

from __future__ import annotations

from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from gengap.archive.container import Archive, opened, printable
from gengap.archive.manifest import MANIFEST, Manifest, read_manifest
from gengap.errors import BadInput, RunFailed, describe
from gengap.pipeline.folder import RunFolder, write

if TYPE_CHECKING:
    from gengap.archive.reproduction import Reproduction

_MOST_CELLS = 10
_MOST_OTHER_PACKAGES = 8


def archive(arguments: Namespace) -> None:
    from gengap.archive.crate import data_notice
    from gengap.archive.packing import pack
    from gengap.pipeline.lock import owning
    from gengap.pipeline.survey import Survey

    survey, to = Survey.of_last_run(arguments.folder), arguments.to
    if to.is_dir():
        raise BadInput(f"--to: {to}: This is a folder. Name a file, such as {to / 'archive.zip'}.")
    with owning(survey.folder):
        content, manifest = pack(survey, with_data=not arguments.without_data)
    if (to.exists() and to.read_bytes() != content) or (to.is_symlink() and not to.exists()):
        raise BadInput(f"--to: {to}: It exists, and holds something else. Remove it, or give another name.")
    if not to.exists():
        write(to, content)
    print(f"Archive: {to} ({len(content) / 1e6:.1f} MB)\n{data_notice(manifest)}")
    if manifest.data and not arguments.without_data:
        print("To keep only its checksum, use --without-data.")
    if "render" in survey.stale_rules:
        print("It holds no report, since the run made none.")


def verify(arguments: Namespace) -> None:
    with opened(arguments.archive) as packed:
        _require_intact(packed)
        print(f"{packed.path}: Intact. All {len(packed.checksums):,} files match their checksums.")


def reproduce(arguments: Namespace) -> int:
    with opened(arguments.archive) as packed:
        manifest = _require_intact(packed)
        suffix = "rendered" if arguments.render_only else "reproduced"
        folder = RunFolder(arguments.out or Path("results", f"{packed.path.stem}-{suffix}"))
        return (_render if arguments.render_only else _recompute)(packed, manifest, folder, arguments)


def _require_intact(packed: Archive) -> Manifest:
    if faults := packed.faults():
        print(*faults, sep="\n", flush=True)
        raise RunFailed(
            f"{packed.path}: It is not as it was made, in {len(faults):,} file(s). Ask for a new copy."
        )
    return read_manifest(packed.read(MANIFEST), packed.path)


def _recompute(packed: Archive, manifest: Manifest, folder: RunFolder, arguments: Namespace) -> int:
    from gengap.archive.comparison import Agreement
    from gengap.archive.environment import recorded
    from gengap.archive.reproduction import judge
    from gengap.archive.unpacking import require_runnable, supplied_tables, unpack
    from gengap.cli.options import snakemake_flags, with_options
    from gengap.pipeline.driver import drive
    from gengap.pipeline.planning import has_work
    from gengap.pipeline.receipts import Product
    from gengap.pipeline.request import Request, read_config

    recorded(packed)  # a fault here should not wait until after the fits
    files = packed.under("studies", "data") | supplied_tables(packed, manifest, arguments.data)
    studies = unpack(packed, manifest, files, folder)
    require_runnable(packed, manifest, studies, trusted=arguments.trust)
    outcome = Product(folder, "reproduction")
    outcome.refuse_foreign(["reproduction.csv", "differences.csv"])
    outcome.publish("", {})  # an earlier verdict must not outlive a run that fails
    request = replace(
        with_options(
            Request.of_files([study.file for study in studies if study.file], read_config()), arguments
        ),
        **manifest.model_dump(include={"document", "quick"}),
        out=folder.path,
        archive=packed.path.name,
    )
    # The verdict comes before the report, so that it stands even where that cannot be rendered.
    flags = snakemake_flags(arguments)
    survey, _ = drive(replace(request, goal="tables" if arguments.no_report else "figures"), flags)
    if has_work(survey):
        return 0  # Snakemake was told to stop short, and has had its say
    found = judge(packed, manifest, studies, survey)
    outcome.publish(survey.ledger_fingerprint, found.files())
    _show(found, folder.path)
    if not arguments.no_report:
        for name in drive(request, flags)[0].report.receipt.files:
            print(f"Report: {folder.path / name}")
    return int(Agreement.DIFFERENT in map(found.verdict, found.differences))


def _render(packed: Archive, manifest: Manifest, folder: RunFolder, arguments: Namespace) -> int:
    from gengap.archive.redrawing import figures_of, report_of
    from gengap.archive.unpacking import unpack
    from gengap.pipeline.receipts import Product
    from gengap.pipeline.request import read_config

    if arguments.no_report or arguments.seed is not None:
        raise BadInput("--render-only: It fits nothing and makes the report. Remove --no-report and --seed.")
    config, report = read_config(), Product(folder, "report")
    report.refuse_foreign(f"report.{suffix}" for suffix in config.formats)
    studies = unpack(packed, manifest, packed.under("studies"), folder)
    results = packed.under("tables", "claims.csv", "provenance.json")
    try:
        results |= figures_of(studies, results)
        files = report_of(studies, results, manifest.document, config.formats, config.quarto)
    except BadInput:
        raise
    except (LookupError, TypeError, ValueError, FileNotFoundError) as error:
        raise BadInput(
            f"{packed.path}: Its results are not as gengap writes them ({printable(describe(error))}). "
            "Leave out --render-only to compute them again."
        ) from error
    report.publish("archived", files)
    print(*(f"Report: {folder.path / name}" for name in files), sep="\n")
    return 0


def _show(found: Reproduction, folder: Path) -> None:
    lines = []
    for study, differences in found.differences.items():
        lines.append(f"{study}: {found.verdict(study).words}")
        # The worst of each cell, from the summary if that shows it: the other files then only repeat it.
        worst = [item for item in differences if item.agreement == found.verdict(study)]
        shown = [item for item in worst if item.file.endswith("/summary.csv")] or worst
        cells = list({(item.file, item.row): item for item in reversed(shown)}.values())[::-1]
        for item in cells[:_MOST_CELLS]:
            place = ": ".join(filter(None, (item.file, item.row, item.column)))
            lines.append(
                f"  {place}: archived {item.archived or 'nothing'}, here {item.reproduced or 'nothing'}"
            )
        lines += [f"  and {len(cells) - _MOST_CELLS:,} more"] * (len(cells) > _MOST_CELLS)
    deciding = [change for change in found.changes if change.moves_numbers]
    others = [change.name for change in found.changes if not change.moves_numbers]
    lines.append("The environment differs:" if deciding else "The versions, processor and BLAS are the same.")
    lines += [f"  {change.name}: archived {change.archived}, here {change.here}" for change in deciding]
    if others:
        more = ", …" * (len(others) > _MOST_OTHER_PACKAGES)
        lines.append(
            f"Packages that compute no result differ: {', '.join(others[:_MOST_OTHER_PACKAGES])}{more}"
        )
    if any(found.differences.values()):
        lines.append(f"Differences: {folder / 'differences.csv'}")
    print(*map(printable, lines), f"Tables: {folder / 'tables'}", sep="\n", flush=True)
