# The costly rules. On a cluster, each pair is one submission.


def megabytes(wildcards, attempt):
    return PLAN.jobs[wildcards.job].megabytes * 2 ** (attempt - 1)


def minutes(wildcards, attempt):
    return PLAN.jobs[wildcards.job].minutes * 3 ** (attempt - 1)


rule generate:
    output:
        sets=temp("work/{job}.sets"),
    log:
        f"{LOGS}/{{job}}.generate.job.log",
    group:
        "simulate"
    resources:
        mem_mb=megabytes,
        runtime=5,
    params:
        script=lambda wildcards: script("generate"),
    shell:
        "{params.script} {wildcards.job} {output.sets} 2> {log}"


rule fit:
    input:
        sets=rules.generate.output.sets,
    output:
        shard="../shards/{job}.h5",
    log:
        f"{LOGS}/{{job}}.fit.job.log",
    group:
        "simulate"
    resources:
        mem_mb=megabytes,
        runtime=minutes,
    params:
        script=lambda wildcards: script("fit"),
    shell:
        "{params.script} {wildcards.job} {input.sets} 2> {log}"
