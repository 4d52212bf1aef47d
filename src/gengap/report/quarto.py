"""Find Quarto and KaTeX, installing pinned builds into the user's cache when they are missing."""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs
from filelock import FileLock

from gengap.errors import BadInput, RunFailed, describe

CHANNEL = "conda-forge"
VERSIONS = {"quarto": "1.9.38", "katex": "0.16.9"}
INDEX_TIMEOUT_SECONDS = 20

Say = Callable[[str], None]


def to_stderr(message: str) -> None:
    print(message, file=sys.stderr)


@dataclass(frozen=True)
class Quarto:
    """A Quarto program and the variables that it needs."""

    program: Path
    variables: Mapping[str, str] = field(default_factory=dict)

    def run(self, *arguments: str, folder: Path) -> str:
        """Run Quarto in `folder` and return what it printed."""
        finished = subprocess.run(
            [self.program, *arguments],
            cwd=folder,
            # A fixed date makes the same document give the same bytes.
            env={**os.environ, **self.variables, "SOURCE_DATE_EPOCH": "0", "NO_COLOR": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        if finished.returncode:
            # Its settings come before the error, and its own stack after.
            reason = (
                finished.stdout[max(0, finished.stdout.find("ERROR")) :].partition("Stack trace:")[0].strip()
            )
            raise RunFailed(f"Quarto could not render the report:\n{reason[:2000]}")
        return finished.stdout


def find_quarto(setting: str | None = None, say: Say = to_stderr) -> Quarto:
    """Return the Quarto that `setting`, GENGAP_QUARTO or PATH gives, or else the pinned build."""
    chosen = setting or os.environ.get("GENGAP_QUARTO")
    if program := shutil.which(Path(chosen or "quarto").expanduser()):
        return Quarto(Path(program).absolute())
    if chosen:
        key = "config.yaml: quarto" if setting else "GENGAP_QUARTO"
        raise BadInput(f"{key}: {chosen!r} is not a program. Give the path of quarto, or remove the setting.")
    try:
        prefix = _installed("quarto", say, with_dependencies=True)
    except RunFailed as error:
        raise RunFailed(
            f"The report needs Quarto. {error} Connect to the network once and run the same command again, "
            "or install Quarto (https://quarto.org) and put it on PATH or name it in GENGAP_QUARTO. "
            "--no-report runs without it."
        ) from error
    return Quarto(prefix / "bin/quarto", _activation(prefix))


def find_katex(say: Say = to_stderr) -> Path | None:
    """Return the folder of KaTeX's script, style and fonts, or None if it cannot be had."""
    try:
        # Its one dependency, Node.js, serves only its command line.
        return _installed("katex", say, with_dependencies=False) / "lib/node_modules/katex/dist"
    except RunFailed as error:
        say(f"{error} The browser will typeset the maths from MathML.")
        return None


def _activation(prefix: Path) -> dict[str, str]:
    """Return what conda's activation scripts would set; those break on a path with a space."""
    places = {
        "QUARTO_DART_SASS": "bin/sass",
        "QUARTO_DENO": "bin/deno",
        "QUARTO_DENO_DOM": f"lib/deno_dom.{'dylib' if sys.platform == 'darwin' else 'so'}",
        "QUARTO_ESBUILD": "bin/esbuild",
        "QUARTO_PANDOC": "bin/pandoc",
        "QUARTO_SHARE_PATH": "share/quarto",
        "QUARTO_TYPST": "bin/typst",
    }
    return {name: str(prefix / place) for name, place in places.items()}


def _installed(package: str, say: Say, *, with_dependencies: bool) -> Path:
    """Return the folder in the cache that holds `package`, installing it first if need be."""
    name = f"{package}-{VERSIONS[package]}"
    prefix = platformdirs.user_cache_path("gengap") / name
    # Written last, so that an interrupted installation is made again rather than used.
    complete = prefix / ".complete"
    if complete.exists():
        return prefix
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(prefix.with_name(f"{name}.lock")):
            if not complete.exists():
                say(f"Installing {package} {VERSIONS[package]} from {CHANNEL} into {prefix}, once.")
                shutil.rmtree(prefix, ignore_errors=True)
                prefix.mkdir()
                asyncio.run(_install(package, prefix, with_dependencies))
                complete.touch()
    except Exception as error:  # rattler's exceptions share no base class
        raise RunFailed(f"Could not install {package} from {CHANNEL} ({describe(error)}).") from error
    return prefix


async def _install(package: str, prefix: Path, with_dependencies: bool) -> None:
    import rattler

    with tempfile.TemporaryDirectory(dir=prefix, prefix="downloads-") as downloads:
        records = await rattler.solve(
            [CHANNEL],
            [f"{package}=={VERSIONS[package]}"],
            gateway=rattler.Gateway(Path(downloads), client=rattler.Client(timeout=INDEX_TIMEOUT_SECONDS)),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        wanted = [record for record in records if with_dependencies or record.name.normalized == package]
        await rattler.install(wanted, prefix, cache_dir=Path(downloads), show_progress=False)
