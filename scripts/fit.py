"""Fit one job's blocks and write its shard."""

from gengap.pipeline.adapter import run_step

if __name__ == "__main__":
    run_step("fit")
