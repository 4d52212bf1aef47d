"""One given training set, judged on a given test set or on fresh draws."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from gengap.arrays import Array, Floats
from gengap.errors import suggest
from gengap.sources.base import Grid, Points, Source, TrainingSets, equal_weights, regular_grid
from gengap.study.cells import Setting
from gengap.study.data import BUILT_IN_GENERATORS, GeneratorData, SampleData
from gengap.study.fields import Mistake
from gengap.study.formula import Formula
from gengap.study.schema import Study
from gengap.tables.dataset import Dataset, load_dataset

DEFAULT_TEST_POINTS = 100_000
_TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".data", ".gz", ".parquet", ".xlsx")


class SampleSource(Source):
    single_fit = True

    def __init__(self, study: Study, open_source: Callable[[Study], Source]) -> None:
        super().__init__(study)
        assert isinstance(study.data, SampleData)
        self._sample = sample = study.data.sample
        self._train = self._load("train", task=sample.task)
        self.inputs = list(self._train.inputs)
        self.labels = None if self._train.labels is None else np.array(self._train.labels)
        self.draws_curves = len(self.inputs) == 1
        is_file = (study.folder / sample.test).is_file() or sample.test.lower().endswith(_TABLE_SUFFIXES)
        self._test_X, self._test_y = self._read_test() if is_file else self._draw_test(open_source)
        self._truth = None if sample.f is None else Formula(sample.f)
        if self._truth and (unknown := sorted(self._truth.names - set(self.inputs))):
            raise Mistake(
                "data.sample.f", f"{unknown[0]} is not an input. {suggest(unknown[0], self.inputs)}"
            )

    def sizes(self) -> list[int]:
        return [len(self._train.y)]

    def block_size(self, n: int) -> int:
        return 1

    def blocks_for(self, replicates: int | None) -> int:
        return 1

    def replicates_in(self, blocks: int) -> int:
        return 1

    def draw(self, settings: Sequence[Setting], n: int, blocks: range) -> TrainingSets:
        return TrainingSets(np.asarray(self._train.matrix)[None], self._train.y[None, None])

    def points(
        self, settings: Sequence[Setting], n: int, blocks: range, *, degree: int | None, observed: bool
    ) -> Points:
        return Points(self._test_X[None], equal_weights(len(self._test_y)), self._test_y[None, None, None])

    def grid(self, settings: Sequence[Setting], n: int) -> Grid:
        known = np.concatenate([np.asarray(self._train.matrix), self._test_X])
        X = regular_grid(known.min(axis=0), known.max(axis=0))
        if self._truth is None:
            return Grid(X)
        return Grid(X, np.broadcast_to(self._truth(**dict(zip(self.inputs, X.T, strict=True))), (1, len(X))))

    def _load(self, key: str, **options: Any) -> Dataset:
        name = getattr(self._sample, key)
        options |= self._sample.reading_options
        dataset = load_dataset(
            self.study.folder / name, target=self._sample.target, is_sample=True, **options
        )
        if dataset.matrix is None or dataset.has_gaps or dataset.account.dropped:
            raise Mistake(
                f"data.sample.{key}",
                f"{name}: A sample is used as it is, so it needs numeric inputs and no gaps. Use data.table.",
            )
        return dataset

    def _read_test(self) -> tuple[Floats, Array]:
        test = self._load("test", task=self._train.account.task, features=self.inputs)
        X = np.asarray(test.matrix)
        if self.labels is None:
            return X, test.y
        labels = np.array(test.labels)
        self._require(np.isin(labels, self.labels).all(), "It has a class that the training set lacks")
        return X, np.searchsorted(self.labels, labels)[test.y]

    def _draw_test(self, open_source: Callable[[Study], Source]) -> tuple[Floats, Array]:
        task = None if self._sample.test in BUILT_IN_GENERATORS else self._train.account.task
        data = GeneratorData(generator=self._sample.test, task=task)
        n_test = self.study.n_test or DEFAULT_TEST_POINTS
        source = open_source(self.study.model_copy(update={"data": data, "n_test": n_test}))
        self._require(len(source.inputs) == len(self.inputs), "It draws another number of inputs")
        drawn, given = (list(map(str, [] if own.labels is None else own.labels)) for own in (source, self))
        # The two spirals are only the first and the second class, whatever the sample calls them.
        alike = len(drawn) == len(given) if self._sample.test == "spirals" else drawn == given
        self._require(alike, f"It draws the classes {drawn[:10]}, and the training set has {given[:10]}")
        points = source.points([{}], len(self._train.y), range(1), degree=None, observed=True)
        return points.X[0], points.target[0, 0, 0]

    def _require(self, holds: object, problem: str) -> None:
        if not holds:
            raise Mistake("data.sample.test", f"{self._sample.test}: {problem}. Make it match `train`.")
