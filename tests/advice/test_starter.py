"""The study that diagnose writes."""

import numpy as np
import pandas as pd
import pytest

import gengap
from gengap.advice import starter
from gengap.advice.answer import advise
from gengap.errors import BadInput
from gengap.simulate.design import design
from gengap.study.loading import load_study


def table(rows=60, inputs=2):
    values = np.random.default_rng(0).normal(size=(rows, inputs + 1))
    return pd.DataFrame(values, columns=[*(f"x{at}" for at in range(inputs)), "y"])


def written(tmp_path, frame, target="y", name="rows.csv", **options):
    frame.to_csv(tmp_path / name, index=False, sep=options.get("separator") or ",")
    folder = tmp_path / "results" / "rows"
    text = starter.study_for(tmp_path / name, target, folder, **options)
    folder.mkdir(parents=True)
    (folder / "study.yaml").write_text(text, encoding="utf-8")
    return load_study(folder / "study.yaml")


@pytest.mark.parametrize("labels", [None, ["a", "b", "c"], [0, 1]])
@pytest.mark.parametrize("rows", [10, 60])
def test_the_study_runs_six_families_over_sizes_and_gives_advice(tmp_path, labels, rows):
    frame = table(rows) if labels is None else table(rows).assign(y=np.resize(labels, rows))
    result = gengap.run(written(tmp_path, frame).model_copy(update={"replicates": 1}))
    assert result.study.advise
    assert set(result.summary["learner"]) == {"constant", "linear", "kNN", "tree", "forest", "boosting"}
    assert result.summary["n_train"].unique()[-2:].tolist() == [0.4 * rows, 0.8 * rows]
    # The inputs are unrelated to the target, so no richer model can help.
    assert advise(result.study, result.tables)["answer"] in {"cannot_tell", "simpler", "nothing"}


@pytest.mark.parametrize(
    "name",
    ["null", "1e3", "true", "a: b", "#1", "[x], {y}", 'it\'s "big"', "a\nb: c", "a\u2028b", "Größe 😀", "*a"],
)
def test_any_name_of_a_column_or_file_stays_that_text(tmp_path, name):
    frame = table().rename(columns={"y": name, "x1": name + "2"})
    file = name.replace("\n", " ") + ".csv"
    study = written(tmp_path, frame, name, file, drop=[name + "2"], header_line=1)
    assert (study.data.target, study.data.drop, study.data.table) == (name, [name + "2"], f"../../{file}")
    assert name in study.title


def test_options_reach_the_study_and_unset_ones_do_not(tmp_path):
    frame = table().assign(site=np.arange(60) // 3, y=np.arange(60) % 3)
    options = {"group": "site", "task": "classification", "separator": "\t", "decimal": None, "drop": []}
    data = written(tmp_path, frame, **options).data
    assert data.model_dump(exclude_defaults=True, exclude={"table", "target"}) == {
        key: value for key, value in options.items() if value
    }


@pytest.mark.parametrize(("inputs", "expected"), [(2, 2000), (8, 1500), (30, 1000)])
def test_a_large_table_is_cut_to_bound_the_work_and_the_study_says_so(
    tmp_path, monkeypatch, inputs, expected
):
    monkeypatch.setattr(starter, "MOST_ROWS", 2000)
    monkeypatch.setattr(starter, "MOST_VALUES", 12_000)
    study = written(tmp_path, table(2500, inputs))
    assert (study.data.max_rows, max(study.n_train)) == (expected, 0.8 * expected)
    assert f"{expected:,} of the 2,500 rows" in study.file.read_text(encoding="utf-8")
    assert len(design(study)[0].source.dataset.y) == expected


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"target": "yy"}, "target: 'yy' is not a column"),
        ({"task": "regresion"}, "Did you mean regression"),
        ({"group": "half"}, "group: 30 of 60 rows belong together"),
    ],
)
def test_a_mistake_names_the_table(tmp_path, options, problem):
    with pytest.raises(BadInput, match=rf"rows\.csv: .*{problem}"):
        written(tmp_path, table().assign(half=np.arange(60) % 2), **options)
