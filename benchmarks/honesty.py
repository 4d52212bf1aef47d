"""How far estimates and advice from one table can be trusted, over simulated tables with known truth.

Prints the tables of docs/your-table.md:

    python benchmarks/honesty.py [estimates | advice] [--seed N]
"""

import argparse
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.random import Generator
from sklearn.base import clone
from sklearn.linear_model import LinearRegression, RidgeClassifier
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from threadpoolctl import threadpool_limits

import gengap
from gengap.advice.answer import advise
from gengap.advice.starter import study_for
from gengap.arrays import Array, Floats, Ints

KINDS = ("regression", "classes", "groups")
# Where noise is most of the error, the training rows decide much of an estimate, and intervals run shortest.
NOISY = "mostly noise"
METRICS = {"variance": "Variance", "bias2_plus_noise": "Bias² + noise", "e_new": "New error"}
NEEDS = {
    "more_data": "More data",
    "simpler": "A simpler model",
    "richer": "A richer model",
    "nothing": "Nothing",
}
ROWS, SIZES = 500, (30, 180)


class Accuracy(NamedTuple):
    model: str
    n_train: int
    ratios: list[float]  # for each metric, the average estimate over the truth
    covered: list[float]  # for each metric, the share of intervals that hold the truth


def groups_of(kind: str, rows: int, rng: Generator) -> Ints:
    """Return each row's group. Groups have two to eight rows; without them, each row is its own."""
    sizes = rng.integers(2, 9, rows) if kind == "groups" else np.ones(rows, int)
    return np.repeat(np.arange(rows), sizes)[:rows]


def friedman(kind: str, rows: int, rng: Generator) -> tuple[Floats, Array, Ints]:
    """Draw Friedman's first function of ten inputs, five of which matter, plus noise."""
    groups = groups_of(kind, rows, rng)
    X, noise = rng.random((rows, 10)), rng.normal(size=rows) * (20 if kind == NOISY else 1)
    if kind == "groups":
        # Rows of a group lie close together and share an offset, so a split that parts them flatters a model.
        X = 0.8 * rng.random((rows, 10))[groups] + 0.2 * X
        noise += 1.5 * rng.normal(size=rows)[groups]
    y = (
        10 * np.sin(np.pi * X[:, 0] * X[:, 1])
        + 20 * (X[:, 2] - 0.5) ** 2
        + 10 * X[:, 3]
        + 5 * X[:, 4]
        + noise
    )
    return (
        X,
        np.array(["low", "middle", "high"])[np.digitize(y, [12, 18])] if kind == "classes" else y,
        groups,
    )


def models_for(kind: str) -> dict[str, Any]:
    if kind == "classes":
        models = RidgeClassifier(alpha=0), KNeighborsClassifier(1), DecisionTreeClassifier(random_state=0)
    else:
        models = LinearRegression(), KNeighborsRegressor(1), DecisionTreeRegressor(random_state=0)
    return dict(zip(["least squares", "1-NN", "full tree"], models, strict=True))


def true_errors(kind: str, n: int, pairs: int, rng: Generator) -> pd.DataFrame:
    """Return the truth by scikit-learn alone, from pairs of fresh training sets and fresh test rows."""
    loss = np.not_equal if kind == "classes" else lambda a, b: (a - b) ** 2
    found = []
    for _ in range(pairs):
        X_new, y_new, _ = friedman(kind, 300, rng)
        sets = [friedman(kind, n, rng)[:2] for _ in range(2)]
        for name, model in models_for(kind).items():
            first, second = (clone(model).fit(X, y).predict(X_new) for X, y in sets)
            e_new, variance = loss(np.stack([first, second]), y_new).mean(), loss(first, second).mean() / 2
            found.append((name, variance, e_new - variance, e_new))
    return pd.DataFrame(found, columns=["learner", *METRICS]).groupby("learner").mean()


def estimated_errors(kind: str, rng: Generator) -> pd.DataFrame:
    X, y, groups = friedman(kind, ROWS, rng)
    table = pd.DataFrame(X).assign(y=y, g=groups)
    study = {
        "data": {"table": table, "target": "y", "group": "g", "preprocess": False},
        "n_train": SIZES,
        "learners": {name: {"estimator": model} for name, model in models_for(kind).items()},
    }
    return gengap.run(study).summary


def accuracy(kind: str, tables: int, pairs: int, rng: Generator) -> Iterator[Accuracy]:
    truths = {n: true_errors(kind, n, pairs, rng) for n in SIZES}
    estimates = pd.concat(estimated_errors(kind, rng) for _ in range(tables))
    for name, n in product(models_for(kind), SIZES):
        own = estimates[(estimates["learner"] == name) & (estimates["n_train"] == n)]
        truth = truths[n].loc[name]
        ratios = [own[metric].mean() / truth[metric] for metric in METRICS]
        covered = [(own[f"{m}_low"].le(truth[m]) & own[f"{m}_high"].ge(truth[m])).mean() for m in METRICS]
        yield Accuracy(name, n, ratios, covered)


def table_that_needs(need: str, kind: str, rng: Generator) -> pd.DataFrame:
    """Draw a table, of random size and strength of signal, on which one step gains by far the most."""
    rows, inputs, strength = _SHAPES[need](rng)
    groups = groups_of(kind, rows, rng)
    X, noise = rng.normal(size=(rows, inputs)), rng.normal(size=rows)
    if kind == "groups":
        X = 0.6 * rng.normal(size=X.shape)[groups] + 0.8 * X
        noise = 0.6 * rng.normal(size=rows)[groups] + 0.8 * noise
    slopes = rng.normal(size=inputs)
    signal = X @ slopes / np.linalg.norm(slopes)
    if need == "richer":
        signal = [X[:, 0] * X[:, 1], X[:, 0] ** 2 - 1, np.cos(2.5 * X[:, 0])][rng.integers(3)]
    y = strength * signal / signal.std() + noise
    if kind == "classes":
        # With even classes and no signal every model errs half the time, and none could do better.
        y = np.where(y > np.quantile(y, 0.8 if need == "simpler" else 0.5), "yes", "no")
    return pd.DataFrame(X).add_prefix("x").assign(y=y, g=groups)


# Rows, inputs, and the standard deviation of the signal over that of the noise.
_SHAPES: dict[str, Callable[[Generator], tuple[int, int, float]]] = {
    # A strong linear signal, spread over a quarter as many inputs as there are rows.
    "more_data": lambda rng: (rows := int(rng.integers(200, 320)), rows // 4, rng.uniform(4, 8)),
    # As many inputs, and next to no signal.
    "simpler": lambda rng: (rows := int(rng.integers(200, 320)), rows // 4, rng.uniform(0, 0.3)),
    # A curve or an interaction.
    "richer": lambda rng: (int(rng.integers(300, 600)), int(rng.integers(2, 6)), rng.uniform(1.5, 3)),
    # A linear signal in a few inputs, with rows to spare.
    "nothing": lambda rng: (int(rng.integers(1500, 3000)), int(rng.integers(2, 5)), rng.uniform(0.5, 1.5)),
}


def diagnosed(table: pd.DataFrame) -> gengap.Result:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        table.to_csv(folder / "table.csv", index=False)
        (folder / "study.yaml").write_text(study_for(folder / "table.csv", "y", folder, group="g"), "utf-8")
        return gengap.run(folder / "study.yaml")


def answer_for(need: str, kind: str, rng: Generator) -> str:
    result = diagnosed(table_that_needs(need, kind, rng))
    return str(advise(result.study, result.tables)["answer"])


def print_estimates(seed: int, tables: int = 200, pairs: int = 1200) -> None:
    print(f"Average estimate ÷ truth, and coverage of 95% intervals, over {tables} tables of {ROWS} rows\n")
    _print_header("Table", "Model", "Training rows", *METRICS.values())
    for position, kind in enumerate([*KINDS, NOISY]):
        for found in accuracy(kind, tables, pairs, np.random.default_rng([seed, position])):
            cells = map("{:.3f}, {:.1%}".format, found.ratios, found.covered)
            _print_row(kind, found.model, str(found.n_train), *cells)


def print_advice(seed: int, tables: int = 8) -> None:
    print(f"Answers of diagnose on {tables} tables of each need and kind: right, cannot tell, wrong\n")
    _print_header("Built to need", *KINDS, "All")
    totals = []
    for row, (need, words) in enumerate(NEEDS.items()):
        outcomes = []
        for column, kind in enumerate(KINDS):
            rng = np.random.default_rng([seed, row, column])
            answers = Counter(answer_for(need, kind, rng) for _ in range(tables))
            right, untold = answers[need], answers["cannot_tell"]
            outcomes.append([right, untold, tables - right - untold])
        totals.append(outcomes)
        _print_counts(words, np.array(outcomes))
    _print_counts("All", np.sum(totals, axis=0))


def _print_counts(title: str, counts: Ints) -> None:
    _print_row(title, *(", ".join(map(str, own)) for own in [*counts, counts.sum(axis=0)]))


def _print_header(*cells: str) -> None:
    _print_row(*cells)
    print("|---" * len(cells) + "|")


def _print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parts = {"estimates": print_estimates, "advice": print_advice}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with threadpool_limits(1):
        for name, part in parts.items():
            if arguments.part in (None, name):
                part(arguments.seed)
                print()


if __name__ == "__main__":
    main()
