"""Render the report with Quarto."""

from gengap.pipeline.adapter import run_step

if __name__ == "__main__":
    run_step("render")
