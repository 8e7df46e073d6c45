"""Look-up tables that are stored inside a SavedModel."""

from collections.abc import Mapping

import tensorflow as tf


def number_table(numbers: Mapping[str, int], missing: int) -> tf.lookup.StaticHashTable:
    keys, values = tf.constant(list(numbers), tf.string), tf.constant(list(numbers.values()), tf.int64)
    return tf.lookup.StaticHashTable(tf.lookup.KeyValueTensorInitializer(keys, values), missing)


def numbers_of(table: tf.lookup.StaticHashTable, keys: tf.Tensor) -> tf.Tensor:
    return tf.cast(table.lookup(keys), tf.int32)
