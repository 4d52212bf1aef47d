"""Fill the report's templates, in a folder of their own."""

from gengap.pipeline.plan import Plan
from gengap.pipeline.survey import Survey
from gengap.report import staging


def stage(plan: Plan) -> None:
    survey: Survey = plan.kept("survey")
    studies = list(survey.studies.values())
    staging.stage(plan.folder.path, studies, survey.request.document, plan.folder.work / "staged")
