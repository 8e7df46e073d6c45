"""`Surroundings` in core TensorFlow ops."""

import zlib
from functools import cache

import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

from stylo_tf.attribution.surroundings import Surroundings
from stylo_tf.corpus.subjects import BUCKETS, NO_SUBJECT, STEM_LETTERS
from stylo_tf.serving.graph_documents import GraphDocument
from stylo_tf.serving.graph_tables import find, place_table, stored
from stylo_tf.serving.graph_text import matches

_MOST_STEM_BYTES = 4 * STEM_LETTERS
_POWERS = 2 ** np.arange(BUCKETS.bit_length() - 1, dtype=np.int32)


@cache
def _checksum_terms() -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """CRC-32 is the exclusive or of a term for the length, and of one for each byte at its distance from the end."""
    by_length = np.array([zlib.crc32(bytes(size)) for size in range(_MOST_STEM_BYTES + 1)])
    alone = [[zlib.crc32(bytes([byte]) + bytes(after)) for byte in range(256)] for after in range(_MOST_STEM_BYTES)]
    return (by_length % BUCKETS).astype(np.int32), ((alone ^ by_length[1:, None]) % BUCKETS).astype(np.int32)


def stem_buckets(words: tf.Tensor) -> tf.Tensor:
    stems = tf.strings.substr(words, 0, STEM_LETTERS, unit="UTF8_CHAR")
    lengths, (by_length, by_byte) = tf.strings.length(stems), _checksum_terms()
    owners = tf.repeat(tf.range(tf.size(stems)), lengths)
    after = tf.gather(tf.cumsum(lengths), owners) - tf.range(tf.size(owners)) - 1
    values = tf.cast(tf.io.decode_raw(tf.strings.reduce_join(stems), tf.uint8), tf.int32)
    terms = tf.gather(by_byte.ravel(), after * 256 + values)
    ones = tf.math.segment_sum(tf.sign(tf.bitwise.bitwise_and(terms[:, None], _POWERS)), owners)
    return tf.bitwise.bitwise_xor(tf.reduce_sum(ones % 2 * _POWERS, axis=1), tf.gather(by_length, lengths))


class GraphSurroundings(tf.Module):
    def __init__(self, surroundings: Surroundings) -> None:
        super().__init__()
        subjects, manner = surroundings.subjects, surroundings.manner
        # Bucket 0 is no keyword's. It takes the words that are none, and keeps the tables from being empty.
        buckets, columns = np.unique(np.append(0, subjects.buckets), return_inverse=True)
        self._buckets, self._columns = stored(buckets, np.int64), stored(columns, np.int32)
        self._works = stored(np.append(0, subjects.works), np.int32)
        self._weights = stored(np.append(0, subjects.weights), np.float64)
        self._no_subject = place_table(sorted(NO_SUBJECT))
        self._forms = place_table([*manner.forms, *manner.pooled])
        self._apart, self._pooled, self._roots = len(manner.forms), len(manner.pooled), np.sqrt(manner.rates)

    def nearness(self, piece: GraphDocument) -> tf.Tensor:
        forms, _, times = tf.unique_with_counts(piece.lower_case)
        known, places = find(self._buckets.read_value(), stem_buckets(forms))
        keyword = known & matches(forms, r"\pL.*") & (self._no_subject.lookup(forms) == 0)
        counts = tf.math.unsorted_segment_sum(times, tf.where(keyword, places, 0), self._buckets.shape[0])
        uses = tf.cast(tf.gather(counts, self._columns), tf.float64) * self._weights
        return tf.reduce_max(tf.math.segment_sum(uses, self._works)) / tf.cast(
            tf.maximum(piece.word_count, 1), tf.float64
        )

    def distance(self, piece: GraphDocument) -> tf.Tensor:
        found = piece.frequencies(self._forms, self._apart + self._pooled)
        rates = tf.concat([found[: self._apart], tf.reduce_sum(found[self._apart :], keepdims=True)], 0)
        return tf.norm(tf.sqrt(rates) - self._roots)
