import doctest

import pytest
from studies import NOISY_SINE, POLYNOMIAL

import gengap
import gengap.api


@pytest.fixture(scope="module")
def result():
    learners = {"<b>$x$": {"estimator": POLYNOMIAL, "sweep": {"degree": [1, 3]}}}
    return gengap.run({"data": NOISY_SINE, "n_train": 30, "replicates": 50, "learners": learners})


def test_the_summary_begins_with_the_documented_columns(result):
    metrics = ["e_train", "e_new", "gap", "bias2", "variance", "noise", "bias2_plus_noise"]
    assert list(result.summary) == [
        *("cell", "learner", "n_train", "degree", "loss", "replicates", "failed", "engine"),
        *(metric + suffix for metric in metrics for suffix in ("", "_se", "_low", "_high")),
        *("e_new_median", "e_new_q05", "e_new_q95", "tail_k", "reliable", "note"),
    ]


def test_a_result_displays_its_errors_and_keeps_names_as_text(result):
    shown = f"{result.summary.e_new[0]:.4g} ±"
    assert shown in repr(result) and shown in result._repr_html_()
    assert "<b>" not in result._repr_html_() and "&lt;b&gt;" in result._repr_html_()


def test_a_result_plots_its_own_figures_and_any_that_is_described(result):
    assert result.plot().axes and result.plot(kind="stack", x="degree").axes
    with pytest.raises(gengap.BadInput, match="Did you mean degree"):
        result.plot(kind="stack", x="degre")


def test_running_writes_no_file_and_its_example_holds(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = doctest.testmod(gengap.api)
    assert outcome.attempted and not outcome.failed and not list(tmp_path.iterdir())
