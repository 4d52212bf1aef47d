"""The fits that a run still needs: its studies' units, less what the shards already hold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from threadpoolctl import threadpool_limits

from gengap.claims.references import checked_design
from gengap.pipeline.designs import Design, FrozenStudy
from gengap.pipeline.fingerprints import StudyDigests
from gengap.pipeline.jobs import Task
from gengap.pipeline.parallel import in_parallel
from gengap.pipeline.shards import StoredPiece, stored_pieces
from gengap.pipeline.survey import Survey
from gengap.pipeline.trials import Cost, try_units
from gengap.study.loading import blamed_on
from gengap.study.schema import Study
from gengap.summary.precision import first_round
from gengap.summary.records import cover

_BYTES_PER_VALUE = 8
_VALUES_PER_BLOCK = 4


@dataclass(frozen=True)
class Need:
    design: Design
    tasks: list[Task]
    costs: dict[str, Cost]  # by unit fingerprint
    fits: int
    disk_bytes: int


def find_needs(
    survey: Survey, names: Sequence[str], costs: Mapping[str, Cost], *, afresh: bool = False
) -> dict[str, Need]:
    """Check these studies and find their missing fits. Learners run in other processes, as they may crash."""
    stored = {} if afresh else stored_pieces(survey.folder.shards)

    def need_of(name: str) -> Need:
        study, digests = survey.studies[name], survey.digests[name]
        reached = survey.folder.state / "rounds" / digests.tables
        replicates = int(reached.read_text()) if reached.exists() and not afresh else first_round(study)
        with blamed_on(study), threadpool_limits(1):
            return _need(study, digests, replicates, stored, costs)

    return dict(zip(names, in_parallel(need_of, names, survey.request.cores, isolated=True), strict=True))


def _need(
    study: Study,
    digests: StudyDigests,
    replicates: int | None,
    stored: Mapping[str, list[StoredPiece]],
    known: Mapping[str, Cost],
) -> Need:
    simulation, units = checked_design(study)
    source, fingerprints = simulation.source, digests.of_units(simulation.study, units)
    design = Design(
        FrozenStudy(source.study, digests.files),
        units,
        fingerprints,
        replicates,
        source.blocks_for(replicates),
    )
    distinct = dict(zip(fingerprints, units, strict=True))
    missing = {key: runs for key in distinct if (runs := cover(stored.get(key, []), design.blocks)[1])}
    untried = [key for key in missing if key not in known]
    tried = dict(
        zip(untried, try_units(simulation, [distinct[key] for key in untried], design.blocks), strict=True)
    )
    costs = {key: tried.get(key) or known[key] for key in missing}
    tasks = [
        Task(design.frozen, distinct[key], key, blocks, costs[key].seconds, costs[key].megabytes)
        for key, runs in missing.items()
        for blocks in runs
    ]
    row_blocks = [(task.unit.rows * len(task.blocks), task.unit.n_train) for task in tasks]
    fits = sum(count * source.block_size(n) for count, n in row_blocks)
    per_fit = 1 + sum(len(probe.metrics) for probe in simulation.probes)
    values = fits * per_fit + _VALUES_PER_BLOCK * sum(count for count, _ in row_blocks)
    return Need(design, tasks, costs, fits, values * _BYTES_PER_VALUE)
