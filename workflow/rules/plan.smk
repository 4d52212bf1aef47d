# Find what is out of date, and cut the missing fits into jobs.
#
# Rules work in <out>/.gengap/. Those after `fit` serve all studies at once and declare only a stamp:
# gengap.pipeline.receipts explains why.

import shlex
import sys

from gengap.pipeline.snakefile import finish, open_plan

PLAN = open_plan(
    config,
    main=workflow.is_main_process,
    cores=workflow.resource_settings.cores,
    remote=workflow.non_local_exec,
)
LOGS = f"../logs/{PLAN.name}"


def script(name):
    return shlex.join([sys.executable, "-P", str(ROOT / "scripts" / f"{name}.py")])


workdir: PLAN.folder.state


wildcard_constraints:
    job=r"[0-9a-f-]+",


onsuccess:
    finish(PLAN, config)
