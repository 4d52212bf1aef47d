"""From a survey to a plan, with every mistake found before a job starts."""

from __future__ import annotations

import json
import secrets
import shutil
import time
from collections.abc import Mapping
from dataclasses import astuple
from pathlib import Path
from typing import TYPE_CHECKING

from gengap.errors import BadInput
from gengap.pipeline.adapter import import_quickly
from gengap.pipeline.folder import UNFINISHED, RunFolder, write
from gengap.pipeline.plan import RULES, JobSize, Plan
from gengap.pipeline.survey import Survey

if TYPE_CHECKING:
    from gengap.pipeline.jobs import Job
    from gengap.pipeline.needs import Need


def has_work(survey: Survey) -> bool:
    return any(rule in survey.stale_rules for rule in RULES[survey.request.goal])


def make_plan(survey: Survey) -> Plan:
    """The caller holds the folder's lock."""
    _refuse_foreign_files(survey)
    if survey.request.remote:
        _refuse_unquotable(survey.folder.path.resolve())
    needs, jobs = _needs_and_jobs(survey)
    request, folder = survey.request, RunFolder(survey.folder.path.resolve())
    _clear_earlier_plan(folder)
    # New names for every plan, so that a job left over from a killed run cannot disturb this one.
    name = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"
    named = {f"{name}-{number:04}": job for number, job in enumerate(jobs)}
    sizes = {key: JobSize(job.seconds, job.minutes, job.megabytes) for key, job in named.items()}
    continues = any(survey.studies[study].precision for study in survey.stale_tables)
    rules = RULES["aggregate" if continues else request.goal]
    plan = Plan(
        name, folder, Path.cwd(), request.cores, request.remote, len(survey.studies), rules, sizes, continues
    )
    designs = {study: needs[study].design for study in survey.stale_tables}
    for key, value in {**named, "designs": designs, "survey": survey, "plan": plan}.items():
        plan.keep(key, value)
    for rule in RULES["report"]:
        if rule not in survey.stale_rules:
            plan.stamp(rule).touch()
    survey.remember()
    return plan


def _refuse_foreign_files(survey: Survey) -> None:
    survey.ledger.refuse_foreign(["claims.csv", "provenance.json"])
    if survey.request.goal == "report":
        survey.report.refuse_foreign(f"report.{suffix}" for suffix in survey.request.formats)
    for study in survey.stale_tables:
        survey.tables(study).refuse_foreign([f"tables/{study}/summary.csv"])


def _refuse_unquotable(folder: Path) -> None:
    """Snakemake quotes a cluster job's paths as Python would, which a shell may read otherwise."""
    name = str(folder)
    if repr(name)[1:-1] != name or ("'" in name and {"$", "`"} & set(name)):
        raise BadInput(
            f"{folder}: A cluster job cannot be given a path with a backslash, or with ' beside $, ` or \". "
            "Choose another --out."
        )


def _needs_and_jobs(survey: Survey) -> tuple[Mapping[str, Need], list[Job]]:
    """A study whose claims or figures changed is checked again too, though it has no fits to do."""
    checked = survey.ledger.receipt.facts.get("studies", {})
    edited = [name for name, own in survey.digests.items() if checked.get(name) != [own.claims, own.figures]]
    if not (names := list(dict.fromkeys(survey.stale_tables + edited))):
        return {}, []
    # These import scikit-learn, which a run with nothing to fit does without.
    import_quickly("gengap.pipeline.needs")
    from gengap.pipeline.jobs import pack
    from gengap.pipeline.needs import find_needs
    from gengap.pipeline.trials import Cost

    path = survey.folder.state / "costs.json"
    costs = {
        key: Cost(*cost) for key, cost in json.loads(path.read_bytes() if path.exists() else "{}").items()
    }
    needs = find_needs(survey, names, costs)
    costs |= {key: cost for need in needs.values() for key, cost in need.costs.items()}
    write(path, json.dumps({key: astuple(cost) for key, cost in costs.items()}).encode())
    return needs, pack([needs[study].tasks for study in survey.stale_tables], survey.request)


def _clear_earlier_plan(folder: RunFolder) -> None:
    """Receipts and shards say what is done, so Snakemake's own records, and its lock, can go as well."""
    for name in "work", ".snakemake/locks", ".snakemake/incomplete", ".snakemake/metadata":
        shutil.rmtree(folder.state / name, ignore_errors=True)
    for draft in folder.shards.glob(f".*{UNFINISHED}"):
        draft.unlink(missing_ok=True)
    folder.work.mkdir(parents=True, exist_ok=True)
