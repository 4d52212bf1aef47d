import pytest

import gengap

STUDY = """\
data:
  f: sin(x)
  x: uniform(0, 1)
  noise: normal(0, 1)
n_train: [10]
replicates: 10
learners:
  tree:
    estimator: sklearn.tree.DecisionTreeRegressor
    sweep: {max_depth: [1, 2]}
"""
TREE = "sklearn.tree.DecisionTreeRegressor"
CLAIM = "replicates: 10\nclaims: [{id: a, statement: b, check: '%s'}]"
BOMB = "a0: &a0 [1, 1]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}, *a{i}]\n" for i in range(30))


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("max_depth", "max_dept", ["learners.tree.sweep.max_dept", "Did you mean max_depth?"]),
        ("replicates", "replicats", ["replicats", "Did you mean replicates?"]),
        ("replicates: 10", "replicates: 0", ["replicates: 0"]),
        ("replicates: 10", "replicates: true", ["replicates: True", "whole number"]),
        ("replicates: 10", "replicates: 10\nreplicates: 20", ["line 7", "duplicate key"]),
        ("replicates: 10", "replicates: 10\nprecision: 0.1", ["precision", "Remove one"]),
        ("replicates: 10", "title:", ["title", "has no value"]),
        ("replicates: 10", "loss: sqared", ["loss", "Did you mean squared?"]),
        ("replicates: 10", "loss: zero_one", ["loss: zero_one", "squared"]),
        ("replicates: 10", "format: 99", ["format: 99", "Upgrade gengap"]),
        ("replicates: 10", "name: ../elsewhere", ["name", "folder"]),
        ("n_train: [10]\n", "", ["n_train", "missing"]),
        ("[10]", "[10, 10]", ["n_train", "twice"]),
        ("[1, 2]", "[]", ["max_depth", "empty"]),
        ("[1, 2]", "[1, -2]", ["learners.tree", "max_depth", "-2"]),
        ("sin(x)", "sinn(x)", ["data.f", "Did you mean sin?"]),
        ("sin(x)", "sin(z)", ["data.f", "z is not defined"]),
        ("sin(x)", "x^2", ["data.f", "**"]),
        ("sin(x)", "log(x - 0.5)", ["data.f", "finite"]),
        ("sin(x)", "__import__('os').getcwd()", ["data.f"]),
        ("sin(x)", "x.__class__", ["data.f"]),
        ("sin(x)", "9**9**9**9", ["data.f", "finite"]),
        ("uniform(0, 1)", "unifrom(0, 1)", ["data.x", "Did you mean uniform?"]),
        ("uniform(0, 1)", "uniform(1, 0)", ["data.x", "uniform(1, 0)"]),
        ("normal(0, 1)", "normal(0, -1)", ["data.noise", "normal(0, -1)"]),
        ("normal(0, 1)", "normal(0, gap)\n  sweep: {gap: [1]}", ["data.sweep.gap", "another column"]),
        ("normal(0, 1)", "normal(0, max_depth)\n  sweep: {max_depth: [1]}", ["sweep.max_depth"]),
        (TREE, "sklearn.tree.DecisionTreeRegresor", ["Did you mean DecisionTreeRegressor?"]),
        (TREE, "sklearn.tree.DecisionTreeClassifier", ["learners.tree.estimator", "regressor"]),
        (TREE, "nowhere.Model", ["nowhere.Model", "beside the study"]),
        (TREE, "os.system", ["os.system", "not a class"]),
        (TREE, "subprocess.Popen", ["Popen", "fit and predict"]),
        ("  f:", "\tf:", ["line 2", "spaces"]),
        ("replicates: 10", CLAIM % "gapp > 0", ["claims.a.check", "Did you mean gap?"]),
        ("replicates: 10", CLAIM % "gap(max_depth=7) > 0", ["claims.a.check", "max_depth = 7"]),
        ("replicates: 10", CLAIM % "gap == 0", ["margin"]),
        ("replicates: 10", "figures: [{kind: metrics, x: max_dept}]", ["Did you mean max_depth?"]),
        # Limits
        ("[10]", "[1000000000]", ["n_train", "10000000"]),
        ("replicates: 10", "replicates: 1e12", ["replicates", "100000000"]),
        ("[1, 2]}", "{from: 1, to: 999}, random_state: {from: 1, to: 999}}", ["998,001 cells"]),
        ("[1, 2]", "{from: 1, to: 1e15}", ["cells"]),
        ("sin(x)", "x" + "+x" * 6000, ["data.f", "10,000"]),
        ("sin(x)", "-" * 2000 + "x", ["data.f"]),
        ("data:", BOMB + "data:", ["aliases"]),
        ("data:", "title: &self [*self]\ndata:", ["aliases"]),
    ],
    ids=lambda value: str(value)[:25],
)
def test_a_mistake_gets_one_line_with_file_key_and_remedy(tmp_path, old, new, expected):
    file = tmp_path / "houses.yaml"
    file.write_text(STUDY.replace(old, new))
    with pytest.raises(gengap.BadInput) as caught:
        gengap.run(file)
    message = str(caught.value)
    assert message.startswith(f"{file}: ") and "\n" not in message and len(message) < 500
    assert all(part in message for part in expected), message


@pytest.mark.parametrize(
    "saved",
    [
        STUDY.encode("utf-8-sig"),
        STUDY.replace("\n", "\r\n").encode(),
        STUDY.replace("\n", "  \n\n").encode(),
        STUDY.replace("replicates: 10", "replicates: 1e1").encode(),
        STUDY.replace(" ", "\xa0").encode(),
        STUDY.replace("[10]", "10").encode(),
        STUDY.replace("[1, 2]", "{from: 1, to: 2}").encode(),
        b"---\n# comment\n" + STUDY.encode().rstrip(),
    ],
    ids=range(8),
)
def test_a_study_as_people_save_it_gives_the_numbers_of_the_clean_one(tmp_path, saved):
    (tmp_path / "clean.yaml").write_text(STUDY)
    (tmp_path / "saved.yaml").write_bytes(saved)
    assert gengap.run(tmp_path / "saved.yaml").summary.equals(gengap.run(tmp_path / "clean.yaml").summary)
