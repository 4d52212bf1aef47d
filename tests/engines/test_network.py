import numpy as np
import pytest
from engines.contract import (
    INPUT_KINDS,
    assert_blocks_are_independent,
    assert_declined,
    assert_matches_reference,
    draw_batch,
    subclassed,
    task_for,
)

from gengap import Network
from gengap.engines import network
from gengap.engines.base import Task
from gengap.engines.choice import share_fits


def draw_case(seed):
    rng = np.random.default_rng(seed)
    groups = int(rng.integers(1, 4))
    params = {
        "units": int(rng.integers(1, 20)),
        "activation": str(rng.choice(["tanh", "relu"])),
        "init_scale": rng.choice([1.0, 10]),
        "weight_decay": rng.choice([0, 0.01]),
        "dropout": rng.choice([0, 0.3]),
        "validation_share": rng.choice([0, 0.3]),
        "groups": groups,
        "sharing": str(rng.choice(["free", "tied", "shared"])),
        "random_state": [None, 7][seed % 2],
    }
    n, inputs = int(rng.integers(2, 30)), groups * int(rng.integers(1, 5))
    batch = draw_batch(rng, n=n, inputs=inputs, kind=rng.choice(INPUT_KINDS))
    return [Network(epochs=epochs, **params) for epochs in (40, 0, 3, 3)], batch


@pytest.mark.parametrize("seed", range(24))
def test_batched_training_equals_the_estimator_bit_for_bit(seed, monkeypatch):
    monkeypatch.setattr(network, "_ACTIVATIONS", 1000)
    assert_matches_reference(*draw_case(seed), "network", extras=("coefficients", "members"), tolerance=0)


@pytest.mark.parametrize("seed", range(24, 36))
def test_blocks_do_not_depend_on_their_batch(seed):
    assert_blocks_are_independent(*draw_case(seed), "network")


def test_a_set_that_overflows_fails_alone():
    batch = draw_batch(np.random.default_rng(0), n=10)
    batch.y[1] = 1e300
    estimators = [Network(epochs=5)]
    assert_matches_reference(estimators, batch, "network", tolerance=0)
    assert list(network.NetworkEngine(estimators, task_for(batch)).predict(batch).failures) == [(0, 1)]


def test_only_epochs_share_a_training_run():
    sweep = [Network(units, epochs=epochs) for units in (4, 8) for epochs in (10, 20)]
    assert [positions for _, positions in share_fits(sweep, Task(10, 1))] == [[0, 1], [2, 3]]


@pytest.mark.parametrize("estimator", [subclassed(Network()), Network(units=0), Network(groups=2)])
def test_subclasses_and_faulty_parameters_take_the_reference_loop(estimator):
    assert_declined(estimator, Task(10, 3))
