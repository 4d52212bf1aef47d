"""Pack the finished run into archive.zip."""

from gengap.pipeline.adapter import run_step

if __name__ == "__main__":
    run_step("archive", "gengap.archive.step")
