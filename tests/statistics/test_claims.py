from dataclasses import replace

import pytest
from studies import POLYNOMIAL, one_learner

import gengap
from gengap.claims.estimate import estimate
from gengap.claims.verdicts import decide
from gengap.study.claims import Claim

# On a grid, least squares with p coefficients has training error 1 − p/n and new error 1 + p/n.
FLAT = {"f": "0", "x": "grid(-1, 1)", "noise": "normal(0, 1)"}


@pytest.fixture(scope="module")
def tables():
    return gengap.run(one_learner(FLAT, POLYNOMIAL, 20, 4000, sweep={"degree": [0, 1, 2, 3]})).tables


def verdict(tables, check, margin=None):
    return decide(Claim(id="c", statement="", check=check, margin=margin), tables).verdict


@pytest.mark.parametrize(
    ("true", "false", "margin"),
    [
        ("gap(degree=3) > gap(degree=0)", "gap(degree=3) < gap(degree=0)", None),
        ("e_train <= e_new", "e_train >= e_new", None),
        ("e_new(degree=1) == 1.1", "e_new(degree=1) == 1.2", 0.02),
        ("gap == 2 * (degree + 1) / n_train", "gap == 2 * degree / n_train", 0.05),
        ("0 < gap(degree=1) < 0.3", "0 < gap(degree=1) < 0.1", None),
        ("gap > 0 and e_train > 0.5", "gap > 0 and e_train > 0.9", None),
        ("diff(e_train) < 0", "diff(e_train) > 0", None),
        ("min(e_new) < 1.08", "max(e_new) < 1.08", None),
        ("mean(e_new) == 1.125", "sum(e_new) == 1.125", 0.02),
        ("first(e_new) < last(e_new)", "first(e_new) > last(e_new)", None),
        ("slope(e_new, degree) == 0.05", "slope(e_new, degree) == 0.1", 0.01),
        ("at_lowest(degree, e_train) == 3", "at_lowest(degree, e_new) == 3", 0.5),
        ("e_new_median(degree=3) > 1.1", "e_new_median(degree=3) > 1.3", None),
        ("share_worse(degree=[2, 3]) > 0.9", "difference(degree=[2, 3]) < 0", None),
    ],
)
def test_each_kind_of_check_supports_a_true_claim_and_contradicts_a_false_one(tables, true, false, margin):
    assert (verdict(tables, true, margin), verdict(tables, false, margin)) == ("supported", "contradicted")


def test_a_claim_within_the_monte_carlo_error_is_inconclusive(tables):
    assert verdict(tables, "e_new(degree=1) > 1.1") == "inconclusive"
    assert verdict(tables, "e_new(degree=1) == 1.1", 0.0001) == "inconclusive"


def test_a_claims_error_agrees_with_the_summarys(tables):
    assert estimate("e_new", tables).se == pytest.approx(tables.summary.e_new_se, rel=0.35)


def test_no_claim_rests_on_an_unreliable_mean():
    data = FLAT | {"x": "uniform(-1, 1)"}
    wild = gengap.run(one_learner(data, POLYNOMIAL, 12, 1000, {"degree": 10})).tables
    assert verdict(wild, "e_new > 0") == "inconclusive"
    assert verdict(wild, "e_new_median > e_train") != "contradicted"
    assert verdict(wild, "e_train < 1") == "supported"


def test_verdicts_are_the_same_from_the_files(tables, tmp_path):
    for name, content in tables.files().items():
        (tmp_path / name).write_bytes(content)
    read = type(tables).read(tmp_path)
    for formula in "gap(degree=2)", "difference(degree=3)":
        found, expected = estimate(formula, read), estimate(formula, replace(tables))
        assert (found.value, found.se) == (expected.value, expected.se)
