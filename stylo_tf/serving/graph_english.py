"""The English tagger in core TensorFlow ops, on the Python front end's own tables."""

import numpy as np
import tensorflow as tf

from stylo_tf.serving.graph_tables import number_table, numbers_of
from stylo_tf.serving.graph_text import GraphTokens, is_word
from stylo_tf.text import english, perceptron


def _context_forms(words: tf.Tensor) -> tf.Tensor:
    forms = tf.strings.lower(words, encoding="utf-8")
    for pattern, form in ((r"\p{Nd}.*", "!DIGITS"), (r"\p{Nd}{4}", "!YEAR"), ("[^-].*-.*", "!HYPHEN")):
        forms = tf.where(tf.strings.regex_full_match(words, pattern), form, forms)
    return forms


def _suffixes(words: tf.Tensor) -> tf.Tensor:
    return tf.strings.regex_replace(words, "(?s)^.*(...)$", r"\1")


class GraphEnglishTagger(tf.Module):
    """Adds a token's scores in the order that `Perceptron.tag` does, so that near ties fall the same way."""

    def __init__(self, weights: str) -> None:
        super().__init__()
        model = english.load_perceptron(weights)
        self._rows = number_table(model.rows, 0)
        self._dictionary = number_table(model.dictionary, -1)
        self._weights = tf.Variable(model.weights, trainable=False)
        self._by_history = tf.Variable(model.by_history, trainable=False)
        self._class_count = len(model.classes)
        self._history = np.array([*model.classes, *perceptron.START])

        index = {tag: place for place, tag in enumerate(english.TAGS)}
        self._symbol = index["SYM"]
        self._class_tags = np.array([index.get(tag, self._symbol) for tag in model.classes], np.int32)
        self._mark_tags = number_table({mark: index[tag] for mark, tag in english.MARK_TAGS.items()}, self._symbol)
        self._spellings = tuple((mark, english.treebank_spelling(mark, weights)) for mark in english.MARK_TAGS)

    def _scores(self, feature: str, values: tf.Tensor) -> tf.Tensor:
        return tf.gather(self._weights, self._rows.lookup(f"{feature} " + values))

    def _classes(self, spellings: tf.Tensor, ids: tf.Tensor, bounds: tf.Tensor) -> tf.Tensor:
        forms = _context_forms(spellings)
        own = self._scores("i suffix", _suffixes(spellings))
        own += self._scores("i pref1", tf.strings.substr(spellings, 0, 1, unit="UTF8_CHAR"))
        own += self._scores("i word", forms)
        context = tf.concat([forms, [*perceptron.START, *perceptron.END]], 0)
        by_offset = {
            -2: self._scores("i-2 word", context),
            -1: self._scores("i-1 word", context) + self._scores("i-1 suffix", _suffixes(context)),
            1: self._scores("i+1 word", context) + self._scores("i+1 suffix", _suffixes(context)),
            2: self._scores("i+2 word", context),
        }

        lengths = bounds[1:] - bounds[:-1]
        slots = tf.range(tf.size(ids)) + 2 + 4 * tf.repeat(tf.range(tf.size(lengths)), lengths)
        firsts, lasts = tf.gather(slots, bounds[:-1]), tf.gather(slots, bounds[1:] - 1)
        places, marker = [slots, firsts - 2, firsts - 1, lasts + 1, lasts + 2], tf.zeros_like(firsts)
        words = tf.dynamic_stitch(places, [ids, *(marker + tf.size(forms) + number for number in range(4))])
        known = tf.gather(numbers_of(self._dictionary, spellings), ids)
        starts = marker + self._class_count
        tags = tf.dynamic_stitch(places, [known, starts + 1, starts, marker, marker])

        # Keras exports the variables that a function is seen to read, and it does not see `gather_nd`.
        by_history = self._by_history.read_value()

        def decide(tags: tf.Tensor, waiting: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
            ready = (tf.gather(tags, waiting - 1) >= 0) & (tf.gather(tags, waiting - 2) >= 0)
            waiting, at = tf.dynamic_partition(waiting, tf.cast(ready, tf.int32), 2)
            word, last = tf.gather(words, at), tf.gather(tags, at - 1)
            history = tf.stack([last, tf.gather(tags, at - 2)], axis=1)
            scores = tf.gather(own, word) + tf.gather_nd(by_history, history)
            scores += self._scores("i-1 tag+i word", tf.gather(self._history, last) + " " + tf.gather(context, word))
            for offset, table in by_offset.items():
                scores += tf.gather(table, tf.gather(words, at + offset))
            return tf.tensor_scatter_nd_update(tags, at[:, None], tf.argmax(scores, 1, tf.int32)), waiting

        state = tags, tf.cast(tf.where(tags < 0)[:, 0], tf.int32)
        shapes = (tf.TensorShape([None]),) * 2
        tags, _ = tf.while_loop(lambda _, waiting: tf.size(waiting) > 0, decide, state, shapes)
        return tf.gather(tags, slots)

    def __call__(self, tokens: GraphTokens) -> tf.Tensor:
        """For each token, an index into `english.TAGS`."""
        spellings = tokens.vocabulary
        for mark, spelling in self._spellings:
            if spelling != mark:
                spellings = tf.where(tokens.vocabulary == mark, spelling, spellings)
        guessed = tf.gather(self._class_tags, self._classes(spellings, tokens.ids, tokens.sentence_bounds))
        needs_context = is_word(tokens.vocabulary) | (tokens.vocabulary == "'")
        fixed = tf.gather(numbers_of(self._mark_tags, tokens.vocabulary), tokens.ids)
        return tf.where(tf.gather(needs_context, tokens.ids), guessed, fixed)
