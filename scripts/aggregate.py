"""Reduce shards to tables."""

from gengap.pipeline.adapter import run_step

if __name__ == "__main__":
    run_step("aggregate")
