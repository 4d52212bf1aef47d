"""Draw a job's training sets."""

import pickle
from collections.abc import Iterator
from pathlib import Path

from gengap.pipeline.jobs import Job
from gengap.pipeline.plan import Plan
from gengap.sources.base import TrainingSets
from gengap.study.cells import settings_of

# Past this, drawing in the fit job is quicker than the disk. The numbers are the same either way.
_MOST_BYTES = 2**25


def generate(plan: Plan, name: str, output: str) -> None:
    """Write the sets of the first batches, in the order in which `fit` takes them."""
    job: Job = plan.kept(name)
    with (plan.folder.state / output).open("wb") as file:
        for frozen, tasks in job.by_study():
            settings = settings_of(frozen.study.data_sweep)
            with frozen.opened() as source:
                for task in tasks:
                    data = [settings[position] for position in task.unit.data]
                    for batch in task.unit.batches(task.blocks):
                        pickle.dump(source.draw(data, task.unit.n_train, batch), file, protocol=5)
                        if file.tell() > _MOST_BYTES:
                            return


def generated(path: Path) -> Iterator[TrainingSets]:
    with path.open("rb") as file:
        while file.peek():
            yield pickle.load(file)
