import doctest

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.compose import make_column_transformer
from sklearn.ensemble import BaggingRegressor, RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

import gengap
from gengap import decomposition

ROWS = 100
X = np.random.default_rng(0).normal(size=(ROWS, 3))
Y = X.sum(axis=1) + np.random.default_rng(1).normal(size=ROWS)
LABELS = np.repeat(["cat", "dog", "eel"], [50, 49, 1])


def row_of(*arguments, **keywords):
    (row,) = gengap.decompose(*arguments, **{"replicates": 1} | keywords).summary.to_dict("records")
    assert row["failed"] == 0, row["note"]
    return row


class Half:
    def fit(self, X, y):
        return self

    def predict(self, X):
        return np.full(len(X), 0.5)


class HalfRegressor(RegressorMixin, BaseEstimator, Half):
    pass


class FixedOdds(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.classes_ = np.array(["cat", "dog", "eel"])
        return self

    def predict(self, X):
        return np.full(len(X), "cat")

    def predict_proba(self, X):
        return np.tile([0.5, 0.3, 0.2], (len(X), 1))


def test_the_default_is_one_row_at_two_fifths_of_the_rows_whose_parts_add_up():
    row = row_of(Ridge(), X, Y)
    assert (row["learner"], row["n_train"]) == ("Ridge", 40)
    assert row["variance"] + row["bias2_plus_noise"] == pytest.approx(row["e_new"])


@pytest.mark.parametrize("model", [Half(), HalfRegressor()])
@pytest.mark.parametrize("values", [[0, 1], [0, 1, 2, 3], [False, True]])
def test_with_integer_outputs_a_prediction_of_a_half_stays_a_half(model, values):
    y = np.resize(values, ROWS)
    assert row_of(model, X, y)["e_new"] == pytest.approx(((y - 0.5) ** 2).mean())


@pytest.mark.parametrize(
    ("loss", "model", "y", "expected"),
    [
        ("squared", Half(), Y, ((Y - 0.5) ** 2).mean()),
        ("absolute", Half(), Y, np.abs(Y - 0.5).mean()),
        ("zero_one", FixedOdds(), LABELS, 0.5),
        ("brier", FixedOdds(), LABELS, np.dot([0.5, 0.49, 0.01], [0.38, 0.78, 0.98]) / 2),
        ("log", FixedOdds(), LABELS, -np.dot([0.5, 0.49, 0.01], np.log([0.5, 0.3, 0.2]))),
    ],
)
def test_a_fixed_prediction_has_its_mean_loss_and_no_variance(loss, model, y, expected):
    row = row_of(model, X, y, loss=loss)
    assert row["e_new"] == pytest.approx(expected)
    assert np.isnan(row["variance"]) if loss == "absolute" else abs(row["variance"]) < 1e-12


@pytest.mark.parametrize("loss", ["zero_one", "brier"])
def test_a_class_of_one_row_is_the_only_error_where_the_input_gives_the_others_away(loss):
    inputs = np.c_[LABELS == "cat", LABELS == "dog"]
    assert row_of(DecisionTreeClassifier(), inputs, LABELS, loss=loss)["e_new"] == pytest.approx(1 / ROWS)


def test_a_numeric_array_reaches_the_model_untouched():
    inputs = np.c_[1000 * X[:, 0], np.ones(ROWS), np.arange(ROWS), np.where(Y > 0, np.nan, 1)]

    class Checker(Half):
        def fit(self, X, y):
            rows = X[:, 2].astype(int)
            np.testing.assert_array_equal(np.c_[X, y], np.c_[inputs, Y][rows])

    assert row_of(Checker(), inputs, Y)["failed"] == 0


def test_lists_series_and_columns_give_the_numbers_of_arrays():
    expected = row_of(LinearRegression(), X[:, :1], Y)["e_new"]
    shifted = pd.Series(Y, index=np.arange(ROWS)[::-1], name="x1")
    for inputs, y in [
        (X[:, :1].tolist(), Y.tolist()),
        (X[:, 0], Y[:, None]),
        (pd.DataFrame(X[:, :1]), shifted),
    ]:
        assert row_of(LinearRegression(), inputs, y)["e_new"] == pytest.approx(expected)


def test_a_pipeline_that_names_columns_gets_the_frame_even_if_one_is_called_y():
    frame = pd.DataFrame({"y": X[:, 0], "kind": np.resize(["a", "b"], ROWS)})
    columns = make_column_transformer(("passthrough", ["y"]), (OneHotEncoder(), ["kind"]))
    target = frame["y"].to_numpy() + (frame["kind"] == "a").to_numpy()
    assert row_of(make_pipeline(columns, LinearRegression()), frame, target)["e_new"] < 1e-12
    assert list(frame.columns) == ["y", "kind"]


def test_groups_keep_a_model_from_recognising_near_copies():
    groups = np.arange(ROWS) // 5
    frame = pd.DataFrame({"x": X[groups, 0] + 1e-9 * X[:, 1]})
    nearest, y = KNeighborsRegressor(1), np.random.default_rng(2).normal(size=ROWS)[groups]
    by_array = row_of(nearest, frame, y, groups=groups, n_train=70)["e_new"]
    assert by_array == row_of(nearest, frame.assign(site=groups), y, groups="site", n_train=70)["e_new"]
    assert row_of(nearest, frame, y, n_train=70)["e_new"] < y.var() / 10 < y.var() / 2 < by_array


def test_a_sweep_and_several_sizes_give_a_row_each():
    summary = gengap.decompose(Ridge(), X, Y, n_train=[20, 40], sweep={"alpha": np.array([1, 1e6])}).summary
    assert summary[["n_train", "alpha"]].to_numpy().tolist() == [[20, 1], [20, 1e6], [40, 1], [40, 1e6]]


def test_the_seed_decides_the_numbers_and_the_estimator_stays_unfitted():
    forest = RandomForestRegressor(3)
    first, again, other = (row_of(forest, X, Y, seed=seed)["e_new"] for seed in (1, 1, 2))
    assert first == again != other
    assert not hasattr(forest, "estimators_")


@pytest.mark.parametrize("model", [RandomForestRegressor(4), BaggingRegressor(Ridge(), 4)])
@pytest.mark.parametrize("inputs", [X, pd.DataFrame(X).assign(kind=LABELS)])
def test_an_average_beats_its_members_by_their_diversity(model, inputs):
    row = row_of(model, inputs, Y)
    assert row["member_error"] - row["e_new"] == pytest.approx(row["diversity"])
    assert row["diversity"] > 0 and row["member_variance"] > row["variance"]


def test_an_ensemble_takes_a_loss_that_its_members_cannot():
    assert "diversity" not in row_of(RandomForestClassifier(4), X, LABELS, loss="brier")


@pytest.mark.parametrize(
    ("model", "inputs", "y", "problem"),
    [
        (Ridge(), X, Y[:-1], r"y: It has shape \(99,\), and X has 100 rows"),
        (Ridge(), X, X, r"y: It has shape \(100, 3\)"),
        (Ridge(), X[..., None], Y, "X: It has shape"),
        (Ridge(), csr_array(X), Y, "sparse"),
        (Ridge(), pd.DataFrame({"x": X[:, 0], "price": Y}), pd.Series(Y, name="price"), "holds the target"),
        (Ridge(), X, LABELS, "not a number"),
        (len, X, Y, "not an estimator"),
    ],
)
def test_arguments_that_cannot_work_are_refused(model, inputs, y, problem):
    with pytest.raises(gengap.BadInput, match=problem):
        gengap.decompose(model, inputs, y)


def test_the_docstrings_example_runs():
    assert doctest.testmod(decomposition) == (0, 6)


def by_scikit_learn(pipeline, frame, y):
    return -cross_val_score(pipeline, frame, y, scoring="neg_mean_squared_error").mean()


def test_groups_given_beside_x_never_reach_a_pipeline_that_passes_columns_through():
    frame = pd.DataFrame({"a": X[:, 0], "b": X[:, 1]})
    columns = make_column_transformer(("passthrough", ["a"]), remainder="passthrough")
    pipeline = make_pipeline(columns, LinearRegression())
    found = row_of(pipeline, frame, Y, groups=(20 * Y).round())["e_new"]
    assert found == pytest.approx(by_scikit_learn(pipeline, frame, Y), rel=0.25)


@pytest.mark.parametrize(
    ("codes", "step"),
    [
        (pd.Categorical([1, 2]), OneHotEncoder(categories=[[1, 2]], handle_unknown="ignore")),
        (["01", "02"], FunctionTransformer(lambda frame: 1.0 * (frame == "02"))),
        (["False", "True"], FunctionTransformer(lambda frame: 1.0 * (frame == "True"))),
        (["NA", "EU"], FunctionTransformer(lambda frame: 1.0 * (frame == "NA"))),
    ],
)
def test_a_pipeline_that_names_columns_gets_the_frames_own_values_and_types(codes, step):
    which = np.arange(ROWS) % 2
    frame, y = pd.DataFrame({"code": pd.Series(codes).take(which), "a": X[:, 0]}), np.where(which, 10.0, 0.5)
    y[7] = np.nan
    pipeline = make_pipeline(make_column_transformer((step, ["code"])), LinearRegression())
    assert row_of(pipeline, frame, y)["e_new"] < 1e-12


@pytest.mark.parametrize("columns", [[0, 1], slice(0, 2), [True, True, False]])
def test_an_array_reaches_a_column_transformer_as_an_array(columns):
    first = make_column_transformer((FunctionTransformer(lambda array: array[:, :1]), columns))
    assert row_of(make_pipeline(first, LinearRegression()), X, X[:, 0])["e_new"] < 1e-12


def test_a_whole_step_of_a_pipeline_can_be_swept():
    pipeline = make_pipeline(FunctionTransformer(np.square), LinearRegression())
    sweep = {"functiontransformer": ["passthrough", FunctionTransformer(np.square)]}
    straight, squared = gengap.decompose(pipeline, X, X[:, 0], sweep=sweep).summary["e_new"]
    assert straight < 1e-12 and squared > 0.5
