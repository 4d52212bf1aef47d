"""The lecture studies against the values that the courses published."""

import numpy as np
import pandas as pd
import pytest
from numpy.polynomial import Legendre

import gengap
from gengap.pipeline.request import LECTURES
from gengap.study.loading import load_study


def lecture(name, **changes):
    return gengap.run(load_study(LECTURES / f"{name}.yaml").model_copy(update=changes))


def test_the_slides_polynomials_have_its_errors_to_the_printed_digits():
    rows = lecture("polynomial-degree").summary.set_index("degree").loc[[1, 3, 9]]
    assert rows["e_train"].round(3).tolist() == [0.036, 0.003, 0.001]
    assert rows["e_new"].round(3).tolist() == [0.038, 0.002, 0.046]


def test_two_neighbours_have_the_slides_errors_on_its_own_test_points(reference_data):
    test = reference_data / "reference/i2ml-spirals-test.csv.gz"
    sample = {"train": str(LECTURES / "data/i2ml-spirals-train.csv"), "test": str(test), "target": "class"}
    learner = {"estimator": "sklearn.neighbors.KNeighborsClassifier", "params": {"n_neighbors": 2}}
    row = gengap.run({"data": {"sample": sample}, "learners": {"kNN": learner}}).summary.iloc[0]
    assert (round(row["e_train"], 2), round(row["e_new"], 2)) == (0.08, 0.14)


def test_five_families_match_the_23_points_of_the_lectures_figure(reference_data):
    published = pd.read_csv(reference_data / "reference/five-families.csv")
    names = {"lin": "linear", "quad": "quadratic", "cub": "cubic", "tree": "tree", "rf": "forest"}
    summary = lecture("five-families", n_train=[20], claims=[], figures=[]).summary
    summary["hyper"] = (summary["alpha"].astype(float) / 10).fillna(summary["max_depth"].astype(float))
    both = published.assign(learner=published["method"].map(names)).merge(summary, on=["learner", "hyper"])
    assert len(both) == 23
    assert (both["E_train"] - both["e_train"]).abs().max() <= 0.06
    assert (both["gap_x"] - both["gap_y"]).abs().max() <= 0.1


@pytest.mark.parametrize(
    ("name", "degree", "noise", "e_train", "e_new"),
    [
        ("noisy10", 2, 0.09, 0.050, 0.127),
        ("noisy10", 10, 0.09, 0.034, 9.00),
        ("noiseless50", 2, 0, 0.029, 0.120),
    ],
)
def test_least_squares_on_the_published_points_has_the_published_errors(
    reference_data, tmp_path, name, degree, noise, e_train, e_new
):
    folder = reference_data / "reference"
    target = Legendre(pd.read_csv(folder / f"lfd-{name}-target.csv")["coef"])
    x = (np.arange(20_000) + 0.5) / 10_000 - 1
    pd.DataFrame({"x": x, "y": target(x)}).to_csv(tmp_path / "truth.csv", index=False)
    sample = {
        "train": str(folder / f"lfd-{name}-points.csv"),
        "test": str(tmp_path / "truth.csv"),
        "target": "y",
    }
    learner = {"estimator": "gengap.Polynomial", "params": {"degree": degree}}
    row = gengap.run({"data": {"sample": sample}, "learners": {"fit": learner}}).summary.iloc[0]
    # The points were read from a drawing, so they carry the published values to about a percent.
    assert row["e_train"] == pytest.approx(e_train, abs=0.0005)
    assert row["e_new"] + noise == pytest.approx(e_new, rel=0.01)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "swept"), [("noise", "noise_variance"), ("target", "order")])
def test_the_overfit_maps_agree_in_sign_with_the_published_ones(reference_data, name, swept):
    published = pd.read_csv(reference_data / f"reference/lfd-map-{name}.csv", index_col=0)
    # With the report's few thousand replicates, one wild fit can turn whole columns.
    result = lecture(f"overfit-map-{name}", replicates=100_000)
    cells = result.summary.merge(result.paired[["cell", "difference"]])
    theirs = np.array([published.loc[float(row[swept]), str(row["n_train"])] for _, row in cells.iterrows()])
    assert (np.sign(theirs) == np.sign(cells["difference"]))[abs(theirs) > 0.03].mean() >= 0.97
