"""The verb that repeats one fit, for debugging."""

import pdb
import traceback
from argparse import Namespace
from dataclasses import replace

from gengap.errors import BadInput
from gengap.pipeline.request import Request, read_config
from gengap.pipeline.survey import Survey
from gengap.simulate.replay import Replay
from gengap.study.loading import blamed_on
from gengap.tables.spreadsheet import to_csv


def replay(arguments: Namespace) -> int:
    request = replace(Request.of_files([arguments.file], read_config()), seed=arguments.seed)
    (study,) = Survey(request).studies.values()
    with blamed_on(study):
        fit = Replay(study, arguments.cell, arguments.replicate)
    if arguments.save:
        if arguments.save.exists():
            raise BadInput(f"--save: {arguments.save}: It exists already. Give another name.")
        arguments.save.write_bytes(to_csv(fit.training_set()))
    print(f"Fitting {fit.cell.id} to replicate {arguments.replicate}.", flush=True)
    try:
        e_train, e_new = fit.errors()
    except Exception as error:
        traceback.print_exc()
        if arguments.pdb:
            pdb.post_mortem(error.__traceback__)
        return 1
    print(f"The fit worked: training error {e_train:.6g}, new error {e_new:.6g}.")
    return 0
