"""One run at a time in a folder. The system releases a lock when its process dies, however that happens."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from gengap.errors import RunFailed
from gengap.pipeline.folder import RunFolder, write

_WINDING_DOWN_SECONDS = 120


@contextmanager
def owning(folder: RunFolder) -> Iterator[None]:
    folder.state.mkdir(parents=True, exist_ok=True)
    lock, owner = FileLock(folder.state / "run.lock"), folder.state / "owner"
    try:
        lock.acquire(timeout=0.5)
        write(owner, f"process {os.getpid()} on {socket.gethostname()}".encode())
        # The Snakemake of a killed run may still be cancelling its jobs.
        with workflow_lock(folder).acquire(timeout=_WINDING_DOWN_SECONDS):
            pass
    except Timeout:
        who = "The Snakemake of an earlier run" if lock.is_locked else f"Another run, {owner.read_text()},"
        raise RunFailed(
            f"{folder.path}: {who} is using this folder. Wait for it, or choose another --out."
        ) from None
    try:
        yield
    finally:
        lock.release()


def workflow_lock(folder: RunFolder) -> FileLock:
    return FileLock(folder.state / "workflow.lock")
