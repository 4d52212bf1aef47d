"""The advice on a table, in plain words."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from gengap.advice.evidence import Answer, Evidence, Step, weigh
from gengap.advice.gains import SMALL, Comparisons, Gain
from gengap.advice.limits import limits_of
from gengap.study.schema import Study
from gengap.summary.results import Tables

_STEPS: dict[Step, str] = {"more_data": "more data", "simpler": "a simpler model", "richer": "a richer model"}
_ERROR_NAMES = {
    "squared": "mean squared error",
    "absolute": "mean absolute error",
    "zero_one": "error rate",
    "brier": "Brier score",
    "log": "log loss",
}
# An error this far below the worst model's is rounding.
_NO_ERROR = 1e-12
# With fewer, folds hold so few rows that their errors agree by chance, and intervals shrink to nothing.
_FEWEST_TRAINING_ROWS = 16


def advise(study: Study, tables: Tables) -> dict[str, Any]:
    """Return `answer`, `headline`, `findings` and `limits`, ready for JSON.

    The answer is more_data, simpler, richer, nothing or cannot_tell. Models are compared with the first
    setting of the first learner, at the largest training size.
    """
    cells = Comparisons(tables)
    evidence = weigh(cells)
    answer: Answer = "cannot_tell"
    findings = []
    if tables.summary["n_train"].max() < _FEWEST_TRAINING_ROWS:
        headline = f"This table cannot tell: it gives fewer than {_FEWEST_TRAINING_ROWS} rows to train on."
    elif evidence is None:
        headline = "This table cannot tell: fits of the first learner, from which the advice starts, failed."
    else:
        words = _Wording(study, tables, cells, evidence)
        answer, headline = words.verdict()
        findings = [{"question": question, "answer": text} for question, text in words.findings()]
    return {
        "answer": answer,
        "headline": headline,
        "findings": findings,
        "limits": list(limits_of(study, tables)),
    }


class _Wording:
    def __init__(self, study: Study, tables: Tables, cells: Comparisons, evidence: Evidence) -> None:
        self._study, self._swept, self._cells, self._evidence = study, tables.swept, cells, evidence
        self._start, self._best = self._name(evidence.start), self._name(evidence.best)

    def verdict(self) -> tuple[Answer, str]:
        evidence, errors = self._evidence, self._cells.errors
        if errors[evidence.start] <= _NO_ERROR * errors[evidence.usable].max():
            return (
                "nothing",
                f"Change nothing: {self._start} makes no error. Check that no input gives the target away.",
            )
        if evidence.answer == "nothing":
            return "nothing", (
                f"Change nothing: neither more rows nor another of these models cuts the error of "
                f"{self._start} by as much as {SMALL:.0%}. Only better inputs might."
            )
        if evidence.answer == "cannot_tell":
            small = [_STEPS[step] for step, gain in evidence.gains.items() if gain and gain.is_small]
            undecided = [words for words in _STEPS.values() if words not in small]
            known = f" {_either(small).capitalize()} would bring little." if small else ""
            return "cannot_tell", f"This table cannot tell whether {_either(undecided)} would help.{known}"
        (step, gain), *further = evidence.helpful.items()
        action = "Get more data" if step == "more_data" else f"Use {_STEPS[step]}"
        also = "".join(f" {_STEPS[other].capitalize()} helps too." for other, _ in further)
        return step, f"{action}: {self._change(step, gain)} cut the error by {gain.value:.0%}.{also}"

    def findings(self) -> Iterator[tuple[str, str]]:
        for step, gain in self._evidence.gains.items():
            yield f"Would {_STEPS[step]} help?", self._on_step(step, gain)
        yield "Which model is best?", self._on_best()
        if on_inputs := self._on_inputs():
            yield "Do the inputs predict the target?", on_inputs
        if on_parts := self._on_parts():
            yield "Where does the error come from?", on_parts

    def _on_step(self, step: Step, gain: Gain | None) -> str:
        if gain is None and step == "more_data":
            return f"This study cannot tell. It needs errors of {self._best} at about half the largest size."
        if gain is None:
            return f"None was tried that is {step} than {self._start} and could improve on it."
        verdict = "Yes." if gain.helps else "No, or hardly." if gain.is_small else "This table cannot tell."
        change = self._change(step, gain)
        among = "" if step == "more_data" or gain.tried == 1 else f" That is the best of {gain.tried} tried."
        return f"{verdict} {change[0].upper()}{change[1:]} {_effect(gain)}.{among}"

    def _change(self, step: Step, gain: Gain) -> str:
        if step != "more_data":
            return f"changing from {self._name(gain.over)} to {self._name(gain.row)}"
        fewer, more = (self._cells.cell(row)["n_train"] for row in (gain.over, gain.row))
        return f"for {self._best}, going from {fewer:,} to {more:,} training rows"

    def _on_best(self) -> str:
        cell, rivals = self._cells.cell(self._evidence.best), len(self._evidence.contenders) - 1
        interval = f"{_rounded(max(cell['e_new_low'], 0))} to {_rounded(cell['e_new_high'])}"
        rest = (
            f"The table cannot separate it from {rivals} of the {len(self._evidence.usable) - 1} others, and "
            "being picked as the lowest flatters it a little."
            if rivals
            else "No other that was tried comes close."
        )
        lowest = f"The lowest {_ERROR_NAMES[cell['loss']]} is {_rounded(cell['e_new'])} ({interval})"
        return f"{lowest}, for {self._best}. {rest}"

    def _on_inputs(self) -> str:
        usable = self._evidence.usable
        learners = self._study.learners
        constants = [
            row for row in usable if "Dummy" in str(learners[self._cells.cell(row)["learner"]].estimator)
        ]
        gain = self._cells.best_gain(usable[usable != constants[0]], constants[0]) if constants else None
        if gain is None:
            return ""
        verdict = "Yes." if gain.low > 0 else "No, or hardly." if gain.is_small else "This table cannot tell."
        return f"{verdict} Against always predicting the same value, {self._name(gain.row)} {_effect(gain)}."

    def _on_parts(self) -> str:
        if self._evidence.halved is None:
            return ""
        cell = self._cells.cell(self._evidence.halved)
        if pd.isna(cell["variance"]) or not cell["e_new"] > 0:
            return ""
        share = min(cell["variance"] / cell["e_new"], 1)
        return (
            f"For {self._best} on {cell['n_train']:,} rows, about {share:.0%} is variance: the fit changes "
            "with the rows that it is given. The rest is bias and noise, which a table cannot tell apart."
        )

    def _name(self, row: int) -> str:
        cell = self._cells.cell(row)
        settings = ", ".join(f"{name} = {cell[name]}" for name in self._swept if pd.notna(cell[name]))
        return f"{cell['learner']} ({settings})" if settings else str(cell["learner"])


def _effect(gain: Gain) -> str:
    if gain.value < 0:
        return f"raised the error by {-gain.value:.0%} (95% interval {_span(-gain.high, -gain.low)})"
    return f"cut the error by {gain.value:.0%} (95% interval {_span(gain.low, gain.high)})"


def _either(choices: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(choices[:-1]), choices[-1]]))


def _rounded(value: float) -> str:
    """Return three significant digits, with an exponent only where they would get lost among zeros."""
    return f"{float(f'{value:.3g}'):,.12g}"


def _span(low: float, high: float) -> str:
    return f"{round(100 * low):,}% to {round(100 * high):,}%".replace("-", "−")
