"""The verbs and options of the command."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from gengap.errors import BadInput, suggest


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if choice := re.match(r"(.*): invalid choice: '?(.*?)'? \(choose from (.*)\)", message):
            known = re.findall(r"[\w.-]+", choice[3])
            raise BadInput(f"{self.prog}: {choice[1]}: {choice[2]} is unknown. {suggest(choice[2], known)}")
        raise BadInput(f"{self.prog}: {message}. See {self.prog} --help.")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print("gengap", version("gengap"))
        parser.exit()


def parse(argv: list[str]) -> argparse.Namespace:
    end = argv.index("--") if "--" in argv else len(argv)
    parser = _parser()
    if not argv:
        parser.parse_args(["--help"])
    arguments, unknown = parser.parse_known_args(argv[:end])
    verb = arguments.parser
    if unknown:
        options = re.findall(r"--[a-z-]+", verb.format_usage())
        hint = suggest(unknown[0].partition("=")[0], options) if unknown[0].startswith("-") else "Remove it."
        raise BadInput(f"{verb.prog}: {unknown[0]} is not one of its arguments. {hint}")
    arguments.flags = argv[end + 1 :]
    if arguments.flags and "profile" not in arguments:
        raise BadInput(f"{verb.prog}: It runs no workflow, so it takes nothing after --.")
    return arguments


def _parser() -> _Parser:
    parser = _Parser(
        prog="gengap",
        description="Measure how far a model's training error is from its error on new data, and why.",
        epilog="Exit status: 0 done, 2 bad input, 1 anything else.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    verbs = parser.add_subparsers(dest="verb", required=True, metavar="VERB")

    def add(name: str, module: str, summary: str) -> argparse.ArgumentParser:
        verb = verbs.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.", allow_abbrev=False
        )
        verb.set_defaults(module=module, parser=verb)
        return verb

    verb = add("report", "running", "reproduce the lectures' experiments and check their claims")
    verb.add_argument(
        "--only", nargs="+", action="extend", default=[], metavar="NAME", help="only these studies"
    )
    _add_workflow_options(verb, "results/lectures")

    verb = add("study", "running", "run your own studies and write their report")
    verb.add_argument("files", nargs="+", type=Path, metavar="FILE")
    _add_workflow_options(verb, "results/<name>")

    verb = add("diagnose", "running", "ask of a table: more data, a simpler model or a richer one?")
    _add_table_options(verb)
    _add_workflow_options(verb, "results/<table's name>")

    verb = add("init", "starting", "write a commented study to start from")
    verb.add_argument("file", nargs="?", type=Path, default=Path("study.yaml"), metavar="FILE")
    verb.add_argument("--from", dest="lecture", metavar="NAME", help="copy this lecture study instead")

    add("schema", "starting", "print the JSON Schema of study files, for editors")

    verb = add("check", "checking", "validate studies, try each learner, and predict the work")
    verb.add_argument("files", nargs="+", type=Path, metavar="FILE")
    _add_size_options(verb)

    verb = add("replay", "replaying", "repeat one fit alone, letting its error through")
    verb.add_argument("file", type=Path, metavar="FILE")
    verb.add_argument("--cell", metavar="CELL", help="from summary.csv; needed if the study has several")
    verb.add_argument(
        "--replicate", type=_at_least(0), required=True, metavar="N", help="from the cell's note"
    )
    verb.add_argument("--seed", type=_at_least(0), metavar="N", help="if the run was given one")
    verb.add_argument("--save", type=Path, metavar="FILE.csv", help="also write the training set")
    verb.add_argument("--pdb", action="store_true", help="open the debugger where the fit fails")

    verb = add("archive", "archiving", "pack a finished run")
    verb.add_argument("folder", type=Path, metavar="DIR")
    verb.add_argument("--to", type=Path, required=True, metavar="FILE.zip")
    verb.add_argument("--without-data", action="store_true", help="keep only the checksum of your tables")

    verb = add("verify", "archiving", "check an archive's integrity, running nothing from it")
    verb.add_argument("archive", type=Path, metavar="FILE.zip")

    verb = add("reproduce", "archiving", "recompute from an archive, and compare")
    verb.add_argument("archive", type=Path, metavar="FILE.zip")
    verb.add_argument("--trust", action="store_true", help="run the archive's own code, and other packages'")
    verb.add_argument(
        "--data", nargs="+", type=Path, default=[], metavar="TABLE", help="the tables that it left out"
    )
    verb.add_argument(
        "--render-only", action="store_true", help="render the archived tables again, without fitting"
    )
    _add_workflow_options(verb, "results/<archive's name>-reproduced", scalable=False)
    return parser


def _add_table_options(verb: argparse.ArgumentParser) -> None:
    verb.add_argument("table", type=Path, metavar="TABLE", help="a CSV, Parquet or xlsx file")
    verb.add_argument("--target", required=True, metavar="COLUMN", help="the column to predict")
    verb.add_argument("--group", metavar="COLUMN", help="rows with the same value here stay together")
    verb.add_argument("--drop", nargs="+", action="extend", metavar="COLUMN", help="columns to leave out")
    verb.add_argument("--task", choices=["regression", "classification"], help="if the target leaves it open")
    saved = verb.add_argument_group("how the table was saved, if that cannot be told from it")
    for name in "separator", "encoding", "sheet", "date-format":
        saved.add_argument(f"--{name}", metavar="TEXT")
    saved.add_argument("--decimal", choices=[".", ","], metavar="MARK")
    saved.add_argument("--header-line", type=_at_least(1), metavar="N")


def _add_workflow_options(verb: argparse.ArgumentParser, out: str, *, scalable: bool = True) -> None:
    verb.add_argument("--out", type=Path, metavar="DIR", help=f"the folder of the results (default: {out})")
    verb.add_argument("--no-report", action="store_true", help="stop after the tables")
    verb.add_argument("--seed", type=_at_least(0), metavar="N", help="over the studies' own seeds")
    if scalable:
        verb.add_argument("--quick", action="store_true", help="a tenth of the replicates")
    _add_size_options(verb)
    verb.epilog = "Snakemake's own flags go after --, as in: -- --dry-run"


def _add_size_options(verb: argparse.ArgumentParser) -> None:
    verb.add_argument(
        "--cores", "-c", type=_at_least(1), metavar="N", help="default: all that this process may use"
    )
    verb.add_argument("--shards", type=_at_least(1), metavar="N", help="the most fit jobs for one study")
    verb.add_argument(
        "--profile", metavar="NAME_OR_PATH", help="a Snakemake profile, such as the bundled slurm"
    )


def _at_least(least: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not (text.isdecimal() and len(text) < 19 and int(text) >= least):
            raise argparse.ArgumentTypeError(f"{text} is not a whole number from {least} up")
        return int(text)

    return whole_number
