"""A real table, cut into disjoint training sets and a rotating test fold."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from gengap.arrays import Estimator, Floats
from gengap.sources.base import BLOCK_SIZE, Points, Source, TrainingSets
from gengap.study.cells import Setting
from gengap.study.data import TableData
from gengap.study.estimators import EstimatorBuilder
from gengap.study.fields import Mistake
from gengap.study.schema import Study
from gengap.tables.dataset import load_dataset
from gengap.tables.folds import Folds, Splits

DEFAULT_RESHUFFLES = 3
DEFAULT_TEST_ROWS = 20_000


class TableSource(Source):
    """A block is one fold of one shuffle: that fold is the test set, and the rest gives the training sets."""

    independent_blocks = False

    def __init__(self, study: Study, family: str = "") -> None:
        super().__init__(study, family)
        assert isinstance(study.data, TableData)
        self._data = data = study.data
        self.dataset = load_dataset(
            data.table if isinstance(data.table, pd.DataFrame) else study.folder / data.table,
            **data.model_dump(exclude={"table", "preprocess"}),
        )
        self.inputs = list(self.dataset.inputs)
        self.labels = None if self.dataset.labels is None else np.array(self.dataset.labels)
        self.folds = Folds(self.dataset.groups)
        shuffles = self.stream("shuffle")
        self._splits = Splits(self.folds, lambda shuffle: next(shuffles.each(range(shuffle, shuffle + 1))))

    def sizes(self) -> list[int]:
        if self.study.n_train is None:
            return self.folds.sizes(halvings=3)
        if (largest := max(self.study.n_train)) > self.folds.largest_size:
            raise Mistake(
                "n_train",
                f"{largest}: The table has {self.folds.rows} usable rows, and a test fold is held out. "
                f"Use at most {self.folds.largest_size}.",
            )
        return self.study.n_train

    def block_size(self, n: int) -> int:
        return min(self.folds.disjoint_sets(n), BLOCK_SIZE)

    def blocks_for(self, replicates: int | None) -> int:
        return (replicates or DEFAULT_RESHUFFLES) * self.folds.count

    def replicates_in(self, blocks: int) -> int:
        return blocks // self.folds.count

    def overlap(self, n: int) -> tuple[float, float]:
        # A mean over u of N rows varies by (N - u) / u times the error of having only these N. On the test
        # side this is Nadeau and Bengio's correction. Averaging a block's sets hides their share of that
        # error, which is large for a model that follows its rows closely. The root makes up for it in the
        # worst case that benchmarks/honesty.py measures: one nearest neighbour on a noisy table.
        sets = self.block_size(n)
        return n * sets / (self.folds.rows - n * sets), sets**0.5 / (self.folds.count - 1)

    def draw(self, settings: Sequence[Setting], n: int, blocks: range) -> TrainingSets:
        rows = np.concatenate([self._splits.training_rows(block, n, self.block_size(n)) for block in blocks])
        return TrainingSets(rows[..., None].astype(float), self.dataset.y[rows][:, None])

    def points(
        self, settings: Sequence[Setting], n: int, blocks: range, *, degree: int | None, observed: bool
    ) -> Points:
        count = min(self.folds.largest_fold, self.study.n_test or DEFAULT_TEST_ROWS)
        folds = [self._splits.test_rows(block)[:count] for block in blocks]
        # Shorter folds are padded with rows that carry no weight.
        rows = np.stack([np.resize(fold, count) for fold in folds])
        weights = np.stack([(np.arange(count) < len(fold)) / len(fold) for fold in folds])
        return Points(
            rows[..., None].astype(float), weights[:, None, None], self.dataset.y[rows][:, None, None]
        )

    def numbers(self, X: Floats) -> Floats:
        assert self.dataset.matrix is not None
        return self.dataset.matrix.take(X[..., 0].astype(np.int64), axis=0)

    def prepare(self, estimator: Estimator) -> tuple[Estimator, pd.DataFrame | None]:
        # Imported here, so that opening a table does not wait for scikit-learn.
        from gengap.tables.preparation import prepare

        return prepare(estimator, self.dataset, preprocess=self._data.preprocess)

    def account(self) -> dict[str, Any]:
        from gengap.tables.preparation import describe_preparation

        def sentences(learner: str) -> dict[str, None]:
            builder, wanted = EstimatorBuilder(self.study, learner), self._data.preprocess
            estimators = map(builder.build, range(len(builder.settings)))
            return dict.fromkeys(describe_preparation(e, self.dataset, preprocess=wanted) for e in estimators)

        preparation = {name: " With other settings: ".join(sentences(name)) for name in self.study.learners}
        return asdict(self.dataset.account) | {"preparation": preparation}
