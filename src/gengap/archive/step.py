"""The workflow's last rule."""

from gengap.archive.container import sha256
from gengap.archive.crate import data_notice
from gengap.archive.packing import pack
from gengap.pipeline.adapter import note
from gengap.pipeline.plan import Plan
from gengap.pipeline.receipts import Product
from gengap.pipeline.survey import Survey


def archive(plan: Plan) -> None:
    if plan.continues:
        return  # a later pass reaches the precision, and comes here again
    content, manifest = pack(Survey.of_last_run(plan.folder.path))
    Product(plan.folder, "archive").publish(sha256(content), {"archive.zip": content})
    note(f"The archive is {plan.folder.path / 'archive.zip'}. {data_notice(manifest)}")
