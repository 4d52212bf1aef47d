"""The `probes` section: further measurements on a study's fits."""

from typing import Any, Self

from pydantic import (
    Field,
    GetJsonSchemaHandler,
    SerializerFunctionWrapHandler,
    model_serializer,
    model_validator,
)
from pydantic_core import CoreSchema

from gengap.study.fields import Count, Mistake, Section, Sizes, Values


class Curves(Section):
    """Fits on a regular grid of one or two inputs, for drawing."""

    replicates: Count = Field(default=200, le=10_000)
    """How many fits the average curve and its variance are taken from."""


class NoOptions(Section):
    """This probe takes no options."""


class HeldOut(Section):
    """Each fit's error on noisy test points of its own."""

    test_points: Sizes | None = None
    """By default, as many as the training set has. Several values are swept."""


class Stein(Section):
    """Degrees of freedom by finite differences."""

    step: float = Field(default=1e-4, ge=1e-10, le=1)
    """How far an output is nudged, in standard deviations of the training outputs."""
    directions: Count | None = Field(default=None, le=1000)
    """Nudge all outputs at once, with random signs, this many times. By default each is nudged in turn."""


class Sensitivity(Section):
    """How far a fit moves when one of its training outputs does."""

    shift: float = Field(default=1, gt=0, allow_inf_nan=False)
    """What is added to that output."""


class CrossValidation(Section):
    """The k-fold estimate of the new error, and the choice that it makes among a learner's settings."""

    folds: Sizes = [5]
    """Several values are swept."""
    nested: bool = False
    """Also cross-validate the choosing, which takes `folds` times as many fits."""

    @model_validator(mode="after")
    def _check_folds(self) -> Self:
        if 1 in self.folds:
            raise Mistake("folds", "1: One fold leaves nothing to train on. Use at least 2.")
        return self


class Validation(Section):
    """Choosing among a learner's settings on rows held out of the training set."""

    held_share: Values = [0.2]
    """The share of the rows that is held out. Several values are swept."""

    @model_validator(mode="after")
    def _check_shares(self) -> Self:
        for share in self.held_share:
            if not (isinstance(share, float) and 0 < share < 1):
                raise Mistake("held_share", f"{share!r}: Give a share between 0 and 1, such as 0.2.")
        return self


class Members(Section):
    """The members of a bagged, forest or voting ensemble."""

    formula: bool = False
    """Also predict the ensemble's variance from two members fitted to other training sets."""


class Probes(Section):
    """A list of names, or a mapping of names to their options."""

    curves: Curves | None = None
    luck: NoOptions | None = None
    """How often training error is below new error."""
    optimism: NoOptions | None = None
    """Errors at the training inputs, the covariance term, and degrees of freedom by covariance."""
    held_out: HeldOut | None = None
    stein: Stein | None = None
    sensitivity: Sensitivity | None = None
    selection: NoOptions | None = None
    """The new error of the setting with the lowest training error, and of the best setting."""
    criteria: NoOptions | None = None
    """R², log-likelihood, deviance, AIC and BIC."""
    cross_validation: CrossValidation | None = None
    validation: Validation | None = None
    coefficients: NoOptions | None = None
    """The size of a linear model's coefficients."""
    members: Members | None = None

    @property
    def sweep(self) -> dict[str, list[Any]]:
        """The options that have several values. They multiply the cells as the data's settings do."""
        options = (option for _, section in self if section is not None for option in section)
        return {name: values for name, values in options if isinstance(values, list) and len(values) > 1}

    @model_validator(mode="before")
    @classmethod
    def _take_default_options(cls, given: Any) -> Any:
        if isinstance(given, list):
            given = dict.fromkeys(map(str, given))
        if not isinstance(given, dict):
            return given
        return {name: {} if options is None else options for name, options in given.items()}

    @classmethod
    def __get_pydantic_json_schema__(cls, core: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return {"anyOf": [handler(core), {"type": "array", "items": {"enum": list(cls.model_fields)}}]}

    @model_serializer(mode="wrap")
    def _leave_out_absent(self, serialise: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """Read back, a name with no value would switch its probe on."""
        return {name: options for name, options in serialise(self).items() if options is not None}
