"""Timings of gengap against the usual alternatives. Run `python -m benchmarks --help`."""
