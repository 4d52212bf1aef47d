"""The study that `gengap diagnose` writes for a table."""

import io
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from gengap.errors import BadInput
from gengap.study.data import TableData
from gengap.study.fields import Mistake
from gengap.study.loading import validate
from gengap.tables.dataset import Dataset, load_dataset
from gengap.tables.folds import Folds

MOST_ROWS = 10_000
MOST_VALUES = 200_000  # rows × inputs
_FEWEST_ROWS_KEPT = 1000
_MOST_BOOSTED_TREES = 300  # boosting grows a tree for each class in each round


def study_for(table: Path, target: str, folder: Path, **options: Any) -> str:
    """Return the text of a study of this table, to be saved in `folder`.

    `options` are further keys of its `data` section, such as group, task, drop or separator.
    """
    given = {key: value for key, value in options.items() if value not in (None, [], ())}
    data = validate(TableData, {"table": table, "target": target} | given, str(table))
    dataset, bound = _bounded(table, data)
    try:
        sizes = Folds(dataset.groups).sizes(halvings=1)
    except Mistake as mistake:
        raise BadInput(f"{table}: group: {mistake.problem}") from None
    keys = {"table": os.path.relpath(table.resolve(), folder.resolve()), "target": dataset.account.target}
    keys |= data.model_dump(exclude={*keys, "task"}, exclude_defaults=True)
    lines = [f"  {key}: {_flow(value)}" for key, value in keys.items()]
    lines.append(f"  task: {dataset.account.task}")
    if bound is not None:
        lines += [
            f"  # To bound the work, {bound:,} of the {dataset.account.rows_read:,} rows are used.",
            "  # They are chosen at random. To use more, raise max_rows and n_train in proportion.",
            f"  max_rows: {bound}",
        ]
    lines += [f"  # {hint}" for key, hint in _HINTS.items() if key not in keys]
    return _STUDY.format(
        title=_flow(f"What would improve predictions of {dataset.account.target}?"),
        data="\n".join(lines),
        sizes=sizes,
        learners=_learners(dataset, sizes),
    )


def _bounded(table: Path, data: TableData) -> tuple[Dataset, int | None]:
    """Return the rows to study, and how many those are if the table had to be cut without being asked."""
    keys = data.model_dump(exclude={"table", "preprocess", "max_rows"})
    dataset = load_dataset(table, max_rows=data.max_rows or MOST_ROWS, **keys)
    if data.max_rows is not None:
        return dataset, None
    bound = min(max(MOST_VALUES // len(dataset.inputs), _FEWEST_ROWS_KEPT), MOST_ROWS)
    if bound < len(dataset.y):
        dataset = load_dataset(table, max_rows=bound, **keys)
    return dataset, bound if dataset.account.rows_over_max else None


def _learners(dataset: Dataset, sizes: Sequence[int]) -> str:
    classes = len(dataset.labels or ())
    rounds = min(60, max(_MOST_BOOSTED_TREES // max(classes, 1), 4))
    penalties = [alpha for alpha in (1, 10, 100, 1000, 10_000) if alpha <= 10 * sizes[-1]]
    return _LEARNERS.format(
        kind="Classifier" if classes else "Regressor",
        linear=_LOGISTIC if classes else _RIDGE.format(penalties=penalties),
        neighbors=[k for k in (1, 3, 10, 30) if k <= sizes[0]],
        rounds=[rounds // 4, rounds],
        # A tree that may try every input of a wide table takes far longer, and is seldom better.
        inputs_tried="sqrt" if classes or len(dataset.inputs) > 30 else 0.5,
    )


def _flow(value: object) -> str:
    """Return a value as YAML on one line, with text quoted unless it is a plain word."""
    yaml, text = YAML(typ="safe", pure=True), io.StringIO()
    yaml.default_flow_style, yaml.width = True, 2**31
    if not re.fullmatch(r"[ -~]*", str(value)) or "\\n" in str(value):
        yaml.default_style = '"'  # type: ignore[assignment]
    yaml.dump([value], text)
    return text.getvalue().strip()[1:-1]


_HINTS = {
    "drop": "drop: [NAME]   # columns that are not known at the time of predicting",
    "group": "group: NAME    # rows that belong together, such as one patient's",
}

_STUDY = """\
# Edit this file, and run it again with `gengap study`.
title: {title}
advise: true

data:
{data}

# The largest size leaves one fold to test on. Half of it shows what more rows bring,
# and is the largest at which the error splits into variance and bias² + noise.
n_train: {sizes}

learners:
{learners}"""

_LEARNERS = """\
  # The advice starts from the first setting of the first learner.
  # To ask about a model of your own, put it here.
  linear:
{linear}
  constant:
    estimator: sklearn.dummy.Dummy{kind}
  kNN:
    estimator: sklearn.neighbors.KNeighbors{kind}
    sweep: {{n_neighbors: {neighbors}}}
  tree:
    estimator: sklearn.tree.DecisionTree{kind}
    sweep: {{max_depth: [1, 3, 6, null]}}
  forest:
    estimator: sklearn.ensemble.RandomForest{kind}
    params: {{n_estimators: 30, max_features: {inputs_tried}}}
    sweep: {{max_depth: [3, 6, null]}}
  boosting:
    estimator: sklearn.ensemble.HistGradientBoosting{kind}
    params: {{learning_rate: 0.2, max_depth: 4, min_samples_leaf: 5, max_bins: 63, early_stopping: false}}
    sweep: {{max_iter: {rounds}}}
"""

_RIDGE = """\
    estimator: sklearn.linear_model.Ridge
    sweep: {{alpha: {penalties}}}"""

_LOGISTIC = """\
    estimator: sklearn.linear_model.LogisticRegression
    params: {max_iter: 1000}
    sweep: {C: [1, 0.01, 0.1, 100]}"""
