"""The source that a study's `data` section describes."""

from gengap.errors import suggest
from gengap.sources.base import Source
from gengap.sources.formulas import FormulaSource
from gengap.sources.generated import FunctionSource, SpiralSource
from gengap.sources.legendre import LegendreSource
from gengap.study.data import FormulaData, GeneratorData, TableData
from gengap.study.fields import Mistake
from gengap.study.schema import Study

_BUILT_IN: dict[str, type[Source]] = {"spirals": SpiralSource, "legendre": LegendreSource}


def open_source(study: Study, family: str = "") -> Source:
    if isinstance(study.data, FormulaData):
        return FormulaSource(study, family)
    if isinstance(study.data, GeneratorData):
        name = study.data.generator
        if name.replace("-", "_").isidentifier() and name not in _BUILT_IN:
            raise Mistake("data.generator", f"{name}: No such generator. {suggest(name, _BUILT_IN)}")
        return _BUILT_IN.get(name, FunctionSource)(study, family)
    # These two import pandas, which simulated data do without.
    if isinstance(study.data, TableData):
        from gengap.sources.table import TableSource

        return TableSource(study, family)
    from gengap.sources.sample import SampleSource

    return SampleSource(study, open_source)
