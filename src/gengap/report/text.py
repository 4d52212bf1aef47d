"""Write text and numbers so that they reach the reader unchanged."""

import math
import re
import string
from numbers import Integral, Real

_ESCAPES = str.maketrans({mark: f"\\{mark}" for mark in string.punctuation})
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Markdown(str):
    """Markup that gengap wrote. Templates escape everything else."""


def escape(value: object) -> Markdown:
    """Return Markdown that shows `value` as one line of plain text."""
    if isinstance(value, Markdown):
        return value
    escaped = " ".join(plain(value).split()).translate(_ESCAPES)
    # Pandoc passes -- and -? on to Typst, where they are shorthands. An empty comment parts them.
    return Markdown(re.sub(r"(?<=-)(?=\\[-?])", "`/**/`{=typst}", escaped))


def plain(value: object) -> str:
    """Return a name or a setting as text, and a measurement as `shown` gives it."""
    if isinstance(value, Real) and not isinstance(value, bool):
        return shown(value)
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f]", " ", str(value))


def shown(number: float | Real, style: str | None = None) -> str:
    """Return a number in a Python format, or else to three significant digits, with typographic signs."""
    if style is None:
        size = abs(float(number))
        if isinstance(number, Integral) or size == 0 or 99.95 <= size < 1e6:
            style = "z,.0f"
        else:
            style = "#.3g" if size < 100 else ".2e"
    text = re.sub(
        r"e([+-]\d+)",
        lambda power: "\u00a0×\u00a010" + str(int(power[1])).translate(_SUPERSCRIPTS),
        format(number, style),
    )
    return text.replace("-", "−").replace("inf", "∞")


def with_error(value: float, se: float, style: str | None = None) -> str:
    """Return "value ± se", rounded where the standard error leaves off; just the value if it is exact."""
    if not (math.isfinite(se) and se > 1e-12 * abs(value)):
        return shown(value, style)
    if style is None:
        # One digit of the standard error, or two when it starts with 1 or 2.
        decimals = max(0, -math.floor(math.log10(se / 3)))
        if decimals > 6 or abs(value) >= 1e6:
            return f"{shown(value)}\u00a0±\u00a0{shown(se, '.0e')}"
        style = f"z,.{decimals}f"
    return f"{shown(value, style)}\u00a0±\u00a0{shown(se, style.replace('+', ''))}"


def anchor(name: str) -> Markdown:
    """Return `name` in the few characters that a cross-reference may hold, keeping names apart."""
    return Markdown(re.sub(r"[^A-Za-z0-9_-]", lambda other: f"_{ord(other[0]):x}_", name))


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def some(names: list[str], limit: int = 5, separator: str = ", ") -> str:
    """Return the first few names, and how many are left out."""
    rest = f" and {len(names) - limit:,} more" if len(names) > limit else ""
    return separator.join(names[:limit]) + rest
