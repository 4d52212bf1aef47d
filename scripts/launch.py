"""Snakemake's own command, which starts and ends about a second sooner this way."""

import threading

from gengap.pipeline.adapter import import_quickly

if __name__ == "__main__":
    try:
        import_quickly("snakemake.cli").main()
    finally:
        # Its scheduler leaves a timer running, for which Python would wait.
        for thread in threading.enumerate():
            if isinstance(thread, threading.Timer):
                thread.cancel()
