"""The `probes` section: further measurements on a study's fits."""

from typing import Any

from pydantic import Field, model_validator

from gengap.study.fields import Count, Section


class Curves(Section):
    """Fits on a regular grid of one or two inputs, for drawing."""

    replicates: Count = Field(default=200, le=10_000)
    """How many fits the average curve and its variance are taken from."""


class Probes(Section):
    """A list of names, or a mapping of names to their options."""

    curves: Curves | None = None

    @model_validator(mode="before")
    @classmethod
    def _take_default_options(cls, given: Any) -> Any:
        if isinstance(given, list):
            given = dict.fromkeys(map(str, given))
        return {name: options or {} for name, options in given.items()} if isinstance(given, dict) else given
