"""Where the Snakefile, config.yaml, workflow/, scripts/ and report/ are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent

# A wheel carries them inside the package; a clone has them at its top.
ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]
