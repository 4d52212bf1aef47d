"""From a study to its units of work, with every mistake found before the first fit."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from sklearn.base import BaseEstimator, is_classifier, is_regressor

from gengap.arrays import Estimator
from gengap.engines.reference import ReferenceLoop
from gengap.fitting import Fitter
from gengap.losses import LOSSES
from gengap.simulate.simulation import Simulation
from gengap.simulate.units import Unit
from gengap.sources.base import BLOCK_SIZE, Source
from gengap.sources.choice import open_source
from gengap.study.cells import settings_of
from gengap.study.data import FormulaData, SampleData, TableData, TaskName
from gengap.study.estimators import EstimatorBuilder, check_parameters
from gengap.study.fields import Mistake
from gengap.study.probes import Curves
from gengap.study.schema import Study

_VALUES_PER_BATCH = 2**20
_MOST_BLOCKS_PER_BATCH = 256
_BLOCKS_PER_LOOP = 4  # the reference loop gains nothing from more, and progress shows between batches
_MOST_ROWS_WITH_CURVES = 64  # unless the study asks for them


def design(study: Study) -> tuple[Simulation, list[Unit]]:
    """Return the simulation, whose study has its task and loss settled, and its units."""
    estimators = {name: _checked_estimators(study, name) for name in study.learners}
    source = open_source(_with_task(study, [first for first, *_ in estimators.values()]))
    source.study = source.study.model_copy(update={"loss": _loss(source), "seed": study.seed or 0})
    for name, (first, *_) in estimators.items():
        _check_fit_for_task(first, source, f"learners.{name}.estimator")
    simulation = Simulation(source)
    source.check(simulation.data_settings)
    if study.probes.curves and (len(source.inputs) > 2 or isinstance(study.data, TableData)):
        raise Mistake(
            "probes.curves", "Curves are drawn for simulated data with one or two inputs. Remove it."
        )
    return simulation, [unit for name in study.learners for unit in _units(simulation, name)]


def _checked_estimators(study: Study, name: str) -> list[Estimator]:
    builder = EstimatorBuilder(study, name)
    estimators = [builder.build(position) for position in range(len(builder.settings))]
    for estimator in estimators:
        check_parameters(estimator, f"learners.{name}")
    return estimators


def _task_of(estimator: Estimator) -> TaskName | None:
    if isinstance(estimator, BaseEstimator):
        return (
            "classification"
            if is_classifier(estimator)
            else "regression"
            if is_regressor(estimator)
            else None
        )
    return None


def _with_task(study: Study, estimators: list[Estimator]) -> Study:
    """Whole numbers may be amounts or classes. The loss says which, or else the learners do."""
    if isinstance(study.data, FormulaData):
        return study
    section = study.data.sample if isinstance(study.data, SampleData) else study.data
    tasks = {_task_of(estimator) for estimator in estimators} - {None}
    if study.loss is not None:
        tasks = {"classification" if LOSSES[study.loss].for_classes else "regression"}
    if section.task is not None or len(tasks) != 1:
        return study
    section = section.model_copy(update={"task": tasks.pop()})
    data = (
        study.data.model_copy(update={"sample": section}) if isinstance(study.data, SampleData) else section
    )
    return study.model_copy(update={"data": data})


def _loss(source: Source) -> str:
    has_classes = source.labels is not None
    name = source.study.loss or ("zero_one" if has_classes else "squared")
    if LOSSES[name].for_classes != has_classes:
        fitting = " or ".join(name for name, loss in LOSSES.items() if loss.for_classes == has_classes)
        raise Mistake("loss", f"{name}: These outputs are {_outputs(source)}. Use {fitting}.")
    return name


def _outputs(source: Source) -> Literal["amounts", "classes"]:
    return "amounts" if source.labels is None else "classes"


def _check_fit_for_task(estimator: Estimator, source: Source, key: str) -> None:
    wanted, other = ("regressor", "classification") if source.labels is None else ("classifier", "regression")
    name = type(estimator).__name__
    if _task_of(estimator) == other:
        choice = "" if isinstance(source.study.data, FormulaData) else f", or give the data `task: {other}`"
        raise Mistake(
            key, f"{name} is for {other}, but these outputs are {_outputs(source)}. Use a {wanted}{choice}."
        )
    if LOSSES[str(source.study.loss)].takes_probabilities and not hasattr(estimator, "predict_proba"):
        raise Mistake(key, f"{name} has no predict_proba, which this loss needs. Use loss: zero_one.")


def _units(simulation: Simulation, learner: str) -> Iterator[Unit]:
    source, probes = simulation.source, simulation.probes
    settings = range(len(settings_of(simulation.study.learners[learner].sweep)))
    fitter = simulation.fitter(learner, settings, [0])
    same_inputs = defaultdict(list)
    for position, setting in enumerate(simulation.data_settings):
        same_inputs[source.inputs_key(setting)].append(position)
    for n in source.sizes():
        for probe in probes:
            probe.check(fitter, n)
        groups = fitter.groups(n)
        engines = {position: engine for engine, positions in groups for position in positions}
        together = any(probe.needs_whole_sweep for probe in probes)
        points = fitter.points(n, range(1)).X.shape[1]
        for positions in [list(settings)] if together else [positions for _, positions in groups]:
            used = [engines[position] for position in positions]
            shares_outputs = not probes and all(engine.linear for engine in used)
            alone = [[position] for position in range(len(simulation.data_settings))]
            for data in same_inputs.values() if shares_outputs else alone:
                rows = len(positions) * len(data)
                most = (
                    _BLOCKS_PER_LOOP
                    if any(issubclass(engine, ReferenceLoop) for engine in used)
                    else _MOST_BLOCKS_PER_BATCH
                )
                batch_blocks = min(_blocks_per_batch(fitter, rows, n, points), most)
                names = tuple(engine.name for engine in used)
                yield Unit(
                    learner,
                    n,
                    tuple(positions),
                    tuple(data),
                    names,
                    batch_blocks,
                    _curve_blocks(source, rows),
                )


def _blocks_per_batch(fitter: Fitter, rows: int, n: int, points: int) -> int:
    per_prediction = fitter.classes if fitter.loss.takes_probabilities else 1
    values = BLOCK_SIZE * (rows * (n + points) * per_prediction + n * len(fitter.source.inputs))
    return 1 << (max(_VALUES_PER_BATCH // values, 1).bit_length() - 1)


def _curve_blocks(source: Source, rows: int) -> int:
    asked = source.study.probes.curves
    if asked is None and not (source.draws_curves and rows <= _MOST_ROWS_WITH_CURVES):
        return 0
    return source.blocks_for((asked or Curves()).replicates) if len(source.inputs) == 1 else 1
