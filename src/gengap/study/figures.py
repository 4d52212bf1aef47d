"""The entries of a study's `figures` list, and the check that they name things which exist."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Annotated, ClassVar, Literal, TypeAlias

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, FiniteFloat

from gengap.errors import BadInput, suggest
from gengap.study.formula import Formula


def _listed(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


def _grouped(value: object) -> object:
    """Read one name, or a flat list of names, as a single group."""
    flat = isinstance(value, list | tuple) and not any(isinstance(item, list | tuple) for item in value)
    return [value] if flat else _listed(value)


def _rising(limits: tuple[float, float]) -> tuple[float, float]:
    if limits[0] >= limits[1]:
        raise ValueError("write the lower limit first, as in [0, 1]")
    return limits


def _text(value: object) -> object:
    return str(value) if isinstance(value, int | float) else value


def setting_key(value: object) -> str:
    """Return what identifies a swept value, be it from a study or from a table: 1, 1.0 and "1" are one."""
    try:
        return f"{float(str(value)):.12g}"
    except ValueError:
        return str(value)


Value: TypeAlias = bool | int | float | str | None
Layer: TypeAlias = Literal["fits", "fit", "average", "band", "truth", "residual", "train", "test"]
Names = Annotated[
    tuple[str, ...], Field(min_length=1), BeforeValidator(_listed, json_schema_input_type=str | list[str])
]
Groups = Annotated[
    tuple[Names, ...],
    Field(min_length=1, max_length=12),
    BeforeValidator(_grouped, json_schema_input_type=str | list[str | list[str]]),
]
Values = Annotated[
    tuple[Value, ...],
    Field(min_length=1),
    BeforeValidator(_listed, json_schema_input_type=Value | list[Value]),
]
Limits = Annotated[tuple[FiniteFloat, FiniteFloat], AfterValidator(_rising)]
Formulas = dict[str, Annotated[str, BeforeValidator(_text, json_schema_input_type=str | float)]]


class _Figure(BaseModel):
    """What every kind of figure takes. A *setting* is `learner`, `n_train` or a swept name."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    # How many inputs the kind's grid of predictions has; 0 if it draws none.
    curve_inputs: ClassVar[int] = 0
    # The keys that hold names of settings and of metrics, beyond those that all kinds share.
    _setting_keys: ClassVar[tuple[str, ...]] = ()
    _metric_keys: ClassVar[tuple[str, ...]] = ()

    name: str | None = Field(
        None, pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,79}$", description="The stem of the figure's files."
    )
    caption: str | None = Field(None, description="What to see in the figure.")
    alt: str | None = Field(None, description="A description for readers who cannot see the figure.")
    where: dict[str, Values] = Field(
        {}, description="Draw only the cells with these values of these settings."
    )
    panels: Names | None = Field(None, description="Settings whose values get a panel each.")
    explore: Names | None = Field(None, description="Settings that get a slider each in the HTML report.")
    labels: dict[str, str] = Field({}, description="Words to show for a setting, metric, input or learner.")
    xlim: Limits | None = Field(None, description="The range of the horizontal axis.")
    ylim: Limits | None = Field(None, description="The range of the vertical axis.")

    def problems(self, settings: Mapping[str, Sequence[object]], metrics: Collection[str]) -> list[str]:
        """Return a line `key: fault and remedy` for each name or value that the study does not have.

        `settings` maps `learner`, `n_train` and each swept name to its values. `metrics` are the
        numeric columns of the summary and paired tables.
        """
        return [
            *self._unknown(("where", "panels", "explore", *self._setting_keys), settings, "setting"),
            *self._unknown(self._metric_keys, metrics, "metric"),
            *self._unknown_values(settings),
            *self._bad_formulas(["x", *(name for name in settings if name != "learner"), *metrics]),
        ]

    def _unknown(self, keys: Sequence[str], known: Collection[str], noun: str) -> Iterator[str]:
        for key in keys:
            for name in _names_in(getattr(self, key)):
                if name not in known:
                    yield f"{key}: this study has no {noun} {name!r}. {suggest(name, known)}"

    def _unknown_values(self, settings: Mapping[str, Sequence[object]]) -> Iterator[str]:
        given = [("where", name, value) for name, values in self.where.items() for value in values]
        given += [("compare", name, value) for name, value in getattr(self, "compare", {}).items()]
        known = {name: dict.fromkeys(map(setting_key, values)) for name, values in settings.items()}
        for key, name, value in given:
            if name in known and setting_key(value) not in known[name]:
                yield f"{key}.{name}: no cell has the value {value!r}. {suggest(value, known[name])}"

    def _bad_formulas(self, known: Sequence[str]) -> Iterator[str]:
        for key in ("reference", "shade"):
            for label, text in getattr(self, key, {}).items():
                try:
                    names = Formula(text).names
                except BadInput as error:
                    yield f"{key}.{label}: {error}"
                    continue
                for name in sorted(set(names) - set(known)):
                    yield f"{key}.{label}: there is no setting or metric {name!r}. {suggest(name, known)}"


def _names_in(value: str | Collection[str] | Collection[Collection[str]] | None) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    else:
        for item in value or ():
            yield from _names_in(item)


class _AlongSetting(_Figure):
    x: Names = Field(
        description="The setting along the axis. Of a list, a learner takes the first that it has."
    )
    xscale: Literal["auto", "linear", "log", "category"] = Field("auto", description="How `x` is spaced.")
    reference: Formulas = Field({}, description="Labelled curves: formulas of `x`, settings and metrics.")
    shade: Formulas = Field(
        {}, description="Labelled conditions; the range of `x` where one holds is shaded."
    )


class MetricsFigure(_AlongSetting):
    """Metrics against a setting, with their intervals."""

    _setting_keys = ("x", "hue")
    _metric_keys = ("y",)

    kind: Literal["metrics"]
    y: Groups = Field((("e_train", "e_new"),), description="Metrics. A list of lists gives a panel to each.")
    hue: str | None = Field(None, description="The setting that colours the lines.")
    yscale: Literal["auto", "linear", "log"] = Field("auto", description="How the metrics are spaced.")
    ylabel: str | None = Field(None, description="Words for an axis that holds several metrics.")


class StackFigure(_AlongSetting):
    """Noise, bias² and variance stacked against a setting, with new error on top."""

    _setting_keys = ("x",)
    _metric_keys = ("top",)

    kind: Literal["stack"]
    top: str = Field("e_new", description="The metric that is drawn on top of the stack.")


class _OverInputs(_Figure):
    beside: Literal["stack", "errors"] | None = Field(
        None, description="A further panel in the explorer, drawn against the first setting in `explore`."
    )


class FitsFigure(_OverInputs):
    """Fitted curves over one input, with their average, the truth and the data."""

    curve_inputs = 1
    _setting_keys = ("hue", "compare")

    kind: Literal["fits"]
    show: tuple[Layer, ...] | None = Field(
        None, min_length=1, description="The layers to draw: `fits` is the bundle, `fit` the first fit alone."
    )
    hue: str | None = Field(None, description="A setting whose values share a panel, in different colours.")
    compare: dict[str, Value] = Field(
        {},
        description="Also draw, in grey, the first fit of the cell that has these values of these settings.",
    )
    reference: Formulas = Field({}, description="Labelled curves: formulas of the input `x` and of settings.")


class PointwiseFigure(_OverInputs):
    """Bias² and variance at each value of one input."""

    curve_inputs = 1

    kind: Literal["pointwise"]


class RegionsFigure(_OverInputs):
    """One fit's decision regions over two inputs, with misclassified test points in black."""

    curve_inputs = 2

    kind: Literal["regions"]


class DistributionFigure(_Figure):
    """Histograms of metrics over training sets, with their means."""

    _metric_keys = ("x",)

    kind: Literal["distribution"]
    x: Groups = Field((("e_train", "e_new"),), description="Metrics. A list of lists gives a panel to each.")
    xscale: Literal["auto", "linear", "log"] = Field("auto", description="How the metrics are spaced.")
    reference: Formulas = Field({}, description="Labelled vertical lines: numbers or formulas of settings.")


class ScatterFigure(_Figure):
    """One metric against another, a labelled point for each cell."""

    _setting_keys = ("hue",)
    _metric_keys = ("x", "y")

    kind: Literal["scatter"]
    x: str = Field("e_train", description="The metric along the horizontal axis.")
    y: str = Field(
        "gap", description="The other metric. `gap` against `e_train` has lines of equal new error."
    )
    hue: str = Field("learner", description="The setting that colours the points.")
    reference: Formulas = Field({}, description="Labelled curves: formulas of `x`, settings and metrics.")


class HeatmapFigure(_Figure):
    """Metrics in colour over two settings."""

    _setting_keys = ("x", "y")
    _metric_keys = ("value",)

    kind: Literal["heatmap"]
    x: str = Field(description="The setting along the horizontal axis.")
    y: str = Field(description="The setting along the vertical axis.")
    value: Names = Field(("e_new",), description="Metrics, a panel each, on one colour scale.")
    limits: Limits | None = Field(None, description="The values at the two ends of the colour scale.")


Figure: TypeAlias = Annotated[
    MetricsFigure
    | StackFigure
    | FitsFigure
    | PointwiseFigure
    | RegionsFigure
    | DistributionFigure
    | ScatterFigure
    | HeatmapFigure,
    Field(discriminator="kind"),
]
