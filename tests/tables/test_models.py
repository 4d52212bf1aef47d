"""Any model, on any kind of column."""

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

import gengap
from gengap.errors import BadInput
from gengap.tables.encoder import TableEncoder

ROWS = 100


@pytest.fixture
def table():
    """The target is exactly linear in a number, a date and the indicators of a colour."""
    rng = np.random.default_rng(0)
    size, days, colour = rng.normal(size=ROWS), rng.integers(365, size=ROWS), rng.integers(3, size=ROWS)
    return pd.DataFrame(
        {
            "size": size,
            "day": pd.Timestamp("2024-01-01") + pd.to_timedelta(days, "D"),
            "colour": np.array(["red", "green", "blue"])[colour],
            "y": 2 * size + days / 100 + np.array([5, -1, 3])[colour],
        }
    )


def run(table, learner, data=None, **study):
    learner = learner if isinstance(learner, dict) else {"estimator": learner}
    data = {"table": table, "target": "y"} | (data or {})
    return gengap.run({"data": data, "n_train": 40, "replicates": 1, "learners": {"model": learner}} | study)


def new_error(*arguments, **study):
    row = run(*arguments, **study).summary.iloc[0]
    assert row["failed"] == 0, row["note"]
    return row["e_new"]


class LeastSquares:
    def fit(self, X, y):
        self.slopes = np.linalg.lstsq(np.c_[X, np.ones(len(X))], y)[0]

    def predict(self, X):
        return np.c_[X, np.ones(len(X))] @ self.slopes


class SlopeOfColumn:
    def __init__(self, column):
        self.column = column

    def fit(self, X, y):
        self.slope = y @ X[self.column] / (X[self.column] @ X[self.column])

    def predict(self, X):
        return self.slope * X[self.column]


LINEAR = {"estimator": "sklearn.linear_model.LinearRegression"}
ANY_MODEL = {
    "import path": LINEAR,
    "live estimator": LinearRegression(),
    "plain class": LeastSquares,
    "plain object": LeastSquares(),
    "pipeline": make_pipeline(StandardScaler(), LinearRegression()),
    "live search": GridSearchCV(LinearRegression(), {"positive": [True, False]}, cv=2),
    "written search": {
        "estimator": "sklearn.model_selection.GridSearchCV",
        "params": {"estimator": LINEAR, "param_grid": {"positive": [True, False]}, "cv": 2},
    },
    "nested": {
        "estimator": "sklearn.ensemble.BaggingRegressor",
        "params": {"estimator": LINEAR, "n_estimators": 2},
    },
}


@pytest.mark.parametrize("kind", ANY_MODEL)
def test_any_linear_model_recovers_a_target_that_is_linear_in_numbers_dates_and_text(table, kind):
    assert new_error(table, ANY_MODEL[kind]) < 1e-12


NAMING = {
    "names": make_pipeline(make_column_transformer(("passthrough", ["size"])), LinearRegression()),
    "selector": make_pipeline(
        make_column_transformer(("passthrough", make_column_selector("^size$"))), LinearRegression()
    ),
    "function": make_pipeline(FunctionTransformer(lambda frame: frame[["size"]]), LinearRegression()),
    "search": GridSearchCV(
        make_pipeline(make_column_transformer(("passthrough", ["size"])), LinearRegression()), {}, cv=2
    ),
    "own class": SlopeOfColumn("size"),
}


@pytest.mark.parametrize("kind", NAMING)
@pytest.mark.parametrize(
    ("drop", "preprocess"), [([], True), (["day", "colour"], True), (["day", "colour"], False)]
)
def test_a_model_that_names_columns_gets_the_frame(table, kind, drop, preprocess):
    data = {"drop": drop, "preprocess": preprocess}
    assert new_error(table.assign(y=2 * table["size"]), NAMING[kind], data) < 1e-12


def test_a_pipeline_with_its_own_encoder_gets_the_text(table):
    pipeline = make_pipeline(OneHotEncoder(sparse_output=False), LinearRegression())
    table["y"] = table["colour"].map(len)
    assert new_error(table, pipeline, {"features": ["colour"]}) < 1e-12


@pytest.mark.parametrize("column", ["size", "day", "colour"])
def test_rows_with_a_missing_input_are_used(table, column):
    table.loc[::7, column] = None
    result = run(table, LinearRegression())
    assert (result.tables.account["rows_used"], result.summary["failed"].item()) == (ROWS, 0)
    assert result.summary["e_new"].item() < table["y"].var() / 2


def test_a_pipelines_own_imputer_gets_the_gaps(table):
    table["y"] = table["size"].where(np.arange(ROWS) % 4 > 0, 9)
    table["size"] = table["y"].mask(table["y"] == 9)
    pipeline = make_pipeline(SimpleImputer(strategy="constant", fill_value=9), LinearRegression())
    assert new_error(table, pipeline) < 1e-12
    assert new_error(table, pipeline, {"features": ["size"]}) < 1e-12


def test_a_bare_estimators_error_does_not_depend_on_a_columns_unit(table):
    in_grams = table.assign(size=1000 * table["size"])
    assert new_error(in_grams, KNeighborsRegressor()) == pytest.approx(
        new_error(table, KNeighborsRegressor())
    )


def test_the_encoder_learns_only_from_its_training_rows_as_scikit_learns_steps_do(table):
    table.loc[::9, "size"] = np.nan
    train, test = table[:40], table[40:].replace({"colour": {"red": "unseen"}})
    reference = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), ["size"]),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), ["colour"]),
    )
    encoded = TableEncoder(["size", "colour"]).fit(train).transform(test)
    np.testing.assert_allclose(encoded, reference.fit(train).transform(test), atol=1e-12)


def test_the_account_says_how_each_learners_inputs_were_prepared(table):
    learners = {
        "linear": LINEAR,
        "tree": {"estimator": "sklearn.tree.DecisionTreeRegressor"},
        "own": {"estimator": NAMING["names"]},
    }
    said = run(table, LINEAR, learners=learners).tables.account["preparation"]
    assert "dates become days, numbers are standardised and text is one-hot encoded" in said["linear"]
    assert "standardised" not in said["tree"]
    assert "gets the table as it is" in said["own"]


def test_a_class_from_a_module_beside_the_study_runs_on_a_file(table, tmp_path):
    table.to_csv(tmp_path / "rows.csv", sep=";", index=False, date_format="%d.%m.%Y")
    (tmp_path / "table_models.py").write_text(
        "class Level:\n"
        "    def __init__(self, level): self.level = level\n"
        "    def fit(self, X, y): pass\n"
        "    def predict(self, X): return [self.level] * len(X)\n"
    )
    (tmp_path / "study.yaml").write_text(
        "data: {table: rows.csv, target: Y, header_line: 1, date_format: '%d.%m.%Y'}\n"
        "n_train: 40\n"
        "learners: {level: {estimator: table_models.Level, sweep: {level: [0, 1e-3]}}}\n"
    )
    expected = [((table["y"] - level) ** 2).mean() for level in (0, 1e-3)]
    np.testing.assert_allclose(gengap.run(tmp_path / "study.yaml").summary["e_new"], expected)


def test_a_users_generator_has_the_error_of_least_squares(tmp_path):
    (tmp_path / "table_draws.py").write_text(
        "def draw(n, rng, sigma):\n"
        "    X = rng.normal(size=(n, 3))\n"
        "    return X, X.sum(axis=1) + sigma * rng.normal(size=n)\n"
    )
    (tmp_path / "study.yaml").write_text(
        "data: {generator: table_draws.draw, params: {sigma: 2}}\n"
        "n_train: 20\n"
        "learners:\n"
        "  ols: {estimator: sklearn.linear_model.LinearRegression, params: {fit_intercept: false}}\n"
    )
    row = gengap.run(tmp_path / "study.yaml").summary.iloc[0]
    assert abs(row["variance"] - 4 * 3 / (20 - 3 - 1)) < 4 * row["variance_se"] < 0.2


@pytest.mark.parametrize("given", [np.zeros((20, 2)), None, {"x": [1, 2]}])
def test_a_table_that_is_neither_file_nor_frame_is_refused(given):
    with pytest.raises(BadInput, match=r"data\.table: .* Name a CSV"):
        run(given, LINEAR)


def test_a_generator_that_ignores_its_rng_is_seeded_and_paired_all_the_same(tmp_path):
    (tmp_path / "moons.py").write_text(
        "from sklearn.datasets import make_moons\ndef draw(n, rng): return make_moons(n, noise=0.3)\n"
    )
    (study := tmp_path / "moons.yaml").write_text(
        "data: {generator: moons.draw}\nn_train: 20\nreplicates: 20\n"
        "learners: {a: &same {estimator: sklearn.neighbors.KNeighborsClassifier}, b: *same}\n"
    )
    first, again = (gengap.run(study).summary for _ in range(2))
    assert first.equals(again) and first["e_train"].nunique() == 1 and first["variance"].min() > 0
