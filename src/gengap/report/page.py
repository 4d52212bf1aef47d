"""Put the parts, styles and scripts into the page that Quarto made, so that it needs no other file."""

import gzip
import json
import re
import string
from base64 import b64encode
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from markupsafe import Markup

# Inside a single-quoted attribute little needs encoding, and base64 would add a third.
_SAFE_IN_URL = " " + "".join(set(string.punctuation) - set("%#&'"))


def complete_page(folder: Path, katex: Path | None) -> str:
    """Return folder/report.html with each marker replaced by the macro of its kind in parts.html."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folder),
        undefined=jinja2.StrictUndefined,
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    macros: Any = environment.get_template("parts.html").module
    parts = json.loads(_read(folder / "parts.json"))
    for part in parts:
        if part["kind"] == "figure":
            part.update(_payloads(folder, part["path"]))

    styles, scripts = [_read(folder / "page.css")], [_read(folder / "page.js")]
    if katex:
        styles.insert(0, _katex_style(katex))
        scripts.insert(0, _read(katex / "katex.min.js"))
    explorers = ""
    if frames := {part["path"]: part["explorer"] for part in parts if part.get("explorer")}:
        from plotly.offline import get_plotlyjs

        code = [get_plotlyjs(), _read(folder / "explorer.js"), f"startExplorers({json.dumps(frames)})"]
        explorers = _packed(";\n".join(code).encode())

    title = next(part for part in parts if part["kind"] == "title")
    pieces = {
        "head": macros.head(title, styles),
        "banner": macros.banner(title),
        "tail": macros.tail(scripts, explorers),
    }
    for index, part in enumerate(parts):
        pieces[str(index)] = "" if part is title else getattr(macros, part["kind"])(part)
    return re.sub(r"<!--part (\w+)-->", lambda marker: str(pieces[marker[1]]), _read(folder / "report.html"))


def _payloads(folder: Path, path: str) -> dict[str, str]:
    explorer = json.loads(_read(folder / f"{path}.json"))["explorer"]
    drawing = (folder / f"{path}.svg").read_bytes()
    return {
        "svg": Markup(quote(drawing, safe=_SAFE_IN_URL)),
        "csv": _packed((folder / f"{path}.csv").read_bytes()),
        "explorer": json.dumps(explorer, separators=(",", ":")) if explorer else "",
    }


def _packed(content: bytes) -> str:
    """Return `content` compressed, for page.js to unpack."""
    return b64encode(gzip.compress(content, compresslevel=6, mtime=0)).decode()


def _katex_style(katex: Path) -> str:
    """Return KaTeX's style sheet with its fonts inside, in the one format that all browsers read."""

    def embedded(source: re.Match[str]) -> str:
        return f"src:url(data:font/woff2;base64,{b64encode((katex / source[1]).read_bytes()).decode()})"

    return re.sub(r"src:url\((fonts/[^)]+\.woff2)\)[^;}]*", embedded, _read(katex / "katex.min.css"))


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
