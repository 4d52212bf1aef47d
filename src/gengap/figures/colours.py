"""Colours for learners, for the values of a setting and for maps. All suit colour-blind readers."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import chain, cycle

import numpy as np
import seaborn as sns
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, LogNorm, Normalize

from gengap.figures.marks import ColourScale

# seaborn's palette for colour-blind readers, the colours that differ most first. Its yellow is too faint.
DISTINCT = tuple(sns.color_palette("colorblind").as_hex()[i] for i in (0, 1, 2, 4, 3, 9, 5, 7, 6))

# A figure sees one study, so a learner's name carries its colour to the next. The first match holds.
_FAMILIES = {
    "forest|bagging|bagged": 4,
    "boost|boosting|boosted": 3,
    "trees?|stump": 2,
    r"k?nn|\d+nn|neighbou?rs?": 1,
    "network|mlp": 5,
    "lasso": 6,
    "constant|baseline": 7,
    "line|linear|polynomial|ridge|logistic|squares": 0,
}


def learner_colours(learners: Sequence[str]) -> dict[str, str]:
    """Return its family's colour for the first learner of each family, and unused colours for the others."""
    chosen: dict[str, str] = {}
    for name in learners:
        families = (at for words, at in _FAMILIES.items() if re.search(rf"\b({words})\b", _spaced(name)))
        if (family := next(families, None)) is not None and DISTINCT[family] not in chosen.values():
            chosen[name] = DISTINCT[family]
    spare = chain([colour for colour in DISTINCT if colour not in chosen.values()], cycle(DISTINCT))
    return {name: chosen.get(name) or next(spare) for name in learners}


def _spaced(name: str) -> str:
    return name.lower().replace("_", " ")


@cache
def gradient(name: str, count: int = 17, end: float = 1.0) -> tuple[str, ...]:
    """Return evenly spaced colours from the start of a colour map to the share `end` of it."""
    colours = sns.color_palette(name, as_cmap=True)(np.linspace(0, end, count))
    return tuple(sns.color_palette(colours[:, :3].tolist()).as_hex())


@cache
def shades(colour: str, count: int) -> tuple[str, ...]:
    """Return a colour from light to dark."""
    light, dark = sns.light_palette(colour, 9)[4], sns.dark_palette(colour, 9)[2]
    return tuple(sns.blend_palette([light, colour, dark], count).as_hex())


def pale(colour: str) -> str:
    """Return a tint on which dots of the colour stand out."""
    return str(sns.light_palette(colour, 8).as_hex()[1])


def mappable(scale: ColourScale) -> ScalarMappable:
    """Return what turns values into the scale's colours; grey where unknown."""
    colours = LinearSegmentedColormap.from_list("", scale.colours).with_extremes(bad="#CCCCCC")
    return ScalarMappable((LogNorm if scale.log else Normalize)(*scale.limits), colours)
