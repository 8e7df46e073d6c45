"""`map` on several cores.

joblib's workers are new interpreters, so they need no `__main__` guard, and are safe beside TensorFlow's threads.
"""

import logging
import multiprocessing
import os
import sys
import threading
import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor
from logging.handlers import BufferingHandler
from typing import TypeVar

from stylo_tf.errors import InputError
from stylo_tf.progress import notices

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES_VARIABLE = "STYLO_TF_CORES"
_MOST_CORES_UNASKED = 8
_ITEMS_PER_WORKER_AT_ONCE = 16


def usable_cores() -> int:
    if asked := os.environ.get(CORES_VARIABLE):
        if not asked.isdecimal() or not int(asked):
            raise InputError(CORES_VARIABLE, f"{asked} is not a positive whole number", "Unset it, or set it to 1")
        return int(asked)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_CORES_UNASKED)


def _end_with(parent: int) -> None:
    """A worker whose parent was killed would wait for minutes."""

    def watch() -> None:
        while os.getppid() == started_by:
            time.sleep(1)
        os._exit(1)

    started_by = parent if os.name == "posix" else os.getppid()
    threading.Thread(target=watch, daemon=True).start()


def _with_notices(function: Callable[[Item], Result], item: Item) -> tuple[Result, list[tuple[int, str]]]:
    said = BufferingHandler(sys.maxsize)
    notices.addHandler(said)
    notices.setLevel(logging.INFO)
    try:
        return function(item), [(record.levelno, record.getMessage()) for record in said.buffer]
    finally:
        notices.removeHandler(said)


def map_on_cores(function: Callable[[Item], Result], items: Sequence[Item], cores: int) -> Generator[Result]:
    """In order, with the notices that `map` would give. Only a few results wait in memory."""
    # A daemon process, such as a worker of Dask, may start no others.
    if cores < 2 or multiprocessing.current_process().daemon:
        yield from map(function, items)
        return
    from joblib import Parallel, delayed

    at_once = cores * _ITEMS_PER_WORKER_AT_ONCE
    options = {"backend": "loky", "max_nbytes": None, "initializer": _end_with, "initargs": (os.getpid(),)}
    with Parallel(cores, **options) as parallel:
        for start in range(0, len(items), at_once):
            try:
                answers = parallel(delayed(_with_notices)(function, item) for item in items[start : start + at_once])
            except BrokenExecutor as error:
                raise InputError(CORES_VARIABLE, "a worker died, perhaps for lack of memory", "Set it to 1") from error
            for result, said in answers:
                for level, message in said:
                    notices.log(level, "%s", message)
                yield result
