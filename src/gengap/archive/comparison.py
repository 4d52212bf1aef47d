"""One study's archived results against those computed again."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from gengap.archive import tolerances
from gengap.archive.frames import frame_of, numbers
from gengap.arrays import Array

_ESTIMATES = ("summary.csv", "paired.csv")
_DEFINING = ("learner", "n_train", "loss", "against", "statement", "check", "expected_verdict")
_FEW_DIGITS = 1e-4  # curves and plotted data are written with five or six
_LISTED_ESTIMATES, _LISTED_DETAILS = 10_000, 20  # for each column of a file


class Agreement(IntEnum):
    IDENTICAL = 0
    ROUNDING = 1
    CONSISTENT = 2
    DIFFERENT = 3

    @property
    def words(self) -> str:
        return ("identical", "equal within rounding", "consistent within Monte Carlo error", "different")[
            self
        ]


class Difference(NamedTuple):
    file: str
    row: str
    column: str
    archived: str
    reproduced: str
    agreement: Agreement


@dataclass(frozen=True)
class Comparison:
    """`archived` and `reproduced` hold the study's files, and claims.csv, by their names in a run."""

    study: str
    archived: Mapping[str, bytes]
    reproduced: Mapping[str, bytes]
    same_environment: bool
    same_seed: bool = True

    def differences(self) -> list[Difference]:
        """Return the worst first. Where nothing else differs, nothing excuses a differing result."""
        found = [item for name in sorted({*self.archived, *self.reproduced}) for item in self._of_file(name)]
        if self.same_environment and self.same_seed:
            found = [item._replace(agreement=Agreement.DIFFERENT) for item in found]
        return sorted(found, key=lambda item: (-item.agreement, not item.file.endswith("/summary.csv")))

    def _of_file(self, name: str) -> Iterator[Difference]:
        if self.archived.get(name) == self.reproduced.get(name):
            return
        mismatch = Agreement.DIFFERENT if self._decides(name) else Agreement.CONSISTENT
        states = [("absent", "present")[name in files] for files in (self.archived, self.reproduced)]
        if "absent" in states:
            yield Difference(name, "", "", states[0], states[1], mismatch)
            return
        try:
            old = self._frame(name, self.archived)
        except (ValueError, KeyError, OSError, RecursionError, pa.ArrowException):
            yield Difference(name, "", "", "unreadable", "present", Agreement.DIFFERENT)
            return
        new = self._frame(name, self.reproduced)
        for row in old.index.symmetric_difference(new.index, sort=False)[: self._most_listed(name)]:
            yield Difference(name, row, "", *_presence(row in old.index), mismatch)
        for column in old.columns.symmetric_difference(new.columns, sort=False):
            # A later gengap may measure more.
            yield Difference(name, "", column, *_presence(column in old), Agreement.CONSISTENT)
        rows = new.index.intersection(old.index, sort=False)
        yield from self._of_values(name, old.loc[rows], new.loc[rows])

    def _of_values(self, name: str, old: pd.DataFrame, new: pd.DataFrame) -> Iterator[Difference]:
        allowed, scale = self._allowed(name, old, new), self._scale(new)
        has_few_digits = name.startswith("figures/") or PurePosixPath(name).stem in ("curves", "points")
        share = _FEW_DIGITS if has_few_digits else tolerances.ROUNDING
        for column in new.columns.intersection(old.columns, sort=False):
            then, now = old[column].to_numpy(), new[column].to_numpy()
            differs = then != now
            if column == "note" and "failed" in new:
                differs &= new["failed"].to_numpy() == "0"  # an error's text may hold an address or a time
            if not differs.any():
                continue
            a, b = numbers(old[column]), numbers(new[column])
            with np.errstate(invalid="ignore"):
                levels = np.select(
                    [
                        tolerances.within_rounding(a, b, scale, share),
                        _contradicts(column, then, now),
                        ~(np.abs(a - b) <= allowed.get(column, np.inf))
                        & np.isfinite(allowed.get(column, np.inf)),
                    ],
                    [Agreement.ROUNDING, Agreement.DIFFERENT, Agreement.DIFFERENT],
                    Agreement.CONSISTENT,
                )
            worst_first = sorted(np.flatnonzero(differs).tolist(), key=(-levels).__getitem__)
            for row in worst_first[: self._most_listed(name)]:
                yield Difference(name, new.index[row], column, then[row], now[row], Agreement(levels[row]))

    def _allowed(self, name: str, old: pd.DataFrame, new: pd.DataFrame) -> dict[str, Array]:
        """Return how far Monte Carlo error may move each estimate."""
        if name not in map(self._table, _ESTIMATES) or new.empty:
            return {}
        batches = self._frame(self._table("batches.parquet"), self.reproduced)
        errors = tolerances.errors_of_differences(old, new, batches)
        reach = tolerances.most_standard_errors(
            len(_ESTIMATES) * len(errors) * len(new), batches["batch"].nunique(), same_seed=self.same_seed
        )
        return {column: reach * error for column, error in errors.items()}

    def _scale(self, frame: pd.DataFrame) -> Array:
        if "cell" not in frame:
            return np.zeros(len(frame))
        summary = self._frame(self._table("summary.csv"), self.reproduced).reindex(frame["cell"])
        return np.abs(np.fmin(numbers(summary["e_new"]), numbers(summary["e_new_median"])))

    def _frame(self, name: str, files: Mapping[str, bytes]) -> pd.DataFrame:
        if name != "claims.csv":
            return frame_of(name, files[name])
        claims = frame_of(name, files[name])
        own = claims[claims["study"] == self.study]
        return own.set_axis(pd.Index(own["id"]), axis="index").groupby(level=0, sort=False).last()

    def _decides(self, name: str) -> bool:
        """Only estimates and verdicts can contradict an archive. The rest follows the draws."""
        return name == "claims.csv" or name in map(self._table, _ESTIMATES)

    def _most_listed(self, name: str) -> int:
        return _LISTED_ESTIMATES if self._decides(name) else _LISTED_DETAILS

    def _table(self, name: str) -> str:
        return f"tables/{self.study}/{name}"


def _contradicts(column: str, then: Array, now: Array) -> Array:
    """Chance can make a verdict inconclusive, but cannot reverse it."""
    if column == "verdict":
        return np.asarray((then != "inconclusive") & (now != "inconclusive"))
    return np.full(len(now), column in _DEFINING)


def _presence(archived: bool) -> tuple[str, str]:
    return ("present", "absent") if archived else ("absent", "present")
