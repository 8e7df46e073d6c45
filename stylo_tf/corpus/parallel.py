"""`map` on several cores.

The workers are new interpreters on pipes. Unlike `multiprocessing`'s, they work in a script with no `__main__` guard,
are safe beside TensorFlow's threads, and end with this process even when it is killed.
"""

import logging
import os
import pickle
import queue
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from logging.handlers import BufferingHandler
from typing import Any, TypeVar

from stylo_tf.errors import InputError
from stylo_tf.progress import notices

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES_VARIABLE = "STYLO_TF_CORES"
_MOST_CORES_UNASKED = 8
_RESULTS_AHEAD_PER_WORKER = 4


def usable_cores() -> int:
    if asked := os.environ.get(CORES_VARIABLE):
        if not asked.isdecimal() or not int(asked):
            raise InputError(CORES_VARIABLE, f"{asked} is not a positive whole number", "Unset it, or set it to 1")
        return int(asked)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_CORES_UNASKED)


def _serve() -> None:
    """Answers each call with a list of its result, which is empty if it raised an error or had something to say."""
    requests, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    said = BufferingHandler(sys.maxsize)
    notices.addHandler(said)
    notices.setLevel(logging.INFO)
    while True:  # Until the pipe ends, which raises EOFError.
        function, item = pickle.load(requests)
        answer = []
        with suppress(Exception):
            answer.append(function(item))
        pickle.dump([] if said.buffer else answer, answers, pickle.HIGHEST_PROTOCOL)
        answers.flush()
        said.flush()


def _start_worker() -> subprocess.Popen[bytes]:
    command = [sys.executable, "-P", "-c", f"import {__name__} as module; module._serve()"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)), "OMP_NUM_THREADS": "1"}
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    return subprocess.Popen(command, env=environment, **pipes)


def map_on_cores(function: Callable[[Item], Result], items: Sequence[Item], cores: int) -> Generator[Result]:
    """In order. A call that fails or warns in a worker is made again here, so callers see just what `map` would give.

    `function` must be importable, and safe to repeat.
    """
    if cores < 2 or not sys.executable or getattr(sys, "frozen", False):
        yield from map(function, items)
        return
    idle: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def ask(item: Item) -> list[Result]:
        worker = idle.get()
        try:
            worker.stdin.write(pickle.dumps((function, item)))
            worker.stdin.flush()
            return pickle.load(worker.stdout)
        except (OSError, EOFError, pickle.PickleError):
            worker.kill()
            return []
        finally:
            idle.put(worker)

    workers: list[subprocess.Popen[bytes]] = []
    threads = ThreadPoolExecutor(cores)
    try:
        for _ in range(cores):
            workers.append(_start_worker())
            idle.put(workers[-1])
        calls = (threads.submit(ask, item) for item in items)
        ahead = deque(islice(calls, cores * _RESULTS_AHEAD_PER_WORKER))
        for item in items:
            ahead.extend(islice(calls, 1))
            yield from ahead.popleft().result() or [function(item)]
    finally:
        for worker in workers:
            worker.kill()
        threads.shutdown(cancel_futures=True)
        for worker in workers:
            # Closing the pipe to a dead worker may fail.
            with suppress(OSError), worker:
                pass
