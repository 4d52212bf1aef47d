"""Measuring and placing text, so that a figure can be laid out without being drawn first."""

import textwrap
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextToPath

from gengap.arrays import Floats

# matplotlib carries this font, and the usual stand-ins for it in a browser are narrower.
FONT = "DejaVu Sans"
SIZE = 8.0
SMALL = 7.0
LINE = 1.25 * SIZE


@cache
def _advance(character: str) -> float:
    font, measure = FontProperties(family=FONT, size=100), TextToPath().get_text_width_height_descent
    if ord(character) >= 0x2E80:
        # East Asian characters are one em wide, and come from the viewer's fonts.
        return 1.0
    return float(measure(f"|{character}|", font, False)[0] - measure("||", font, False)[0]) / 100


def width(text: str, size: float = SIZE) -> float:
    """Return the width of a text's longest line, in points."""
    return size * max(sum(map(_advance, line)) for line in text.split("\n"))


def height(text: str) -> float:
    """Return the height of a text, in points."""
    return LINE * len(text.splitlines())


def fitted(text: str, room: float, lines: int = 3, size: float = SIZE) -> str:
    """Return a text wrapped to `room` points, and shortened in the middle if it needs more lines."""
    text = "".join(character if character.isprintable() else " " for character in text)
    text = text if len(text) <= 400 else f"{text[:200]}…{text[-200:]}"
    if width(text, size) <= room:
        return text
    for letters in range(min(len(text), int(room / 2)), 2, -1):
        parts = textwrap.wrap(text, letters)
        if len(parts) > lines:
            # Labels that begin alike differ at the end, so that is kept.
            rest, half = " ".join(parts[lines - 1 :]), (letters - 1) // 2
            parts = [*parts[: lines - 1], f"{rest[:half]}…{rest[-half:]}"]
        if width(wrapped := "\n".join(parts), size) <= room:
            return wrapped
    return text[:1]


def label_centres(points: Floats, texts: Sequence[str], room: Floats) -> Iterator[Floats | None]:
    """Yield for each point a place beside it that is clear of points and earlier labels, or None.

    `points` has shape (labels, 2) and `room` is the panel's width and height, all in points.
    """
    taken = [np.append(point, [2.5, 2.5]) for point in points]
    for point, text in zip(points, texts, strict=True):
        half = np.array([width(text, SMALL) / 2 + 0.5, SMALL / 2])
        boxes = np.array(taken)
        sides = ((1, 0.6), (-1, -0.6), (1, -0.6), (-1, 0.6), (0, 1), (0, -1), (1, 0), (-1, 0))
        for gap, side in product((3.2, 6.5), sides):
            centre = point + (half + gap) * side
            clear = not (np.abs(boxes[:, :2] - centre) < boxes[:, 2:] + half).all(axis=1).any()
            if clear and (centre >= half).all() and (centre <= room - half).all():
                taken.append(np.append(centre, half))
                yield centre
                break
        else:
            yield None
