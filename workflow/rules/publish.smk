# The report, and an archive of the whole run: `snakemake -c2 archive`.


rule stage:
    input:
        claims=rules.check.output,
        figures=rules.plot.output,
    output:
        touch("work/stage.done"),
    log:
        f"{LOGS}/stage.job.log",
    localrule: True
    params:
        script=lambda wildcards: script("stage"),
    shell:
        "{params.script} 2> {log}"


rule render:
    input:
        document=rules.stage.output,
    output:
        touch("work/render.done"),
    log:
        f"{LOGS}/render.job.log",
    localrule: True
    params:
        script=lambda wildcards: script("render"),
    shell:
        "{params.script} 2> {log}"


rule archive:
    input:
        report=f"work/{PLAN.rules[-1]}.done" if PLAN.continues else rules.render.output,
    output:
        touch("work/archive.done"),
    log:
        f"{LOGS}/archive.job.log",
    localrule: True
    params:
        script=lambda wildcards: script("archive"),
    shell:
        "{params.script} 2> {log}"
