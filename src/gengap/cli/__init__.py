"""The `gengap` command."""

import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

from gengap.cli.arguments import parse
from gengap.errors import BadInput, RunFailed


def main(argv: Sequence[str] | None = None) -> int:
    """Return the exit status: 0 done, 2 bad input, 1 anything else."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal has ± and σ
    try:
        arguments = parse(sys.argv[1:] if argv is None else list(argv))
        # Imported only now, so that --help and mistakes in the arguments are instant.
        import_module("gengap.pipeline.adapter").use_one_thread()
        return int(getattr(import_module(f"gengap.cli.{arguments.module}"), arguments.verb)(arguments) or 0)
    except (BadInput, RunFailed) as error:
        print(error, file=sys.stderr)
        return 2 if isinstance(error, BadInput) else 1
    except OSError as error:
        print(f"{error.filename or 'gengap'}: {error.strerror or error}.", file=sys.stderr)
        return 2 if isinstance(error, NotADirectoryError | FileExistsError | IsADirectoryError) else 1
    except KeyboardInterrupt:
        print("Interrupted. Finished jobs are kept: the same command goes on from there.", file=sys.stderr)
        return 1
