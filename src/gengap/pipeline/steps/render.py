"""Render the staged report with Quarto."""

from gengap.pipeline.adapter import note
from gengap.pipeline.plan import Plan
from gengap.pipeline.survey import Survey
from gengap.report import rendering


def render(plan: Plan) -> None:
    survey: Survey = plan.kept("survey")
    if not (staged := plan.folder.work / "staged").exists():
        # The user forced this rule alone. Staging imports pandas, which rendering does without.
        from gengap.pipeline.steps.stage import stage

        stage(plan)
    files = rendering.render(staged, survey.request.formats, survey.request.quarto, note)
    survey.report.publish(survey.report_fingerprint, files)
