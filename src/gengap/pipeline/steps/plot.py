"""Draw the figures of every study whose figures are out of date."""

from itertools import islice, product

from gengap.figures.defaults import figures_for
from gengap.figures.files import draw
from gengap.pipeline.parallel import in_parallel
from gengap.pipeline.plan import Plan
from gengap.pipeline.survey import Survey
from gengap.summary.results import Tables, as_json


def plot(plan: Plan) -> None:
    survey: Survey = plan.kept("survey")
    # With none out of date, the rule runs because its inputs were remade or the user forced it.
    names = survey.stale_figures or list(survey.studies)
    shares = max(plan.cores // len(names), 1)

    def draw_share(part: tuple[str, int]) -> dict[str, bytes]:
        name, share = part
        tables = Tables.read(plan.folder.tables(name))
        figures = figures_for(survey.studies[name].figures, tables)
        files = {"index.json": as_json([figure.name for figure in figures])}
        for figure in figures[share::shares]:
            files |= draw(figure, tables)
        return {f"figures/{name}/{file}": content for file, content in files.items()}

    drawn = in_parallel(draw_share, list(product(names, range(shares))), plan.cores)
    for name in names:
        files = {file: content for share in islice(drawn, shares) for file, content in share.items()}
        survey.figures(name).publish(survey.digests[name].figures, files)
