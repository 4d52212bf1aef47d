import pytest

import gengap
from gengap.simulate.design import design
from gengap.study.loading import load_study

_STUDY = {
    "data": {"f": "1 + 2 * x", "x": "uniform(-1, 1)", "noise": "normal(0, 0.5)"},
    "n_train": 20,
    "replicates": 2000,
    "learners": {"poly": {"estimator": "gengap.Polynomial", "sweep": {"degree": [1, 3]}}},
}


@pytest.fixture
def summary():
    """Run a noisy line with these probes, and any other keys replaced."""
    return lambda probes, **keys: gengap.run(_STUDY | {"probes": probes} | keys).summary


@pytest.fixture
def measured():
    """Return the fits to some blocks of that study, and the probes' metrics of each fit."""

    def measure(probes, blocks=range(1), **keys):
        simulation, units = design(load_study(_STUDY | {"probes": probes} | keys))
        learner, n = units[0].learner, units[0].n_train
        settings = sorted(setting for unit in units if unit.learner == learner for setting in unit.settings)
        fitter = simulation.fitter(learner, settings, [0])
        fits = fitter.fit(fitter.source.draw(fitter.data, n, blocks), fitter.points(n, blocks), blocks)
        found = {name: values for probe in simulation.probes for name, values in probe.measure(fits).items()}
        assert found.keys() == {name for probe in simulation.probes for name in probe.metrics}
        return fits, {
            name: (values + 0 * fits.failed).reshape(len(settings), -1) for name, values in found.items()
        }

    return measure


@pytest.fixture
def agrees():
    """Whether a column is within four standard errors of its expected value, and precise enough to tell."""

    def check(table, name, expected, within):
        value, se = table[name].to_numpy(), table[f"{name}_se"].to_numpy()
        return bool(((abs(value - expected) <= 4 * se) & (4 * se <= within)).all())

    return check
