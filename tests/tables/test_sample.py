"""One given training set and one fit."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsClassifier

import gengap
from gengap.errors import BadInput


@pytest.fixture
def sets():
    rng = np.random.default_rng(0)
    return [pd.DataFrame(rng.normal(size=(rows, 3)), columns=["a", "b", "y"]) for rows in (12, 30)]


def run(tmp_path, train, test, estimator=LinearRegression, inside=None, beside=None):
    train.to_csv(tmp_path / "train.csv", index=False)
    test.to_csv(tmp_path / "test.csv", index=False)
    sample = {"train": str(tmp_path / "train.csv"), "test": str(tmp_path / "test.csv")} | (inside or {})
    data = {"sample": sample} | ({"target": "y"} if inside is beside is None else beside or {})
    return gengap.run({"data": data, "learners": {"model": {"estimator": estimator}}}).summary.iloc[0]


@pytest.mark.parametrize("place", ["inside", "beside"])
def test_a_sample_has_the_errors_of_one_plain_fit_wherever_its_target_is_named(tmp_path, sets, place):
    train, test = sets
    row = run(tmp_path, train, test[["y", "b", "a"]], **{place: {"target": "y"}})
    fit = LinearRegression().fit(train[["a", "b"]], train["y"])
    expected = [((fit.predict(rows[["a", "b"]]) - rows["y"]) ** 2).mean() for rows in sets]
    np.testing.assert_allclose([row["e_train"], row["e_new"]], expected)


@pytest.mark.parametrize(("keys", "problem"), [({}, "is missing"), ({"target": "y"}, "Remove one")])
def test_the_target_is_named_exactly_once(tmp_path, sets, keys, problem):
    with pytest.raises(BadInput, match=f"target: .*{problem}"):
        run(tmp_path, *sets, inside=keys, beside=keys)


@pytest.mark.parametrize("kept", [["b", "c"], ["c"]])
def test_a_test_set_may_lack_classes(tmp_path, sets, kept):
    train, test = sets[0].assign(y=list("abc") * 4), sets[1].assign(y=np.resize(kept, 30))
    fit = KNeighborsClassifier(1).fit(train[["a", "b"]], train["y"])
    row = run(tmp_path, train, test, KNeighborsClassifier(1))
    assert row["e_new"] == pytest.approx(1 - fit.score(test[["a", "b"]], test["y"]))


@pytest.mark.parametrize("column", ["a", "y"])
def test_a_sample_with_a_gap_is_refused(tmp_path, sets, column):
    sets[0].loc[2, column] = np.nan
    with pytest.raises(BadInput, match=r"data\.sample\.train: .*no gaps"):
        run(tmp_path, *sets)


def test_a_test_generator_must_draw_the_samples_own_classes(tmp_path, sets):
    sets[0].assign(y=list("ab") * 6).to_csv(tmp_path / "train.csv", index=False)
    (tmp_path / "signs.py").write_text(
        "def draw(n, rng): return rng.random((n, 2)), rng.choice([-1, 1], n)\n"
    )
    (study := tmp_path / "signs.yaml").write_text(
        "data: {sample: {train: train.csv, test: signs.draw, target: y}}\n"
        "learners: {a: {estimator: sklearn.neighbors.KNeighborsClassifier}}\n"
    )
    with pytest.raises(BadInput, match="It draws the classes"):
        gengap.run(study)
