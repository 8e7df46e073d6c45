"""Unicode look-ups in core TensorFlow ops, from constant tables that Python's `unicodedata` fills.

`compose(decompose(words))` is NFC, except that Hangul jamo stay apart and stacked marks keep their order.
"""

import unicodedata
from collections.abc import Callable
from functools import cache

import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

from stylo_tf.serving.graph_tables import find

# No character beyond this has a case or a canonical decomposition.
_CODE_POINTS = 0x30000
_LONGEST_DECOMPOSITION = 4
_HANGUL_SYLLABLES = range(0xAC00, 0xD7A4)
_PAIR_BASE = 0x110000

Table = tuple[NDArray[np.int64], NDArray[np.int32]]


@cache
def _decompositions() -> Table:
    codes = [
        code
        for code in range(_CODE_POINTS)
        if code not in _HANGUL_SYLLABLES and not unicodedata.is_normalized("NFD", chr(code))
    ]
    parts = (unicodedata.normalize("NFD", chr(code)).ljust(_LONGEST_DECOMPOSITION, "\0") for code in codes)
    return np.array(codes, np.int64), np.array([list(map(ord, some)) for some in parts], np.int32)


@cache
def _compositions() -> Table:
    pairs = {}
    for code in _decompositions()[0].tolist():
        if unicodedata.is_normalized("NFC", chr(code)):
            base, mark = (int(part, 16) for part in unicodedata.decomposition(chr(code)).split())
            pairs[base * _PAIR_BASE + mark] = code
    return np.array(sorted(pairs), np.int64), np.array([pairs[pair] for pair in sorted(pairs)], np.int32)


@cache
def _code_points_where(test: Callable[[str], bool]) -> NDArray[np.int64]:
    return np.array([code for code in range(_CODE_POINTS) if test(chr(code))], np.int64)


def starts_with(words: tf.Tensor, test: Callable[[str], bool]) -> tf.Tensor:
    """Whether the first character of each word passes `test`. No word may be empty."""
    initials = tf.strings.unicode_decode(tf.strings.substr(words, 0, 1, unit="UTF8_CHAR"), "UTF-8").flat_values
    return find(_code_points_where(test), initials)[0]


def _recode(words: tf.Tensor, change: Callable[[tf.Tensor], tf.Tensor]) -> tf.Tensor:
    """Applies `change` to the code points of all the words at once. No word may hold a space."""
    codes = tf.strings.unicode_decode(tf.strings.reduce_join(words + " "), "UTF-8")
    return tf.strings.split(tf.strings.unicode_encode(change(codes), "UTF-8"), " ")[:-1]


def decompose(words: tf.Tensor) -> tf.Tensor:
    """Writes each accented letter as a base letter and marks."""

    def change(codes: tf.Tensor) -> tf.Tensor:
        keys, parts = _decompositions()
        found, rows = find(keys, codes)
        unchanged = tf.pad(codes[:, None], [[0, 0], [0, _LONGEST_DECOMPOSITION - 1]])
        padded = tf.where(found[:, None], tf.gather(parts, rows), unchanged)
        return tf.boolean_mask(padded, padded > 0)

    return _recode(words, change)


def compose(words: tf.Tensor) -> tf.Tensor:
    """Joins each letter with the marks that follow it."""

    def change(codes: tf.Tensor) -> tf.Tensor:
        keys, letters = _compositions()
        for _ in range(_LONGEST_DECOMPOSITION - 1):
            wide = tf.cast(codes, tf.int64)
            joins_next, rows = find(keys, wide * _PAIR_BASE + tf.pad(wide, [[0, 1]])[1:])
            joined = tf.where(joins_next, tf.gather(letters, rows), codes)
            codes = tf.boolean_mask(joined, ~tf.pad(joins_next, [[1, 0]])[:-1])
        return codes

    return _recode(words, change)
