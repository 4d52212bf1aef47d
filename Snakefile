# Training error against new error: generate → fit → aggregate → check, plot → stage → render → archive.

from gengap.bundled_files import ROOT


configfile: ROOT / "config.yaml"


include: "workflow/rules/plan.smk"
include: "workflow/rules/simulate.smk"
include: "workflow/rules/summarise.smk"
include: "workflow/rules/publish.smk"


rule all:
    default_target: True
    input:
        expand("work/{rule}.done", rule=PLAN.rules),
    localrule: True
