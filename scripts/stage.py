"""Fill the report's templates."""

from gengap.pipeline.adapter import run_step

if __name__ == "__main__":
    run_step("stage")
