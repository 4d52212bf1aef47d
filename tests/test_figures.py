import io
import json
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from studies import NOISY_SINE, POLYNOMIAL, one_learner

import gengap
from gengap.figures.defaults import figures_for
from gengap.figures.files import draw

TREE = "sklearn.tree.DecisionTreeRegressor"
RING = {"x": "normal(0, 1)", "dim": 2, "p": "x1**2 + x2**2 < 1"}


def files_of(study):
    result = gengap.run(study)
    figures = figures_for(result.study.figures, result.tables)
    return {name: content for figure in figures for name, content in draw(figure, result.tables).items()}


def words_in(svg):
    return " ".join(" ".join(ElementTree.fromstring(svg).itertext()).split())


def test_a_sweep_with_null_plots_three_labelled_points_at_the_summarys_values():
    result = gengap.run(one_learner(NOISY_SINE, TREE, 20, 50, sweep={"max_depth": [1, 3, None]}))
    (axes,) = result.plot().axes
    assert [label.get_text() for label in axes.get_xticklabels()] == ["1", "3", "None"]
    for metric in "e_train", "e_new":
        assert any(np.array_equal(line.get_ydata(), result.summary[metric]) for line in axes.lines)


def test_one_wild_mean_does_not_flatten_the_others():
    result = gengap.run(one_learner(NOISY_SINE, POLYNOMIAL, 15, 400, sweep={"degree": [0, 1, 2, 3, 4, 13]}))
    (axes,) = result.plot(kind="metrics", x="degree", yscale="linear").axes
    errors = result.summary["e_new"]
    assert errors.iloc[-1] > 1e6 and errors.iloc[:4].max() < axes.get_ylim()[1] < 10


@pytest.mark.parametrize("name", ["$\\frac{a$", "_hidden", "<b>&amp;</b>", "=1+1"])
def test_a_learners_name_stays_text_in_the_picture_and_its_data(name):
    learners = {name: {"estimator": TREE}, "other": {"estimator": POLYNOMIAL}}
    figure = {"kind": "metrics", "name": "a", "x": "n_train"}
    files = files_of(
        {"data": NOISY_SINE, "n_train": [5, 9], "replicates": 20, "learners": learners, "figures": [figure]}
    )
    assert name in words_in(files["a.svg"])
    assert pd.read_csv(io.BytesIO(files["a.csv"]))["learner"][0] == ("'" + name if name[0] == "=" else name)


def test_one_value_of_a_setting_can_have_its_own_words():
    figure = {"kind": "fits", "name": "a", "labels": {"degree=0": "Flat"}}
    words = words_in(
        files_of(one_learner(NOISY_SINE, POLYNOMIAL, 9, 20, sweep={"degree": [0, 1]}, figures=[figure]))[
            "a.svg"
        ]
    )
    assert "Flat" in words and "degree = 1" in words and "degree = 0" not in words


@pytest.mark.parametrize(
    ("study", "kinds"),
    [
        (one_learner(NOISY_SINE, TREE, 9, 20), {"metrics", "stack", "fits", "distribution"}),
        (
            one_learner(NOISY_SINE, TREE, list(range(5, 11)), 20, sweep={"max_depth": list(range(1, 7))}),
            {"metrics", "heatmap", "stack", "fits"},
        ),
        (
            one_learner(
                RING,
                "sklearn.tree.DecisionTreeClassifier",
                30,
                20,
                sweep={"max_depth": [1, 3]},
                probes=["curves"],
            ),
            {"metrics", "stack", "regions"},
        ),
    ],
)
def test_a_study_without_figures_gets_some_with_alt_text_data_and_sliders_for_its_sweeps(study, kinds):
    files = files_of(study)
    abouts = [json.loads(content) for name, content in files.items() if name.endswith(".json")]
    assert {about["kind"] for about in abouts} == kinds
    assert all(about["alt"] and files[f"{about['name']}.csv"].count(b"\n") > 1 for about in abouts)
    assert any(about["explorer"] for about in abouts) == bool(study["learners"]["only"]["sweep"])
