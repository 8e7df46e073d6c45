"""`Document` and `FrontEnd` in core TensorFlow ops."""

from functools import cache
from typing import NamedTuple

import tensorflow as tf

from stylo_tf.corpus.documents import MASK
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.progress import notices
from stylo_tf.serving.graph_english import GraphEnglishTagger
from stylo_tf.serving.graph_language import is_foreign
from stylo_tf.serving.graph_russian import GraphRussianTagger
from stylo_tf.serving.graph_tables import place_table
from stylo_tf.serving.graph_text import is_word, tokenize_in_graph
from stylo_tf.text.morphology import Pymorphy, load_morphology


class GraphDocument(NamedTuple):
    """The first three have an entry for each token. Tags count from 1, and are 0 where a text is not tagged."""

    forms: tf.Tensor
    lower_case: tf.Tensor
    tags: tf.Tensor
    bounds: tf.Tensor
    word_bounds: tf.Tensor

    @property
    def word_count(self) -> tf.Tensor:
        return self.word_bounds[-1]

    def part(self, first: tf.Tensor, last: tf.Tensor) -> "GraphDocument":
        bounds, word_bounds = self.bounds[first : last + 1], self.word_bounds[first : last + 1]
        tokens = (column[bounds[0] : bounds[-1]] for column in (self.forms, self.lower_case, self.tags))
        return GraphDocument._make([*tokens, bounds - bounds[0], word_bounds - word_bounds[0]])

    def cuts(self, words: int | None) -> tf.Tensor:
        """As `Document.cuts`. With None the text stays whole."""
        sentences, bounds = tf.size(self.bounds) - 1, tf.cast(self.word_bounds, tf.float64)
        if words is None:
            return tf.stack([0, sentences])
        parts = tf.maximum(tf.round(bounds[-1] / words), 1)
        inner = tf.searchsorted(bounds, tf.range(1, parts, dtype=tf.float64) * bounds[-1] / parts)
        return tf.concat([[0], tf.unique(tf.boolean_mask(inner, inner < sentences)).y, [sentences]], 0)

    def frequencies(self, places: tf.lookup.StaticHashTable, count: int) -> tf.Tensor:
        """Of the `count` forms of a `place_table`, as shares of the words."""
        times = tf.math.bincount(places.lookup(self.lower_case), minlength=count + 1, dtype=tf.float64)
        return tf.ensure_shape(times[1:], [count]) / tf.cast(tf.maximum(self.word_count, 1), tf.float64)


@cache
def graph_tagger(language: str, analyser: str) -> GraphEnglishTagger | GraphRussianTagger:
    """`analyser` is a built-in one. Shared, since its tables are large."""
    with tf.init_scope():
        if language == "en":
            return GraphEnglishTagger(analyser)
        notices.info("Packing the Russian dictionary for the graph")
        morphology = load_morphology(analyser)
        assert isinstance(morphology, Pymorphy)
        return GraphRussianTagger(morphology)


class GraphFrontEnd(tf.Module):
    def __init__(self, front_end: FrontEnd) -> None:
        super().__init__()
        self._language = front_end.language
        self._tagger = graph_tagger(front_end.language, front_end.analyser_name) if front_end.tagged else None
        self._kept = place_table(sorted(front_end.kept_words)) if front_end.masked else None

    def read(self, text: tf.Tensor) -> tuple[GraphDocument, tf.Tensor]:
        """One text, and whether it is plainly not English or not Russian, where it should be."""
        tokens = tokenize_in_graph(text)
        forms, words = tokens.vocabulary, is_word(tokens.vocabulary)
        lower_case = tf.strings.lower(forms, encoding="utf-8")
        if self._kept is not None:
            forms = lower_case = tf.where(words & (self._kept.lookup(lower_case) == 0), MASK, lower_case)
        words_before = tf.pad(tf.cumsum(tf.gather(tf.cast(words, tf.int32), tokens.ids)), [[1, 0]])
        document = GraphDocument(
            forms=tf.gather(forms, tokens.ids),
            lower_case=tf.gather(lower_case, tokens.ids),
            tags=tf.zeros_like(tokens.ids) if self._tagger is None else self._tagger(tokens) + 1,
            bounds=tokens.sentence_bounds,
            word_bounds=tf.gather(words_before, tokens.sentence_bounds),
        )
        return document, tf.constant(False) if self._language == "other" else is_foreign(tokens, self._language)
