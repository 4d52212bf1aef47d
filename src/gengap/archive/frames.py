"""Any file of results as a table of text, so that one comparison serves them all."""

import json
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import pandas as pd

from gengap.arrays import Floats

_KEYS = ("id", "key", "cell")


def frame_of(name: str, content: bytes) -> pd.DataFrame:
    """Rows are labelled by their cell, and by their position in it where it has several."""
    if name.endswith(".json"):
        frame = pd.DataFrame(_leaves(json.loads(content), ""), columns=["key", "value"])
    elif name.endswith(".parquet"):
        frame = pd.read_parquet(BytesIO(content)).astype(object).fillna("").map(str)
    else:
        frame = pd.read_csv(BytesIO(content), dtype=object, keep_default_na=False).fillna("")
    key = next((key for key in _KEYS if key in frame), None)
    labels = frame[key].astype(str) if key else pd.Series("row", index=frame.index)
    if not key or labels.duplicated().any():
        labels = labels + " #" + labels.groupby(labels).cumcount().astype(str)
    return frame.set_axis(pd.Index(labels), axis="index")


def numbers(texts: "pd.Series[Any]") -> Floats:
    """What is no number becomes NaN."""
    return pd.to_numeric(texts, errors="coerce").to_numpy(dtype=float)


def _leaves(value: Any, key: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict | list):
        for part, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(item, f"{key}.{part}".removeprefix("."))
    else:
        yield key, str(value)
