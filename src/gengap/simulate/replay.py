"""One fit of a study, alone and with the real estimator."""

import pandas as pd

from gengap.engines.reference import fit_one
from gengap.engines.steps import TrainingSet
from gengap.errors import BadInput, RunFailed, suggest
from gengap.simulate.design import design
from gengap.study.cells import cells_of
from gengap.study.schema import Study


class Replay:
    def __init__(self, study: Study, cell: str | None, replicate: int) -> None:
        simulation, _ = design(study)
        self._source = source = simulation.source
        cells = {known.id: known for known in cells_of(source.study, source.sizes())}
        if cell not in cells and (cell or len(cells) > 1):
            raise BadInput(
                f"--cell: {cell or 'This is needed'}: Name a cell of summary.csv. {suggest(cell, cells)}"
            )
        self.cell = cells[cell] if cell else next(iter(cells.values()))
        n = self.cell.n_train
        block, self._index = divmod(replicate, source.block_size(n))
        self._blocks = range(block, block + 1)
        self._fitter = fitter = simulation.fitter(self.cell.learner, [self.cell.setting], [self.cell.data])
        self._sets, self._points = source.draw(fitter.data, n, self._blocks), fitter.points(n, self._blocks)
        self._batch = fitter.batch(self._sets.X, self._sets.y, self._points.X, source.seeds(n, self._blocks))

    def training_set(self) -> pd.DataFrame:
        data = TrainingSet.of(self._batch, self._index, together=False)
        inputs = (
            data.X if isinstance(data.X, pd.DataFrame) else pd.DataFrame(data.X, columns=self._source.inputs)
        )
        return pd.concat([inputs.reset_index(drop=True), pd.Series(data.y, name="target")], axis=1)

    def errors(self) -> tuple[float, float]:
        """Return the training and new error, or raise what the estimator raises."""
        fitted = fit_one(self._fitter.estimators[0], self._batch, self._index)
        predict = fitted.predict_proba if self._fitter.loss.takes_probabilities else fitted.predict
        for inputs in TrainingSet.of(self._batch, self._index, together=False).asked:
            predict(inputs)
        fits = self._fitter.fit(self._sets, self._points, self._blocks)
        place = 0, 0, self._index, 0
        if fits.failed[place]:
            raise RunFailed(
                fits.predictions.failures.get((0, self._index), "It predicted a non-finite value.")
            )
        return float(fits.e_train[place]), float(fits.e_new[place])
