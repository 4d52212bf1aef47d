import re

import pytest

import gengap
from gengap.claims.references import checked_design
from gengap.pipeline.request import LECTURES
from gengap.study.loading import load_study

STUDIES = {path.stem: load_study(path) for path in sorted(LECTURES.glob("*.yaml"))}
TEXTS = {"I2ML", "Generalization gap", "Overfitting and noise", "Khapra I", "Khapra II"}


def test_the_ledger_covers_the_five_texts_and_corrects_every_wrong_statement():
    claims = [claim for study in STUDIES.values() for claim in study.claims]
    assert len({claim.id for claim in claims}) == len(claims) >= 60
    assert {claim.source.partition(":")[0] for claim in claims} == TEXTS | {"Beyond the lectures"}
    wrong = {claim.id for claim in claims if claim.expected == "contradicted"}
    assert wrong == {claim.corrects for claim in claims if claim.corrects}


@pytest.mark.parametrize("name", STUDIES)
def test_a_chapter_shows_each_figure_and_the_claims_of_every_study(root, name):
    text = "".join(path.read_text() for path in (root / "report/chapters").glob("*.qmd"))
    study = STUDIES[name]
    checked_design(study)
    assert sorted(re.findall(rf"figure\('{name}', '(.*?)'\)", text)) == sorted(f.name for f in study.figures)
    assert study.figures and (not study.claims or re.search(rf"claims\([^)]*'{name}'", text))


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1, 2, 3])
@pytest.mark.parametrize("name", [name for name, study in STUDIES.items() if study.claims])
def test_every_claim_gets_its_expected_verdict_under_any_seed(name, seed):
    claims = gengap.run(STUDIES[name].model_copy(update={"seed": seed})).claims
    assert claims.loc[claims["verdict"] != claims["expected_verdict"], "id"].tolist() == []
