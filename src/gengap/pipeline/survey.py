"""A request's studies, and which of their results are out of date. Nothing here writes or fits."""

import json
import os
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path

from gengap.errors import BadInput
from gengap.pipeline.fingerprints import StudyDigests, code_digest, digest
from gengap.pipeline.folder import RunFolder, write
from gengap.pipeline.receipts import Product
from gengap.pipeline.request import LECTURES, Request
from gengap.study.data import SampleData, TableData
from gengap.study.loading import load_study
from gengap.study.schema import DEFAULT_REPLICATES, Study

_QUICK_DIVISOR = 10
_QUICK_FEWEST = 50


class Survey:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.studies = _load(request)
        self.digests = {name: StudyDigests(study) for name, study in self.studies.items()}
        default = "lectures" if request.document == "lectures" else "+".join(self.studies)[:100]
        self.folder = RunFolder(request.out or Path("results", default))
        self.ledger, self.report = Product(self.folder, "ledger"), Product(self.folder, "report")

    def tables(self, study: str) -> Product:
        return Product(self.folder, f"tables/{study}")

    def figures(self, study: str) -> Product:
        return Product(self.folder, f"figures/{study}")

    @cached_property
    def ledger_fingerprint(self) -> str:
        request = self.request
        studies = [(self.file_of(name), digests.claims) for name, digests in self.digests.items()]
        return digest(studies, request.document, request.only, request.seed, request.quick)

    @cached_property
    def report_fingerprint(self) -> str:
        words = [
            (study.title, study.description, self.digests[name].figures)
            for name, study in self.studies.items()
        ]
        return digest(self.ledger_fingerprint, words, code_digest("render"), self.request.formats)

    @cached_property
    def stale_tables(self) -> list[str]:
        return [name for name, own in self.digests.items() if not self.tables(name).is_fresh(own.tables)]

    @cached_property
    def stale_figures(self) -> list[str]:
        return [name for name, own in self.digests.items() if not self.figures(name).is_fresh(own.figures)]

    @cached_property
    def stale_rules(self) -> list[str]:
        """Return the rules after `fit` that have work to do, whatever the request's goal."""
        has_report = self.report.is_fresh(self.report_fingerprint)
        stale = {
            "aggregate": self.stale_tables,
            "check": not self.ledger.is_fresh(self.ledger_fingerprint) or self.leftovers(),
            "plot": self.stale_figures,
            "stage": not has_report,
            "render": not has_report,
        }
        return [rule for rule, is_stale in stale.items() if is_stale]

    def forget_staleness(self) -> None:
        for name in "stale_tables", "stale_figures", "stale_rules":
            vars(self).pop(name, None)

    def leftovers(self) -> list[Product]:
        """Return what shows a study that is gone, or an earlier state of one, and will not be made again."""
        products = (
            []
            if self.request.only
            else [*Product.every(self.folder, "tables"), *Product.every(self.folder, "figures")]
        )
        found = [product for product in products if product.name.partition("/")[2] not in self.studies]
        current = [(self.report, self.report_fingerprint)]
        if self.request.goal == "tables":
            current += [(self.figures(name), own.figures) for name, own in self.digests.items()]
        receipts = ((product, product.receipt, fingerprint) for product, fingerprint in current)
        return found + [
            product
            for product, receipt, wanted in receipts
            if receipt.files and receipt.fingerprint != wanted
        ]

    def file_of(self, study: str) -> str:
        """Return the study's file as reports name it: without folders, which may name the user."""
        name = (self.studies[study].file or Path()).name
        return f"workflow/studies/{name}" if self.request.document == "lectures" else name

    def remember(self) -> None:
        """Record the request, with paths that survive moving the studies and results together."""
        base = LECTURES if self.request.document == "lectures" else self.folder.path.resolve()
        files = [os.path.relpath(file.parent.resolve() / file.name, base) for file in self.request.files]
        record = asdict(self.request) | {"files": files, "out": None}
        write(self.folder.state / "request.json", json.dumps(record).encode())

    @classmethod
    def of_last_run(cls, path: Path) -> "Survey":
        """Survey a folder for what was last asked of it."""
        remembered = RunFolder(path).state / "request.json"
        if not remembered.is_file():
            raise BadInput(f"{path}: This is not the folder of a gengap run. Name the one with claims.csv.")
        record = json.loads(remembered.read_bytes())
        base = LECTURES if record["document"] == "lectures" else path.resolve()
        files = tuple(Path(os.path.normpath(base / file)) for file in record["files"])
        return cls(replace(Request(**record), files=files, out=path, formats=tuple(record["formats"])))


def _load(request: Request) -> dict[str, Study]:
    studies: dict[str, Study] = {}
    for study in map(load_study, dict.fromkeys(request.files)):
        # Folders that differ only in case are one on macOS.
        if twin := studies.get(study.name.casefold()):
            raise BadInput(f"{study.file}: name: {study.name}: {twin.file} has this name too. Change one.")
        seed = next(seed for seed in (request.seed, study.seed, request.default_seed) if seed is not None)
        changes = {"seed": seed} | (_scaled_down(study) if request.quick and not request.archive else {})
        studies[study.name.casefold()] = study.model_copy(update=changes)
    return {study.name: study for study in studies.values()}


def _scaled_down(study: Study) -> dict[str, int | None]:
    if isinstance(study.data, SampleData | TableData):
        return {}
    full = study.replicates or DEFAULT_REPLICATES
    fewer = min(full, max(full // _QUICK_DIVISOR, _QUICK_FEWEST))
    return {"replicates": fewer, "precision": None, "max_replicates": None}
