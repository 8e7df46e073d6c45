"""The Russian tagger in core TensorFlow ops: pymorphy's dictionary, and its main ways to guess at other words."""

from functools import reduce

import numpy as np
import tensorflow as tf
from pymorphy3.lang.ru.config import KNOWN_PREFIXES, PARTICLES_AFTER_HYPHEN

from stylo_tf.serving.graph_tables import number_table, numbers_of, stored
from stylo_tf.serving.graph_text import GraphTokens, holds, is_word, matches
from stylo_tf.serving.russian_dictionary import ANY_STEM, NO_TAG, TAG_BITS, dictionary_entries, hashes
from stylo_tf.text.morphology import Pymorphy
from stylo_tf.text.russian import LONGEST_WORD, MARKS, TAGS

_PREFIX = f"(?:{'|'.join(sorted(KNOWN_PREFIXES, key=len, reverse=True))})"
_PARTICLE = f"(?:{'|'.join(PARTICLES_AFTER_HYPHEN)})"
_LONGEST_AFFIX, _SHORTEST_REST, _SHORTEST_TO_GUESS = 5, 3, 4


def _first(*choices: tf.Tensor) -> tf.Tensor:
    return reduce(lambda found, following: tf.where(found == NO_TAG, following, found), choices)


def _only(where: tf.Tensor, tags: tf.Tensor | int) -> tf.Tensor:
    return tf.where(where, tags, NO_TAG)


def _letters(words: tf.Tensor, start: tf.Tensor) -> tf.Tensor:
    return tf.strings.substr(words, start, tf.zeros_like(start) + LONGEST_WORD, unit="UTF8_CHAR")


class GraphRussianTagger(tf.Module):
    def __init__(self, morphology: Pymorphy) -> None:
        super().__init__()
        self._entries = stored(dictionary_entries(morphology), np.int64)
        self._mark_tags = number_table({mark: TAGS.index(mark) for mark in MARKS}, TAGS.index("SYM"))

    def _look_up(self, words: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        """Each word's own tag, and the one that it lends."""
        entries, wanted, scale = self._entries.read_value(), hashes(words), 2 ** (2 * TAG_BITS)
        found = tf.gather(entries, tf.minimum(tf.searchsorted(entries, wanted * scale), tf.size(entries) - 1))
        tags = tf.cast(tf.where(found // scale == wanted, found % scale, scale - 1), tf.int32)
        return tags % 2**TAG_BITS, tags // 2**TAG_BITS

    def _by_affixes(self, words: tf.Tensor) -> tf.Tensor:
        """As a known word after a few letters, or else by the longest known ending."""
        lengths, sizes = tf.strings.length(words, unit="UTF8_CHAR"), np.arange(1, _LONGEST_AFFIX + 1, dtype=np.int32)
        repeated = tf.tile(words[None], [_LONGEST_AFFIX, 1])
        rests = _letters(repeated, tf.minimum(sizes[:, None], lengths))
        endings = ANY_STEM + _letters(repeated, tf.maximum(lengths - sizes[::-1, None], 0))
        _, lent = self._look_up(tf.reshape(tf.concat([rests, endings], 0), [-1]))
        long_enough = lengths >= np.append(sizes + _SHORTEST_REST, np.full_like(sizes, _SHORTEST_TO_GUESS))[:, None]
        return _first(*tf.unstack(_only(long_enough, tf.reshape(lent, (2 * _LONGEST_AFFIX, -1))), 2 * _LONGEST_AFFIX))

    def _by_prefix(self, words: tf.Tensor) -> tf.Tensor:
        rests = tf.strings.regex_replace(words, f"^{_PREFIX}(.{{{_SHORTEST_REST}}})", r"\1")
        own, lent = self._look_up(rests)
        return _only(rests != words, tf.where(own == NO_TAG, self._by_affixes(rests), lent))

    def _as_one_word(self, words: tf.Tensor) -> tf.Tensor:
        return _first(self._look_up(words)[0], self._by_prefix(words), self._by_affixes(words))

    def _guessed(self, words: tf.Tensor) -> tf.Tensor:
        """A particle after a hyphen does not count, and a compound goes by its second half."""
        words = tf.strings.regex_replace(words, f"(.){_PARTICLE}$", r"\1")
        compound = matches(words, "[^-]+-[^-]+") & ~matches(words, f"{_PREFIX}.*")
        halves = tf.strings.regex_replace(words, "^[^-]+-", "")
        by_half, whole = tf.split(self._as_one_word(tf.concat([halves, words], 0)), 2)
        adverb = _only(matches(words, "по-.+[ое]му"), TAGS.index("ADVB"))
        return _first(self._look_up(words)[0], adverb, _only(compound, by_half), whole, TAGS.index("UNKN"))

    def __call__(self, tokens: GraphTokens) -> tf.Tensor:
        """For each token, an index into `russian.TAGS`."""
        words = tf.strings.lower(tokens.vocabulary, encoding="utf-8")
        too_long = tf.strings.length(words, unit="UTF8_CHAR") > LONGEST_WORD
        tags = _first(
            _only(~is_word(words), numbers_of(self._mark_tags, words)),
            _only(matches(words, r"\p{Nd}.*"), TAGS.index("NUMB")),
            _only(too_long | ~holds(words, "[а-я]"), TAGS.index("UNKN")),
            _only(matches(words, r".*\."), TAGS.index("NOUN")),
            self._look_up(words)[0],
        )
        unknown = tf.where(tags == NO_TAG)
        tags = tf.tensor_scatter_nd_update(tags, unknown, self._guessed(tf.gather_nd(words, unknown)))
        return tf.gather(tags, tokens.ids)
