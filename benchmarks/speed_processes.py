"""Runs a command, and measures it. Needs Linux or macOS."""

import os
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

STYLO_TF = (sys.executable, "-m", "stylo_tf")
_THREAD_COUNTS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "TF_NUM_INTRAOP_THREADS", "TF_NUM_INTEROP_THREADS")
ONE_THREAD = dict.fromkeys((*_THREAD_COUNTS, "STYLO_TF_CORES"), "1")


class Run(NamedTuple):
    """`cpu` includes the command's children. `megabytes` is at the peak, and never under this process's own."""

    cpu: float
    wall: float
    megabytes: float
    output: str


def run(*command: object, **environment: str) -> Run:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started, variables = time.perf_counter(), os.environ | ONE_THREAD | environment
        with subprocess.Popen(list(map(str, command)), stdout=output, stderr=errors, env=variables) as process:
            _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if status:
            sys.exit(f"{command} failed:\n{errors.read().decode()}")
        peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Run(usage.ru_utime + usage.ru_stime, wall, peak, output.read().decode())
