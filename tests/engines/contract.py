"""What every fast engine must do, as checks that each engine's tests call with their own cases."""

from dataclasses import replace
from unittest.mock import patch

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from gengap.engines.base import Batch, Task
from gengap.engines.choice import share_fits
from gengap.engines.reference import ReferenceLoop
from gengap.engines.seeding import Template

INPUT_KINDS = ("continuous", "repeated", "constant", "collinear")


def draw_batch(rng, *, n, inputs=1, classes=0, kind="continuous", blocks=3, block_size=2, points=7):
    """Draw training sets whose inputs are of one of `INPUT_KINDS`. A set may lack a class."""
    sets = blocks * block_size
    X = rng.uniform(-1, 1, (sets, n, inputs))
    if kind == "repeated":
        X = np.round(2 * X) / 2
    elif kind == "constant":
        X[..., 0] = 0.5
    elif kind == "collinear":
        X[..., -1] = -2 * X[..., 0]
    y = np.sin(3 * X.sum(axis=-1)) + rng.normal(0, 0.3, (sets, n))
    if classes:
        y = np.digitize(y, np.linspace(-1, 1, classes + 1)[1:-1])
    labels = np.array([f"class {code:02}" for code in range(classes)]) if classes else None
    return Batch(X, y, rng.uniform(-1, 1, (blocks, points, inputs)), rng.integers(2**32, size=sets), labels)


def task_for(batch, *extras):
    classes = 0 if batch.labels is None else len(batch.labels)
    return Task(batch.X.shape[1], batch.X.shape[2], classes, frozenset(extras), batch.frame is not None)


def engine_name(estimator, task):
    """Return the name of the engine that is chosen for an estimator."""
    [(engine, _)] = share_fits([estimator], task)
    return engine.name


def shared_fits(estimators, batch, engine, extras=()):
    """Yield each group of settings with its engine, which must be the one named."""
    task = task_for(batch, *extras)
    for chosen, positions in share_fits(estimators, task):
        group = [estimators[position] for position in positions]
        assert chosen.name == engine, f"{chosen.name} was chosen for {group}"
        yield group, chosen(group, task)


def assert_matches_reference(estimators, batch, engine, *, extras=(), tolerance=1e-8):
    """The named engine is chosen, fails on the same fits as the real estimator, and agrees on the rest."""
    for group, fast in shared_fits(estimators, batch, engine, extras):
        before = batch.X.copy(), batch.y.copy(), batch.queries.copy()
        found = fast.predict(batch)
        for kept, now in zip(before, (batch.X, batch.y, batch.queries), strict=True):
            assert_array_equal(now, kept, err_msg="The engine changed its batch")
        _assert_agree(group, found, ReferenceLoop(group, fast.task).predict(batch), tolerance)


def assert_blocks_are_independent(estimators, batch, engine, *, extras=()):
    """Each block is predicted alike, bit for bit, alone, in its batch, and with the later blocks only."""
    size, blocks = batch.block_size, len(batch.queries)
    for group, fast in shared_fits(estimators, batch, engine, extras):
        whole = fast.predict(batch)
        for start, stop in {(block, block + 1) for block in range(blocks)} | {(blocks // 2, blocks)}:
            sets = slice(start * size, stop * size)
            part = replace(
                batch,
                X=batch.X[sets].copy(),
                y=batch.y[sets].copy(),
                queries=batch.queries[start:stop].copy(),
                seeds=batch.seeds[sets],
            )
            alone = fast.predict(part)
            for setting in range(len(group)):
                worked = np.array([(setting, index) not in alone.failures for index in range(len(part.X))])
                assert list(worked) == [(setting, i) not in whole.failures for i in range(len(batch.X))[sets]]
                for name, values in _fields(alone, setting).items():
                    assert_array_equal(values[worked], _fields(whole, setting)[name][sets][worked], name)


def assert_outputs_are_separate(estimators, batch, engine):
    """Given several outputs for each set, a linear engine predicts each as the estimator does alone."""
    outputs = [batch.y, batch.y**2, 1 - batch.y[:, ::-1]]
    for group, fast in shared_fits(estimators, batch, engine, ()):
        assert fast.linear
        together = fast.predict(replace(batch, y=np.stack(outputs, axis=1)))
        for output, y in enumerate(outputs):
            found = replace(together, train=together.train[:, :, output], new=together.new[:, :, output])
            _assert_agree(group, found, ReferenceLoop(group, fast.task).predict(replace(batch, y=y)), 1e-8)


def real_fits(estimators, batch):
    """Return how many times a real estimator or transformer is fitted in predicting a batch."""
    task = task_for(batch)
    with patch.object(Template, "fresh", autospec=True, side_effect=Template.fresh) as fresh:
        for engine, positions in share_fits(estimators, task):
            engine([estimators[position] for position in positions], task).predict(batch)
    return fresh.call_count


def assert_declined(estimator, task):
    """The estimator takes the reference loop."""
    assert engine_name(estimator, task) == "reference"


def subclassed(estimator):
    """Return the same settings in a subclass, which may override anything."""
    return type("Subclass", (type(estimator),), {})(**estimator.get_params(deep=False))


def _fields(predictions, setting):
    fields = {name: getattr(predictions, name) for name in ("train", "new", "coefficients", "members")}
    return {name: v[setting] for name, v in fields.items() if v is not None and v[setting] is not None}


def _failed(predictions):
    """A fit that predicts a value that is not finite counts as failed, whether or not the engine says so."""
    finite = [
        np.isfinite(values.reshape(*values.shape[:2], -1)) for values in (predictions.train, predictions.new)
    ]
    return {*predictions.failures, *map(tuple, np.argwhere(~np.concatenate(finite, axis=2).all(axis=2)))}


def _assert_agree(estimators, found, expected, tolerance):
    assert _failed(found) == _failed(expected)
    for setting, estimator in enumerate(estimators):
        worked = [
            index for index in range(expected.new.shape[1]) if (setting, index) not in expected.failures
        ]
        for name, values in _fields(expected, setting).items() if worked else ():
            mine = _fields(found, setting)[name]
            assert (mine.shape, mine.dtype.kind) == (values.shape, values.dtype.kind), name
            for index in worked:
                margin = tolerance * max(1, np.abs(values[index]).max(initial=0))
                if not (np.abs(mine[index] - values[index]) <= margin).all():  # the message is slow to make
                    where = f"{name} of {estimator} on set {index}"
                    assert_allclose(mine[index], values[index], rtol=0, atol=margin, err_msg=where)
