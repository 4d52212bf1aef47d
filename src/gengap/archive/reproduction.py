"""Judging a run of an archive's studies against the archive."""

from dataclasses import dataclass

import pandas as pd

from gengap.archive.comparison import Agreement, Comparison, Difference
from gengap.archive.container import Archive
from gengap.archive.environment import Change, changes
from gengap.archive.manifest import Manifest
from gengap.pipeline.fingerprints import data_files
from gengap.pipeline.survey import Survey
from gengap.study.schema import Study
from gengap.tables.spreadsheet import to_csv

_DETAILS = ("/replicates.csv", "/curves.csv", "/points.csv")  # all that an archive may leave out


@dataclass(frozen=True)
class Reproduction:
    differences: dict[str, list[Difference]]  # of each study, the worst first
    changes: list[Change]

    def verdict(self, study: str) -> Agreement:
        return max((item.agreement for item in self.differences[study]), default=Agreement.IDENTICAL)

    def files(self) -> dict[str, bytes]:
        verdicts = [(study, self.verdict(study).words) for study in self.differences]
        rows = [
            (study, *item[:-1], item.agreement.words)
            for study, own in self.differences.items()
            for item in own
        ]
        return {
            "reproduction.csv": to_csv(pd.DataFrame(verdicts, columns=["study", "verdict"])),
            "differences.csv": to_csv(pd.DataFrame(rows, columns=["study", *Difference._fields])),
        }


def judge(archive: Archive, manifest: Manifest, studies: list[Study], survey: Survey) -> Reproduction:
    changed = changes(archive, survey)
    same_environment = not any(change.moves_numbers for change in changed)
    withheld = any(not table.included for table in manifest.data)
    left_out = {file for file in manifest.left_out if file.endswith(_DETAILS)}
    differences = {}
    for study in studies:
        name, seed = study.name, survey.studies[study.name].seed
        ours = ["claims.csv", *survey.tables(name).receipt.files]
        theirs = [file for file in archive.checksums if file.startswith((f"tables/{name}/", "claims.csv"))]
        ours = [file for file in ours if file in theirs or file not in left_out]
        if same_environment and name not in survey.stale_figures and not (withheld and data_files(study)):
            # The plotted numbers, since a drawing also depends on fonts.
            drawn = survey.figures(name).receipt.files
            plotted = [file for file in drawn if file.endswith(".csv") and file in archive.checksums]
            ours, theirs = ours + plotted, theirs + plotted
        archived = {file: archive.read(file) for file in theirs}
        reproduced = {file: (survey.folder.path / file).read_bytes() for file in ours}
        differences[name] = Comparison(
            name, archived, reproduced, same_environment, seed == study.seed
        ).differences()
        if seed != study.seed:
            changed.append(Change(f"seed of {name}", str(study.seed), str(seed)))
    return Reproduction(differences, changed)
