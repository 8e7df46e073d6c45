"""Keeps a large corpus's token numbers on disk, so that it need not fit in memory."""

import tempfile
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylo_tf.corpus.documents import Document, Lexicon

_ALIGNMENT = 8


class Spill:
    """Past `budget` bytes, moves arrays to mapped files that have no name and end with the process.

    The files hold numbers only. The forms that would turn them back into text stay in memory, in one `Lexicon`.
    """

    def __init__(self, budget: int = 256 * 2**20, block: int = 256 * 2**20) -> None:
        self._budget = budget
        self._block = block
        self._lexicon = Lexicon()
        self._free: NDArray[np.uint8] = np.zeros(0, np.uint8)

    def _move(self, values: NDArray[Any]) -> NDArray[Any]:
        self._budget -= values.nbytes
        if self._budget >= 0:
            return values
        if len(self._free) < values.nbytes:
            size = max(self._block, values.nbytes)
            with tempfile.TemporaryFile() as file:
                # Written out, so that a full disk is an error here and not a crash on first use.
                file.write(bytes(size))
                file.flush()
                self._free = np.asarray(np.memmap(file, np.uint8, "r+", shape=size))
        moved = self._free[: values.nbytes].view(values.dtype)
        moved[:] = values
        self._free = self._free[values.nbytes + -values.nbytes % _ALIGNMENT :]
        return moved

    def keep(self, document: Document) -> Document:
        document = self._lexicon.adopt(document)
        arrays = {name: values for name, values in vars(document).items() if isinstance(values, np.ndarray)}
        return replace(document, **{name: self._move(values) for name, values in arrays.items()})  # type: ignore[arg-type]
