"""The verbs that run studies: report, study and diagnose."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from gengap.cli.headline import show_results, unexpected_verdicts
from gengap.cli.options import snakemake_flags, with_options
from gengap.errors import BadInput, RunFailed
from gengap.pipeline.driver import drive
from gengap.pipeline.folder import RunFolder
from gengap.pipeline.planning import has_work
from gengap.pipeline.receipts import Product
from gengap.pipeline.request import Request, read_config
from gengap.study.loading import folder_name

_TABLE_OPTIONS = "group drop task separator decimal encoding sheet header_line date_format"


def report(arguments: Namespace) -> None:
    surprises = _run(Request.of_config(read_config(), arguments.only), arguments)
    if surprises:
        raise RunFailed(f"These claims did not get the expected verdict: {', '.join(surprises)}.")


def study(arguments: Namespace) -> None:
    _run(Request.of_files(arguments.files, read_config()), arguments)


def diagnose(arguments: Namespace) -> None:
    from gengap.advice.starter import study_for

    name = folder_name(arguments.table.name.partition(".")[0])
    folder = RunFolder(arguments.out or Path("results", name))
    options = {key: value for key in _TABLE_OPTIONS.split() if (value := getattr(arguments, key)) is not None}
    text = study_for(arguments.table, arguments.target, folder.path, **options)
    starter, file = Product(folder, "starter"), folder.path / f"{name}.yaml"
    if starter.receipt.files and file.exists() and not starter.is_fresh("starter"):
        raise BadInput(f"{file}: You have edited it. Run it with: gengap study {file} --out {folder.path}")
    starter.publish("starter", {file.name: text.encode()})
    _run(replace(Request.of_files([file], read_config()), out=folder.path), arguments)
    print(f"Study:  {file} (edit it, then: gengap study {file} --out {folder.path})")


def _run(request: Request, arguments: Namespace) -> list[str]:
    """Run the workflow and show the results. Return the claims whose verdict was not the expected one."""
    survey, worked = drive(with_options(request, arguments), snakemake_flags(arguments))
    if has_work(survey):
        return []  # Snakemake was told to stop short, and has had its say
    if not worked:
        print("Nothing to do: the results are up to date.")
    show_results(survey)
    return unexpected_verdicts(survey)
