# Account and partition are the site's defaults. To choose them, add:
#   -- --default-resources slurm_account=NAME slurm_partition=NAME
executor: slurm
jobs: 1000
retries: 2 # each with twice the memory and three times the time
keep-going: true
latency-wait: 60
scheduler: greedy

# squeue needs no accounting database. `gengap --profile slurm` switches to sacct where there is one.
slurm-status-command: squeue
slurm-no-account: true
slurm-init-seconds-before-status-checks: 2
seconds-between-status-checks: 2

# As a script, a job's command passes through one shell fewer, which keeps odd folder names whole.
slurm-pass-command-as-script: true
