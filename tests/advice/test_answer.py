"""The advice, on tables whose needs follow from how they were drawn."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.neighbors import KNeighborsRegressor

import gengap
from gengap.advice.answer import advise
from gengap.advice.gains import Comparisons
from gengap.summary.results import Tables

LEARNERS = {
    "linear": {"estimator": Ridge(), "sweep": {"alpha": [1e-9, 30]}},
    "constant": {"estimator": DummyRegressor()},
    "kNN": {"estimator": KNeighborsRegressor(), "sweep": {"n_neighbors": [1, 5]}},
}


def run(rows, inputs, signal, learners=LEARNERS, noise=1, data=None, **study):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, inputs))
    table = pd.DataFrame(X).assign(y=signal(X) + noise * rng.normal(size=rows))
    study = {"n_train": [2 * rows // 5, 4 * rows // 5]} | study
    return gengap.run({"data": {"table": table, "target": "y"} | (data or {}), "learners": learners} | study)


def advice_on(*arguments, **keywords):
    result = run(*arguments, **keywords)
    return advise(result.study, result.tables)


def total(X):
    return X.sum(axis=1)


@pytest.mark.parametrize(
    ("rows", "inputs", "signal", "answer", "headline"),
    [
        (300, 75, total, "more_data", "Get more data: for linear"),
        (300, 100, lambda X: 0, "simpler", "Use a simpler model: changing from linear"),
        (400, 2, lambda X: 3 * X[:, 0] * X[:, 1], "richer", "Use a richer model: changing from"),
        (2000, 2, total, "nothing", "Change nothing"),
        (20, 2, total, "cannot_tell", "This table cannot tell"),
    ],
)
def test_the_answer_is_what_the_table_was_built_to_need(rows, inputs, signal, answer, headline):
    advice = json.loads(json.dumps(advice_on(rows, inputs, signal)))
    assert advice["answer"] == answer
    assert advice["headline"].startswith(headline)
    assert all(finding["question"].endswith("?") and finding["answer"] for finding in advice["findings"])


def test_the_gain_from_twice_the_rows_holds_the_closed_form_for_least_squares():
    result = run(300, 75, total, {"ols": {"estimator": LinearRegression()}})
    gain = Comparisons(result.tables).best_gain(np.array([1]), over=0)
    error = [(1 + 1 / n) * (n - 2) / (n - 75 - 2) for n in (120, 240)]
    assert 0 < gain.low < 1 - error[1] / error[0] < gain.high


def test_the_best_of_many_equal_models_is_seldom_said_to_help():
    rng, cells, batches = np.random.default_rng(0), 21, 15
    summary = pd.DataFrame({"learner": range(cells), "n_train": 100})
    shown = 0
    for _ in range(200):
        errors = rng.normal(1, 0.3, (cells, batches))
        tables = Tables(
            summary.assign(e_new=errors.mean(axis=1)), batches=pd.DataFrame({"e_new": errors.ravel()})
        )
        shown += Comparisons(tables).best_gain(np.arange(1, cells), over=0).helps
    # The lower end is wrong 2.5% of the time: 5 of 200, with a standard deviation of 2.2.
    assert shown <= 12


def test_advice_is_the_same_from_the_saved_tables(tmp_path):
    result = run(100, 2, total)
    for name, content in result.tables.files().items():
        (tmp_path / name).write_bytes(content)
    assert advise(result.study, Tables.read(tmp_path)) == advise(result.study, result.tables)


def test_a_study_with_nothing_to_compare_cannot_tell():
    assert advice_on(2000, 2, total, {"ols": {"estimator": LinearRegression()}}, n_train=1600)["answer"] == (
        "cannot_tell"
    )


@pytest.mark.parametrize(("position", "answer"), [(0, "cannot_tell"), (3, "nothing")])
def test_a_learner_that_fails_is_named_and_gives_no_advice(position, answer):
    learners = list(LEARNERS.items())
    learners.insert(position, ("greedy", {"estimator": KNeighborsRegressor(5000)}))
    advice = advice_on(2000, 2, total, dict(learners))
    assert advice["answer"] == answer
    assert any("greedy" in limit for limit in advice["limits"])


def test_a_model_without_error_raises_the_suspicion_of_a_leak():
    advice = advice_on(100, 2, total, noise=0)
    assert (advice["answer"], "gives the target away" in advice["headline"]) == ("nothing", True)


def test_the_limits_say_how_the_work_was_bounded():
    advice = advice_on(500, 2, total, data={"max_rows": 100}, n_train=[40, 80])
    assert "100 of 500 rows" in advice["limits"][0]
