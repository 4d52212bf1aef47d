"""What a run is asked to do, from config.yaml and from the command line."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from gengap.bundled_files import ROOT
from gengap.errors import BadInput, suggest
from gengap.study.fields import Count, Section, Seed
from gengap.study.loading import validate
from gengap.study.yaml_file import read_yaml

LECTURES = ROOT / "workflow/studies"

Goal = Literal["tables", "figures", "report"]


class Config(Section):
    """The keys of config.yaml, which explains them."""

    seed: Seed = 0
    studies: list[str] = []
    scale: Literal["full", "quick"] = "full"
    formats: list[Literal["html", "pdf"]] = Field(default=["html", "pdf"], min_length=1)
    out: str | None = None
    shards: Count | None = None
    quarto: str | None = None


def read_config(given: Mapping[str, Any] | None = None) -> Config:
    return validate(Config, dict(read_yaml(ROOT / "config.yaml") if given is None else given), "config.yaml")


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Request:
    files: tuple[Path, ...]
    document: Literal["lectures", "studies"] = "studies"
    only: bool = False  # these are some of the lecture studies, and the others' results stay
    out: Path | None = None
    seed: int | None = None  # over the studies' own
    default_seed: int = 0
    quick: bool = False
    goal: Goal = "report"
    formats: tuple[str, ...] = ("html", "pdf")
    quarto: str | None = None
    shards: int | None = None
    cores: int = field(default_factory=available_cores)
    remote: bool = False  # jobs wait in a cluster's queue
    archive: str | None = None  # the name of the one that is reproduced, whose studies are already scaled

    @classmethod
    def of_files(cls, files: Sequence[Path], config: Config) -> "Request":
        return cls(
            tuple(files),
            default_seed=config.seed,
            formats=tuple(dict.fromkeys(config.formats)),
            quarto=config.quarto,
            shards=config.shards,
        )

    @classmethod
    def of_config(cls, config: Config, only: Sequence[str] = ()) -> "Request":
        """Return the run that config.yaml describes, or that of `only` these lecture studies."""
        names = only or config.studies
        if not only and any(name.endswith((".yaml", ".yml")) for name in names):
            request = cls.of_files([Path(name) for name in names], config)
        else:
            files = _lecture_files(names, "--only" if only else "config.yaml: studies")
            request = replace(cls.of_files(files, config), document="lectures", only=bool(only))
        return replace(request, out=Path(config.out) if config.out else None, quick=config.scale == "quick")


def _lecture_files(names: Sequence[str], key: str) -> list[Path]:
    """A name also stands for the studies that continue it, as `stein` does for `stein-tree`."""
    known = {path.stem: path for path in sorted(LECTURES.glob("*.yaml"))}
    chosen: set[str] = set()
    for name in names:
        if not (matches := [stem for stem in known if f"{stem}-".startswith(f"{name}-")]):
            raise BadInput(f"{key}: {name}: There is no such lecture study. {suggest(name, known)}")
        chosen.update(matches)
    return [path for stem, path in known.items() if stem in chosen or not names]
