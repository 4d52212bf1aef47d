"""Draw the figures of every study whose figures are out of date."""

from itertools import islice, product

from gengap.figures.files import study_files
from gengap.pipeline.parallel import in_parallel
from gengap.pipeline.plan import Plan
from gengap.pipeline.survey import Survey
from gengap.summary.results import Tables


def plot(plan: Plan) -> None:
    survey: Survey = plan.kept("survey")
    # With none out of date, the rule runs because its inputs were remade or the user forced it.
    names = survey.stale_figures or list(survey.studies)
    shares = max(plan.cores // len(names), 1)

    def draw_share(part: tuple[str, int]) -> dict[str, bytes]:
        name, share = part
        tables = Tables.read(plan.folder.tables(name))
        return study_files(name, survey.studies[name].figures, tables, slice(share, None, shares))

    drawn = in_parallel(draw_share, list(product(names, range(shares))), plan.cores)
    for name in names:
        files = {file: content for share in islice(drawn, shares) for file, content in share.items()}
        survey.figures(name).publish(survey.digests[name].figures, files)
