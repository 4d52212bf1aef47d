# From shards to tables, and from tables to verdicts and figures.


rule aggregate:
    input:
        shards=expand(rules.fit.output.shard, job=PLAN.jobs),
    output:
        touch("work/aggregate.done"),
    log:
        f"{LOGS}/aggregate.job.log",
    localrule: True
    params:
        script=lambda wildcards: script("aggregate"),
    shell:
        "{params.script} 2> {log}"


rule check:
    input:
        tables=rules.aggregate.output,
    output:
        touch("work/check.done"),
    log:
        f"{LOGS}/check.job.log",
    localrule: True
    params:
        script=lambda wildcards: script("check"),
    shell:
        "{params.script} 2> {log}"


rule plot:
    input:
        tables=rules.aggregate.output,
    output:
        touch("work/plot.done"),
    log:
        f"{LOGS}/plot.job.log",
    localrule: True
    params:
        script=lambda wildcards: script("plot"),
    shell:
        "{params.script} 2> {log}"
