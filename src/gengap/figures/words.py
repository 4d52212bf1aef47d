"""Names and numbers as people read them."""

import re
from collections.abc import Sequence

import numpy as np

from gengap.summary.metrics import LABELS

LOSS_WORDS = {
    "squared": "Squared error",
    "absolute": "Absolute error",
    "zero_one": "Error rate",
    "brier": "Brier score",
    "log": "Log loss",
}
_PARAMETER_WORDS = {
    "n_neighbors": "neighbours",
    "n_estimators": "members",
    "max_depth": "depth",
    "max_iter": "iterations",
    "max_leaf_nodes": "leaves",
    "min_samples_leaf": "rows in a leaf",
    **{"alpha": "α", "gamma": "γ", "lambda": "λ", "sigma": "σ", "tau": "τ"},
}


def name_in_words(name: str) -> str:
    """Return the words for a metric or a parameter, which may be a pipeline's `step__parameter`."""
    parts = (_PARAMETER_WORDS.get(part, part.replace("_", " ")) for part in name.split("__"))
    return LABELS.get(name, " ".join(parts))


def heading(words: str) -> str:
    """Start words with a capital, unless they start with a symbol such as k or σ."""
    return words[0].upper() + words[1:] if re.match(r"[a-z]{3}", words) else words


def in_sentence(words: str) -> str:
    """Undo `heading`, leaving abbreviations such as AIC alone."""
    return words[0].lower() + words[1:] if re.match(r"[A-Z][a-z]{2}", words) else words


def listing(words: Sequence[str]) -> str:
    """Return `a, b and c`, for the middle of a sentence."""
    words = [in_sentence(word) for word in dict.fromkeys(words)]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def number(value: float, digits: int = 3) -> str:
    """Return a number for people: whole ones in full below a million, others to a few digits."""
    if abs(value) >= 1e6:
        text = np.format_float_scientific(value, digits - 1, trim="-")
    elif float(value).is_integer():
        text = f"{int(value):,}" if abs(value) >= 1e4 else str(int(value))
    else:
        text = f"{float(f'{value:.{digits}g}'):.{max(digits, 6)}g}"
    mantissa, _, exponent = text.partition("e")
    return (f"{mantissa.rstrip('.')}e{int(exponent)}" if exponent else text).replace("-", "−")


def numeric(value: str) -> float:
    """Return a setting's value as a number, or NaN if it is none."""
    try:
        return float(value)
    except ValueError:
        return np.nan


def shown(value: str) -> str:
    """Return a setting's value for people."""
    return number(numeric(value), 5) if np.isfinite(numeric(value)) else value
