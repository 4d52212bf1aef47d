"""The `data` section: formulas, a generator, a table or one given sample."""

import keyword
import os
from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Discriminator, Field, Tag, model_validator

from gengap.errors import BadInput, suggest
from gengap.study import limits
from gengap.study.distributions import Distribution
from gengap.study.fields import Count, DistributionText, FormulaText, Mistake, Section, Values
from gengap.study.formula import CONSTANTS, Formula

TaskName = Literal["regression", "classification"]
BUILT_IN_GENERATORS = ("spirals", "legendre")
_LAST_HEADER_LINE = 100_000


def _kind_of_inputs(given: Any) -> str:
    return "<named>" if isinstance(given, dict) else "<one>"


class FormulaData(Section):
    """Inputs from distributions, and outputs from a formula."""

    x: Annotated[
        Annotated[DistributionText, Tag("<one>")] | Annotated[dict[str, DistributionText], Tag("<named>")],
        Discriminator(_kind_of_inputs),
    ]
    """One distribution, or a mapping of input names to distributions."""
    dim: Annotated[Count, Field(le=limits.INPUTS)] | None = None
    """Draw this many inputs, x1, x2, …, from the one distribution."""
    f: FormulaText | None = None
    """Regression: the output without noise."""
    noise: DistributionText | None = None
    """Added to `f`. Its arguments may depend on the inputs."""
    p: FormulaText | None = None
    """Two classes: the probability of class 1."""
    sweep: dict[str, Values] = {}
    """Named constants for any formula here, each with its values."""

    @property
    def inputs(self) -> list[str]:
        if isinstance(self.x, dict):
            return list(self.x)
        return ["x"] if self.dim is None else [f"x{index + 1}" for index in range(self.dim)]

    @property
    def input_distributions(self) -> dict[str, Distribution]:
        """Each distribution of inputs, by its key in the file."""
        if isinstance(self.x, dict):
            return {f"x.{name}": Distribution(text) for name, text in self.x.items()}
        return {"x": Distribution(self.x)}

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        if (self.f is None) == (self.p is None):
            raise Mistake("f", "Give either `f` (regression) or `p` (two classes).")
        if self.p is not None and self.noise is not None:
            raise Mistake("noise", "Classes get their noise from `p`. Remove `noise`.")
        if isinstance(self.x, dict) and (self.dim is not None or not self.x):
            raise Mistake("x", "Name at least one input, or give one distribution and `dim`.")
        if self.noise is not None and Distribution(self.noise).name == "grid":
            raise Mistake("noise", f"{self.noise}: A grid is not random. Use uniform(a, b).")
        if len(self.inputs) > 1 and any(law.name == "grid" for law in self.input_distributions.values()):
            raise Mistake("x", "A grid is a design for one input. With several, use uniform(a, b).")
        return self

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        for key, names in ("x", self.inputs), ("sweep", self.sweep):
            for name in names:
                taken = name in CONSTANTS or (key == "sweep" and name in self.inputs)
                if taken or keyword.iskeyword(name) or not name.isidentifier():
                    raise Mistake(f"{key}.{name}", "A formula cannot use this name. Choose another.")
        used: set[str] = set()
        for key, names_used, known in self._formulas():
            if unknown := sorted(names_used - set(known)):
                raise Mistake(
                    key, f"{unknown[0]} is not defined. {suggest(unknown[0], [*known, *CONSTANTS])}"
                )
            used |= names_used
        for name, values in self.sweep.items():
            if name not in used:
                raise Mistake(f"sweep.{name}", "No formula uses this name. Use it or remove it.")
            if strays := [value for value in values if not isinstance(value, int | float)]:
                raise Mistake(f"sweep.{name}", f"{strays[0]!r} is not a number. Formulas take numbers.")
        return self

    def _formulas(self) -> Iterator[tuple[str, frozenset[str], list[str]]]:
        """Yield each formula's key, the names that it uses and the names that it may use."""
        for key, law in self.input_distributions.items():
            yield key, law.names, list(self.sweep)
        for key, parser in ("f", Formula), ("p", Formula), ("noise", Distribution):
            if (text := getattr(self, key)) is not None:
                yield key, parser(text).names, [*self.inputs, *self.sweep]


class GeneratorData(Section):
    """Inputs and outputs from a named generator."""

    generator: str
    """`spirals`, `legendre`, or the import path of a function of `n`, `rng` and `params`."""
    params: dict[str, Any] = {}
    sweep: dict[str, Values] = {}
    """Parameters of the generator, each with its values."""
    task: TaskName | None = None

    @model_validator(mode="after")
    def _check_overlap(self) -> Self:
        for name in self.params.keys() & self.sweep.keys():
            raise Mistake(f"sweep.{name}", "It is in `params` too. Remove one.")
        return self


class Saved(Section):
    """How a file was saved, where that cannot be told from the file."""

    separator: str | None = None
    """One character, `tab` or `whitespace`."""
    decimal: Literal[".", ","] | None = None
    encoding: str | None = None
    """Of a text file that is not UTF-8, such as `cp1252` or `utf-16`."""
    sheet: str | None = None
    header_line: Annotated[Count, Field(le=_LAST_HEADER_LINE)] | None = None
    """The line that names the columns, counted from 1."""
    date_format: str | None = None
    """Such as `%d/%m/%Y`."""

    @property
    def reading_options(self) -> dict[str, Any]:
        return self.model_dump(include=set(Saved.model_fields), exclude_none=True)


def _file_or_frame(given: Any) -> Any:
    if isinstance(given, str | os.PathLike):
        return os.fspath(given)
    import pandas as pd

    if not isinstance(given, pd.DataFrame):
        raise BadInput("Name a CSV, Parquet or xlsx file. From Python, a pandas DataFrame will do too.")
    return given


class TableData(Saved):
    """A table of real rows."""

    table: Annotated[Any, AfterValidator(_file_or_frame)] = Field(json_schema_extra={"type": "string"})
    """A CSV, Parquet or xlsx file; from Python, also a DataFrame."""
    target: str
    features: list[str] | None = None
    """The input columns. By default, all that can be learned from."""
    drop: list[str] = []
    group: str | None = None
    """Rows with the same value in this column stay on one side of every split."""
    task: TaskName | None = None
    categorical: list[str] = []
    """Columns of numbers that are codes, not amounts."""
    max_rows: Annotated[Count, Field(ge=10)] | None = None
    """Use this many rows of a longer table, chosen at random."""
    preprocess: bool = True
    """Whether to impute, scale and encode in front of each estimator."""


class Sample(Saved):
    train: str
    test: str
    """A file, `spirals`, or the import path of a generator."""
    target: str | None = None
    task: TaskName | None = None
    f: FormulaText | None = None
    """The true function, if it is known, to draw beside the fits."""


class SampleData(Section):
    """One given training set, and one fit."""

    sample: Sample
    target: str | None = Field(default=None, exclude=True)
    """The output column. It may stand here or inside `sample`."""

    @model_validator(mode="before")
    @classmethod
    def _move_target_inside(cls, given: Any) -> Any:
        if not (isinstance(given, dict) and "target" in given and isinstance(given.get("sample"), dict)):
            return given
        if "target" in given["sample"]:
            raise Mistake("target", "It is inside `sample` too. Remove one.")
        return given | {"sample": given["sample"] | {"target": given["target"]}}

    @model_validator(mode="after")
    def _check_target(self) -> Self:
        if self.sample.target is None:
            raise Mistake("sample.target", "This key is missing. Name the output column.")
        return self


def _kind_of_data(given: Any) -> str:
    keys = given if isinstance(given, dict) else getattr(given, "__dict__", ())
    for kind, section in ("generator", GeneratorData), ("sample", SampleData), ("table", TableData):
        if kind in keys or (kind == "table" and "target" in keys) or isinstance(given, section):
            return f"<{kind}>"
    return "<formula>"


Data = Annotated[
    Annotated[FormulaData, Tag("<formula>")]
    | Annotated[GeneratorData, Tag("<generator>")]
    | Annotated[TableData, Tag("<table>")]
    | Annotated[SampleData, Tag("<sample>")],
    Discriminator(_kind_of_data),
]
