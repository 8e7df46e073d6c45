"""Imports Keras without the lines that TensorFlow prints when it starts."""

import importlib.util
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import ModuleType

_STANDARD_ERROR = 2
# A second thread would take the null device for standard error, and put that back.
_ONE_SWAP_AT_A_TIME = threading.RLock()


@contextmanager
def _native_messages_dropped() -> Iterator[None]:
    """TensorFlow's C++ code writes to the file descriptor, some of it before any log level applies."""
    sys.stderr.flush()
    kept = os.dup(_STANDARD_ERROR)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        yield
    finally:
        sys.stderr.flush()
        os.dup2(kept, _STANDARD_ERROR)
        os.close(kept)


@cache
def import_keras() -> ModuleType:
    """Returns `keras`. Call it before anything else imports Keras or TensorFlow."""
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    if importlib.util.find_spec("tensorflow") is None:
        os.environ.setdefault("KERAS_BACKEND", "jax")
    with _ONE_SWAP_AT_A_TIME, _native_messages_dropped():
        import keras

        if keras.backend.backend() == "tensorflow":
            import tensorflow as tf

            tf.get_logger().setLevel("ERROR")
            # The search for GPUs complains where there is no driver. Listing them leaves devices open to configure.
            tf.config.list_physical_devices()
    return keras
