# Settings of a run. What is measured is in the study files.
# Plain Snakemake takes any of them on its command line: snakemake -c2 --config scale=quick

# For studies that give no seed of their own.
seed: 0

# Names from workflow/studies/, or paths of your own study files. Empty means every lecture study.
studies: []

# full, or quick for a tenth of the replicates.
scale: full

formats: [html, pdf]

# The folder of the results. By default results/lectures, or results/<name> for your own study.
out: null

# The most fit jobs for one study. By default it follows from the size of the work.
shards: null

# The Quarto program. By default the one on PATH, or else a pinned build, installed once.
quarto: null
