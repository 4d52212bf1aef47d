"""Decide every claim, record the run's provenance, and take away what no longer belongs to it."""

import pandas as pd

from gengap.claims.verdicts import COLUMNS, check_claims
from gengap.pipeline.plan import Plan
from gengap.pipeline.provenance import provenance
from gengap.pipeline.survey import Survey
from gengap.summary.results import Tables, as_json
from gengap.tables.spreadsheet import to_csv


def check(plan: Plan) -> None:
    survey: Survey = plan.kept("survey")
    for product in survey.leftovers():
        product.retract()
    verdicts = [
        check_claims(study, Tables.read(plan.folder.tables(name)))
        for name, study in survey.studies.items()
        if study.claims
    ]
    claims = pd.concat(verdicts) if verdicts else pd.DataFrame(columns=COLUMNS)
    survey.ledger.publish(
        survey.ledger_fingerprint,
        {"claims.csv": to_csv(claims), "provenance.json": as_json(provenance(survey))},
        studies={name: [own.claims, own.figures] for name, own in survey.digests.items()},
    )
