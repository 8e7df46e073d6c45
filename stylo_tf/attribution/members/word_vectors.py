"""Reads word vectors in GloVe's text format: a word and its numbers on each line."""

from collections.abc import Collection
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from stylo_tf.errors import InputError
from stylo_tf.text.typography import normal_form

_CURE = "Give a GloVe-format file: on each line a word, then the same count of numbers"


def read_word_vectors(path: str | Path, wanted: Collection[str]) -> dict[str, NDArray[np.float32]]:
    """The vectors of the `wanted` words, which are in lower case. The file is streamed, so it may be of any size."""
    vectors: dict[str, NDArray[np.float32]] = {}
    width = 0
    try:
        with open(path, encoding="utf-8-sig", errors="replace", newline="\n") as lines:
            for number, line in enumerate(lines, start=1):
                word, _, rest = line.rstrip().partition(" ")
                # word2vec and fastText start with the count of words and their width.
                if not word or (number == 1 and word.isdigit() and rest.isdigit()):
                    continue
                width = width or len(rest.split())
                form = normal_form(word).lower()
                if form not in wanted or form in vectors:
                    continue
                values = rest.split()
                if len(values) > width and not _is_number(values[0]):
                    continue  # A few of GloVe's own entries have spaces inside.
                if not width or len(values) != width or not all(map(_is_number, values)):
                    raise InputError(path, f"line {number} is not a word and {width or 'its'} numbers", _CURE)
                vectors[form] = np.array(values, np.float32)
    except OSError as error:
        raise InputError(path, f"cannot be read ({error.strerror})", "Check the path") from error
    if not vectors:
        raise InputError(path, "it has a vector for no word of the corpus", _CURE)
    return vectors


def _is_number(text: str) -> bool:
    try:
        return bool(abs(float(text)) < 1e30)
    except ValueError:
        return False
