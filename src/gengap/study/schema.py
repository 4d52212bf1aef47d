"""The study: a source of data, some learners, and what to measure."""

import math
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from gengap.errors import BadInput, suggest
from gengap.study import limits
from gengap.study.claims import Claim
from gengap.study.columns import FIXED_COLUMNS
from gengap.study.data import Data, FormulaData, GeneratorData, SampleData, TableData
from gengap.study.fields import Count, Mistake, Section, Seed, Sizes, Values
from gengap.study.figures import Figure
from gengap.study.probes import Probes

FORMAT = 1
DEFAULT_REPLICATES = 1000
LossName = Literal["squared", "absolute", "zero_one", "brier", "log"]
Replicates = Annotated[Count, Field(le=limits.REPLICATES)]


def _safe_as_folder(name: Any) -> Any:
    if not re.fullmatch(r"\w([\w .+-]{0,98}[\w+-])?", str(name)):
        raise BadInput("The name becomes a folder. Use up to 100 letters, digits, spaces and . + - _")
    return name


class Learner(Section):
    estimator: Any = Field(json_schema_extra={"type": ["string", "array"]})
    """The import path of a class with `fit` and `predict`, or a list of steps for a pipeline."""
    params: dict[str, Any] = {}
    sweep: dict[str, Values] = {}
    """Parameters, each with its values. Every combination is fitted."""

    @model_validator(mode="after")
    def _check_overlap(self) -> Self:
        for name in self.params.keys() & self.sweep.keys():
            raise Mistake(f"sweep.{name}", "It is in `params` too. Remove one.")
        return self


class Study(Section):
    """A validated, frozen study file."""

    format: int = Field(default=FORMAT, ge=1)
    """The version of this file's format."""
    name: Annotated[str, BeforeValidator(_safe_as_folder)] = "study"
    """By default, the file's stem."""
    title: str = ""
    description: str = ""
    data: Data
    n_train: Sizes | None = None
    """The sizes of the training sets. A table has default sizes, and a sample its own."""
    n_test: Annotated[Count, Field(le=limits.ROWS)] | None = None
    """Evaluation points for each block, where they are sampled."""
    replicates: Replicates | None = None
    """Training sets (default 1,000), rounded up to whole blocks. For a table, reshuffles (default 3)."""
    precision: float | None = Field(default=None, gt=0, lt=1)
    """In place of `replicates`: the standard error of the new error to reach, as a share of it."""
    max_replicates: Replicates | None = None
    """Where `precision` gives up (default 100,000)."""
    seed: Seed | None = None
    loss: LossName | None = None
    """By default, `squared` for regression and `zero_one` for classes."""
    engine: Literal["auto", "reference"] = "auto"
    learners: dict[str, Learner] = Field(min_length=1)
    probes: Probes = Field(default_factory=Probes)
    claims: list[Claim] = []
    figures: list[Figure] = []
    advise: bool = False
    """For a table: open the report with advice on more data, a simpler model or a richer one."""

    # Where the study came from. Its paths are relative to this file, and its errors name it.
    file: SkipJsonSchema[Path | None] = Field(default=None, exclude=True)

    @property
    def folder(self) -> Path:
        return self.file.parent if self.file else Path()

    @property
    def data_sweep(self) -> dict[str, list[Any]]:
        """A probe's swept options count as the data's: every learner is fitted under each."""
        return self._own_data_sweep | self.probes.sweep

    @property
    def _own_data_sweep(self) -> dict[str, list[Any]]:
        return self.data.sweep if isinstance(self.data, FormulaData | GeneratorData) else {}

    @property
    def swept(self) -> list[str]:
        learner_names = (name for learner in self.learners.values() for name in learner.sweep)
        return list(dict.fromkeys([*self.data_sweep, *learner_names]))

    @property
    def shows_curves(self) -> bool:
        return (
            bool(self.probes.curves)
            or not self.figures
            or any(figure.curve_inputs for figure in self.figures)
        )

    @model_validator(mode="before")
    @classmethod
    def _refuse_newer_format(cls, given: Any) -> Any:
        if isinstance(given, dict) and isinstance(given.get("format"), int) and given["format"] > FORMAT:
            raise Mistake("format", f"{given['format']}: This gengap reads up to {FORMAT}. Upgrade gengap.")
        return given

    @model_validator(mode="after")
    def _check_amounts(self) -> Self:
        if isinstance(self.data, SampleData):
            for key in "n_train", "replicates", "precision":
                if getattr(self, key) is not None:
                    raise Mistake(key, "A sample is one given training set. Remove this key.")
        elif isinstance(self.data, TableData):
            if self.precision is not None:
                raise Mistake("precision", "Reshuffling cannot shrink a table's own error. Remove this key.")
        elif self.n_train is None:
            raise Mistake("n_train", "This key is missing. Give the training sizes, such as [10, 40].")
        if self.precision is not None and self.replicates is not None:
            raise Mistake("precision", "It stands in place of `replicates`. Remove one.")
        if self.precision is None and self.max_replicates is not None:
            raise Mistake("max_replicates", "It bounds `precision`. Add that, or use `replicates`.")
        if self.advise and not isinstance(self.data, TableData):
            raise Mistake("advise", "Advice is given on a table. Remove this key.")
        return self

    @model_validator(mode="after")
    def _check_sweeps(self) -> Self:
        for name in self.probes.sweep.keys() & self._own_data_sweep.keys():
            raise Mistake(f"data.sweep.{name}", "A probe sweeps an option of this name. Rename the constant.")
        sweeps = {f"learners.{name}": learner.sweep for name, learner in self.learners.items()}
        settings = sum(map(_combinations, sweeps.values()))
        cells = settings * _combinations(self.data_sweep) * len(self.n_train or [0])
        if cells > limits.CELLS:
            raise Mistake("sweep", f"These make {cells:,} cells; the limit is {limits.CELLS:,}. Sweep less.")
        for key, sweep in (sweeps | {"data": self.data_sweep}).items():
            for name in sweep:
                if name in FIXED_COLUMNS or (key != "data" and name in self.data_sweep):
                    raise Mistake(
                        f"{key}.sweep.{name}",
                        "The summary has another column of this name. Rename the data's constant, "
                        "or list the estimator as a pipeline and write step__parameter.",
                    )
        return self

    @model_validator(mode="after")
    def _check_ids(self) -> Self:
        ids = [claim.id for claim in self.claims]
        for key, names in (
            ("claims", ids),
            ("figures", [figure.name for figure in self.figures if figure.name]),
        ):
            if repeated := [name for name in names if names.count(name) > 1]:
                raise Mistake(key, f"Two are called {repeated[0]}. Rename one.")
        for claim in self.claims:
            if claim.corrects and claim.corrects not in ids:
                raise Mistake(f"claims.{claim.id}.corrects", f"No such claim. {suggest(claim.corrects, ids)}")
            if claim.exact and not isinstance(self.data, SampleData):
                raise Mistake(f"claims.{claim.id}.exact", "Only a given sample is exact. Remove this key.")
        return self


def _combinations(sweep: dict[str, list[Any]]) -> int:
    return math.prod(map(len, sweep.values()))
