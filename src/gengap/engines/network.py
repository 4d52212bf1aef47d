"""Training `gengap.Network` on many training sets at once, and only once for a sweep of epochs."""

from collections.abc import Hashable

import numpy as np

from gengap.arrays import Estimator
from gengap.engines.base import Batch, Engine, Predictions, Task
from gengap.engines.nesting import is_valid, parameter_key
from gengap.engines.seeding import salt
from gengap.learners import backpropagation
from gengap.learners.network import Network

# Hidden values in one training run: enough to hide numpy's cost per call, few enough to stay in cache.
_ACTIVATIONS = 2**17


class NetworkEngine(Engine):
    """Runs the estimator's own training code, with the seeds that the reference loop would give it."""

    name = "network"

    @classmethod
    def sharing_key(cls, estimator: Estimator, task: Task) -> Hashable | None:
        if type(estimator) is not Network or task.classes or not is_valid(estimator):
            return None
        if estimator.recipe().objection(task.n_train, task.inputs):
            return None
        return parameter_key(estimator, ignore={"epochs"})

    def predict(self, batch: Batch) -> Predictions:
        sets, n = batch.y.shape
        recipe, epochs = self.estimators[0].recipe(), [estimator.epochs for estimator in self.estimators]
        seeds = np.bitwise_xor(batch.seeds, salt(self.estimators[0].random_state) or 0)
        values = np.empty((len(epochs), sets, n + batch.queries.shape[1]))
        runs = min(sets, 1 + sets * n * recipe.units * recipe.groups // _ACTIVATIONS)
        with np.errstate(all="ignore"):
            for run in np.array_split(range(sets), runs):
                trained = backpropagation.train(recipe, batch.X[run], batch.y[run], seeds[run], epochs)
                for index, checkpoints in zip(run, trained, strict=True):
                    asked = np.concatenate([batch.X[index], batch.queries[index // batch.block_size]])
                    values[:, index] = [
                        backpropagation.predict(recipe, weights, asked) for weights in checkpoints
                    ]
        diverged = ~np.isfinite(values).all(axis=-1)
        values[diverged] = 0
        reason = "ValueError: predicted a value that is not finite"
        failures = {(int(setting), int(index)): reason for setting, index in np.argwhere(diverged)}
        return self.completed(Predictions(values[..., :n], values[..., n:], failures))
