"""Spreading one step's studies over the cores."""

import multiprocessing
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from gengap.errors import RunFailed

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_work: list[Callable[[Any], Any]] = []


def in_parallel(
    work: Callable[[Item], Outcome], items: Sequence[Item], cores: int, *, isolated: bool = False
) -> Iterator[Outcome]:
    """Yield `work(item)` in order. With `isolated`, even a single item runs in another process."""
    workers = min(cores, len(items))
    if workers < (1 if isolated else 2):
        yield from map(work, items)
        return
    # Forked workers inherit the imports, which take longer than most of the work, and `work` itself.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _work.append, (work,))
    try:
        yield from pool.map(_call, items)
    except BrokenProcessPool:
        raise RunFailed("A worker process crashed or was killed, perhaps for lack of memory.") from None
    except SystemExit as stop:
        raise RunFailed(f"A learner or generator called exit({stop.code!r}).") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _call(item: Any) -> Any:
    return _work[-1](item)
