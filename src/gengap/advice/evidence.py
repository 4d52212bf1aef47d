"""What a study's tables show about each way of lowering the error, and the answer that follows."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from gengap.advice.gains import WORTHWHILE, Comparisons, Gain
from gengap.arrays import Ints

Step = Literal["more_data", "simpler", "richer"]
Answer = Literal[Step, "nothing", "cannot_tell"]

# A smaller step in size says too little about what more rows would bring.
_LARGEST_SHARE_OF_ROWS = 0.75


@dataclass(frozen=True)
class Evidence:
    """Cells are rows of the summary. All but `halved` have the largest training size."""

    start: int
    usable: Ints
    contenders: Ints  # the best first
    halved: int | None  # the best model, on about half the rows
    gains: dict[Step, Gain | None]  # None where the study has nothing to compare

    @property
    def best(self) -> int:
        return int(self.contenders[0])

    @property
    def helpful(self) -> dict[Step, Gain]:
        """The steps that are shown to help, the largest gain first."""
        shown = {step: gain for step, gain in self.gains.items() if gain and gain.helps}
        if "richer" in shown:
            shown.pop("simpler", None)
        return dict(sorted(shown.items(), key=lambda item: -item[1].value))

    @property
    def answer(self) -> Answer:
        if self.helpful:
            return next(iter(self.helpful))
        return "nothing" if all(gain and gain.is_small for gain in self.gains.values()) else "cannot_tell"


def weigh(cells: Comparisons) -> Evidence | None:
    """Return None if fits of the model to start from failed."""
    sizes = cells.summary["n_train"].to_numpy()
    start, usable = int(sizes.argmax()), cells.usable(sizes.max())
    if start not in usable:
        return None
    others = usable[usable != start]
    is_richer = np.array([_is_richer(cells, row, start) for row in others], dtype=bool)
    contenders = cells.contenders(usable)
    smaller = sizes[sizes <= _LARGEST_SHARE_OF_ROWS * sizes.max()]
    half = min(smaller, key=lambda n: abs(np.log(2 * n / sizes.max())), default=None)
    halved = None if half is None else cells.same_model(contenders[0], half)
    simpler = cells.best_gain(others[~is_richer], start)
    # Where the start overfits, a forest may beat it merely by being steadier. It must beat the simpler too.
    to_beat = simpler.row if simpler and simpler.value >= WORTHWHILE else start
    gains: dict[Step, Gain | None] = {
        "more_data": None if halved is None else cells.best_gain(contenders[:1], halved, len(contenders)),
        "simpler": simpler,
        "richer": cells.best_gain(others[is_richer], to_beat),
    }
    return Evidence(start, usable, contenders, halved, gains)


def _is_richer(cells: Comparisons, row: int, start: int) -> bool:
    """A richer model follows the training rows more closely. That orders models of any kind."""
    own, starting = cells.cell(row), cells.cell(start)
    if own["e_train"] == starting["e_train"]:
        return bool(own["learner"] != starting["learner"] and own["e_train"] == 0)
    return bool(own["e_train"] < starting["e_train"])
