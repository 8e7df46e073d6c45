"""An embedding and the convolution after it, folded into one table, `(field, tags + 1, filters)`.

A window's response is then a sum of `field` rows, and no work goes into padding. Only a sentence's strongest window has
a gradient, so the backward pass counts those windows' tags. Sentences are rows of tags, padded with 0.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylo_tf.models.recipes import NetworkShape

Floats = NDArray[np.float32]
Integers = NDArray[np.integer]

# Past this many tags, as with words for tags, the table costs more than it saves.
_MOST_TAGS = 255
_SENTENCES_IN_CACHE = 512
_CACHE_LINE = 64
_INTEGER_BITS = 29


def folds(shape: NetworkShape, tag_count: int) -> bool:
    return shape.encoder == "cnn" and shape.depth == 1 and tag_count <= _MOST_TAGS


def _with_margins(sentences: Integers, field: int) -> NDArray[np.intp]:
    padded = np.zeros((len(sentences), sentences.shape[1] + field - 1), np.intp)
    padded[:, (field - 1) // 2 :][:, : sentences.shape[1]] = sentences
    return padded


def _aligned(shape: tuple[int, ...], dtype: np.dtype[Any]) -> NDArray[Any]:
    """An empty array that starts on a cache line. NumPy's own do not, and every vector load then takes two."""
    size = math.prod(shape) * dtype.itemsize
    space = np.empty(size + _CACHE_LINE, np.uint8)
    return space[-space.ctypes.data % _CACHE_LINE :][:size].view(dtype).reshape(shape)


def _maxima(table: NDArray[Any], sentences: Integers, lowest: float, numbered: bool) -> NDArray[Any]:
    """With `numbered`, each window's position is added to its response. Padding responds with about `lowest`."""
    field, known, filters = table.shape
    if sentences.max() >= known:
        raise ValueError(f"The network knows {known - 1} tags. Received tag {sentences.max()}.")
    table[(field - 1) // 2, 0] = lowest
    lengths = ((sentences > 0) * np.arange(1, sentences.shape[1] + 1)).max(axis=1)
    maxima = np.empty((len(sentences), filters), table.dtype)
    work = _aligned((3, _SENTENCES_IN_CACHE, filters), table.dtype)
    # Longest first, so that the sentences still running are always the first rows.
    order = np.argsort(-lengths, kind="stable")
    for block in range(0, len(order), _SENTENCES_IN_CACHE):
        rows = order[block : block + _SENTENCES_IN_CACHE]
        tags = np.ascontiguousarray(_with_margins(sentences[rows, : lengths[rows[0]]], field).T)
        work[0] = lowest
        for at, running in enumerate((lengths[rows] > np.arange(lengths[rows[0]])[:, None]).sum(axis=1).tolist()):
            best, responses, addend = work[:, :running]
            # In any other mode, `take` would write to a copy first.
            (table[0] + at if numbered else table[0]).take(tags[at, :running], 0, responses, "clip")
            for tap in range(1, field):
                responses += table[tap].take(tags[at + tap, :running], 0, addend, "clip")
            np.maximum(best, responses, out=best)
        maxima[rows] = work[0, : len(rows)]
    return maxima


def strongest_responses(table: Floats, sentences: Integers) -> Floats:
    """`(sentences, filters)`. The table's rows for padding hold zeros."""
    return _maxima(table.copy(), sentences, -np.inf, numbered=False)


def strongest_windows(table: Floats, sentences: Integers) -> tuple[Floats, NDArray[np.int32]]:
    """`strongest_responses`, and the position of each one's window.

    An argmax would cost more than all the rest. So the responses are summed as integers with the position in their low
    bits, and one maximum finds both. With 40 tags a sentence, they keep 23 bits, as float32 does.
    """
    bits = (sentences.shape[1] - 1).bit_length()
    step = (np.abs(table).max(axis=1).sum(axis=0) + np.float32(1e-20)) / 2 ** (_INTEGER_BITS - bits)
    best = _maxima(np.rint(table / step).astype(np.int32) << bits, sentences, -(2 << _INTEGER_BITS), numbered=True)
    responses = (best >> bits).astype(np.float32) * step
    responses[~sentences.any(axis=1)] = -np.inf
    return responses, best & (2**bits - 1)


def table_gradient(table: Floats, sentences: Integers, positions: Integers, upstream: Floats) -> Floats:
    """From the gradient of the responses, and the positions, that `strongest_windows` gave."""
    field, tags, filters = table.shape
    cells = _with_margins(sentences, field) * filters
    starts = (positions + np.arange(len(cells))[:, None] * cells.shape[1]).ravel()
    columns, places = np.tile(np.arange(filters), len(cells)), np.empty_like(starts)
    gradient = np.zeros((field, tags * filters), np.float32)
    for tap in range(field):
        cells.ravel()[tap:].take(starts, 0, places, "clip")
        places += columns
        np.add.at(gradient[tap], places, upstream.ravel())
    return gradient.reshape(table.shape)
