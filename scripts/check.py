"""Decide the claims and record the provenance."""

from gengap.pipeline.adapter import run_step

if __name__ == "__main__":
    run_step("check")
