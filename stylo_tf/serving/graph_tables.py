"""Look-up tables that are stored inside a SavedModel."""

from collections.abc import Iterable, Mapping

import numpy as np
import tensorflow as tf
from numpy.typing import ArrayLike


def number_table(numbers: Mapping[str, int], missing: int) -> tf.lookup.StaticHashTable:
    # A table cannot be empty, and no key is looked up that is a space.
    numbers = numbers or {" ": missing}
    keys, values = tf.constant(list(numbers), tf.string), tf.constant(list(numbers.values()), tf.int64)
    return tf.lookup.StaticHashTable(tf.lookup.KeyValueTensorInitializer(keys, values), missing)


def place_table(forms: Iterable[str], missing: int = 0) -> tf.lookup.StaticHashTable:
    """Each form's place, counted from 1."""
    return number_table({form: place for place, form in enumerate(forms, start=1)}, missing)


def numbers_of(table: tf.lookup.StaticHashTable, keys: tf.Tensor) -> tf.Tensor:
    return tf.cast(table.lookup(keys), tf.int32)


def stored(values: ArrayLike, dtype: type[np.generic]) -> tf.Variable:
    """A large array loads sooner as a variable than as a constant."""
    return tf.Variable(np.asarray(values, dtype), trainable=False)


def find(sorted_keys: tf.Tensor, keys: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
    """Whether each key is there, and its row if so."""
    keys = tf.cast(keys, tf.int64)
    rows = tf.minimum(tf.searchsorted(sorted_keys, keys), tf.size(sorted_keys) - 1)
    return tf.gather(sorted_keys, rows) == keys, rows


def by_length(lengths: ArrayLike, table: ArrayLike, words: tf.Tensor) -> tf.Tensor:
    """As `members.base.by_length`, for one text."""
    knots, rows = np.log(lengths), np.asarray(table, np.float64)
    place = tf.math.log(tf.cast(tf.maximum(words, 1), tf.float64))
    passed = tf.clip_by_value((place - knots[:-1]) / np.diff(knots), 0, 1)
    return rows[0] + tf.tensordot(passed, np.diff(rows, axis=0), 1)
