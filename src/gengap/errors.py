"""The two ways in which gengap stops, and the wording that they share."""

from collections.abc import Iterable
from difflib import get_close_matches


class BadInput(ValueError):
    """A mistake that the user can put right: one line with file, key, value and remedy. Exit status 2."""


class RunFailed(RuntimeError):
    """The input was sound but the work could not be finished. Exit status 1."""


def suggest(unknown: object, known: Iterable[object]) -> str:
    """Return a sentence that offers the nearest known name, or lists them when none is near."""
    names = {str(name).casefold(): str(name) for name in known}
    if nearest := get_close_matches(str(unknown).casefold(), names, n=1, cutoff=0.5):
        return f"Did you mean {names[nearest[0]]}?"
    if not names:
        return "There are none to choose from."
    listed = list(names.values())
    return f"Choose from {', '.join(listed[:20])}{', …' if len(listed) > 20 else '.'}"


def describe(error: BaseException) -> str:
    """Return an exception as one short line."""
    return f"{type(error).__name__}: {' '.join(str(error).split())[:300]}"
