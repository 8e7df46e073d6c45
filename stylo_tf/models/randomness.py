"""Keras seeds itself through the global generators of Python and NumPy, which belong to the caller."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np


@contextmanager
def keeping_random_state() -> Iterator[None]:
    """Without this, a splitter or a bootstrap around a fit would draw the same numbers again and again."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)
