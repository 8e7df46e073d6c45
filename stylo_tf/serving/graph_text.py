"""The tokeniser and the sentence splitter of `stylo_tf.text.tokens`, in core TensorFlow ops.

Patterns and word lists are the front end's own. There are no variables, tables or Python callbacks, so a SavedModel
that calls `tokenize_in_graph` has nothing to track and runs in a stock TensorFlow Serving.
"""

from typing import NamedTuple

import tensorflow as tf

from stylo_tf.serving.graph_unicode import compose, decompose, starts_with
from stylo_tf.text import patterns, tokens, typography
from stylo_tf.text.typography import CLOSING_QUOTE, DASH, ELLIPSIS, OPENING_QUOTE

# Both are blanks that no token holds, so one can stand in for the other.
_SEPARATOR, _OTHER_BLANK = "\x01", "\x02"


class GraphTokens(NamedTuple):
    """As `Tokens`: token `i` has the normal form `vocabulary[ids[i]]`, and sentence `s` holds the tokens from
    `sentence_bounds[s]` up to `sentence_bounds[s + 1]`. Both are int32.
    """

    vocabulary: tf.Tensor
    ids: tf.Tensor
    sentence_bounds: tf.Tensor

    def forms(self) -> tf.Tensor:
        return tf.gather(self.vocabulary, self.ids)


def matches(strings: tf.Tensor, pattern: str) -> tf.Tensor:
    return tf.strings.regex_full_match(strings, f"(?s){pattern}")


def holds(strings: tf.Tensor, pattern: str) -> tf.Tensor:
    return matches(strings, f".*{pattern}.*")


def is_word(forms: tf.Tensor) -> tf.Tensor:
    """Whether each token is a word or a number, not a mark."""
    return holds(forms, patterns.LETTER)


def _translate(strings: tf.Tensor, table: dict[int, int]) -> tf.Tensor:
    for old, new in table.items():
        strings = tf.strings.regex_replace(strings, chr(old), chr(new))
    return strings


def _without_look_alikes(words: tf.Tensor) -> tf.Tensor:
    parts = tf.strings.split(words, "-")
    twins = _translate(parts.values, typography.LOOK_ALIKES)
    russian = holds(parts.values, typography.CYRILLIC) & ~holds(twins, typography.LATIN)
    return tf.strings.reduce_join(parts.with_values(tf.where(russian, twins, parts.values)), axis=1, separator="-")


def _word_forms(words: tf.Tensor) -> tf.Tensor:
    words = decompose(tf.strings.regex_replace(words, patterns.SPACE, ""))
    unstressed = tf.strings.regex_replace(words, typography.STRESS, "")
    words = compose(tf.where(holds(words, typography.CYRILLIC), unstressed, words))
    words = tf.strings.regex_replace(words, f"[{patterns.APOSTROPHES}]", "'")
    words = tf.strings.regex_replace(words, f"[{patterns.HYPHENS}]", "-")
    return _translate(_without_look_alikes(words), str.maketrans("ёЁ", "еЕ"))


def _mark_forms(marks: tf.Tensor) -> tf.Tensor:
    for pattern, form in (
        (f"[{patterns.QUOTES}]|[{patterns.APOSTROPHES}]{{2}}", '"'),
        (f"[{patterns.APOSTROPHES}]", "'"),
        (f"{ELLIPSIS}.*|\\..+", ELLIPSIS),
        (f"[{patterns.DASHES}]+", DASH),
        *((f"\\{bracket}", form) for bracket, form in typography.BRACKETS.items()),
    ):
        marks = tf.where(matches(marks, pattern), form, marks)
    return marks


def _normal_forms(pieces: tf.Tensor) -> tf.Tensor:
    kinds = tf.where(matches(pieces, "[0-9A-Za-z]+"), 0, tf.where(is_word(pieces), 1, 2))
    plain, words, marks = tf.dynamic_partition(pieces, kinds, 3)
    positions = tf.dynamic_partition(tf.range(tf.size(pieces)), kinds, 3)
    return tf.dynamic_stitch(positions, [plain, _word_forms(words), _mark_forms(marks)])


def _split(text: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor, tf.Tensor]:
    """The vocabulary, which starts with the two quotes; each token's index in it; and whether space precedes it."""
    text = tf.strings.regex_replace(tf.strings.unicode_transcode(text, "UTF-8", "UTF-8"), _SEPARATOR, _OTHER_BLANK)
    marked = tf.strings.regex_replace(" " + text, f"{patterns.SPACE}*(?:{patterns.TOKEN})", f"\\0{_SEPARATOR}")
    chunks, chunk_ids = tf.unique(tf.strings.split(marked, _SEPARATOR)[:-1])
    bare = tf.strings.regex_replace(chunks, f"^{patterns.SPACE}+", "")
    pieces = tf.strings.split(
        tf.strings.regex_replace(bare, f"(?s){patterns.CLITIC}", f"\\1{_SEPARATOR}\\2"), _SEPARATOR
    )
    vocabulary, ids = tf.unique(tf.concat([[OPENING_QUOTE, CLOSING_QUOTE], _normal_forms(pieces.values)], 0))

    firsts, lasts = tf.gather(pieces.row_starts(), chunk_ids), tf.gather(pieces.row_limits(), chunk_ids)
    rows = tf.ragged.range(firsts, lasts)
    owners = rows.value_rowids()
    spaced = tf.gather(tf.gather(bare != chunks, chunk_ids), owners) & (rows.values == tf.gather(firsts, owners))
    return vocabulary, tf.gather(ids[2:], rows.values), spaced


def _ahead(flags: tf.Tensor, beyond: bool = False) -> tf.Tensor:
    return tf.concat([flags, [beyond]], 0)[1:]


def _behind(flags: tf.Tensor, beyond: bool = False) -> tf.Tensor:
    return tf.concat([[beyond], flags], 0)[:-1]


def _among(vocabulary: tf.Tensor, ids: tf.Tensor, *forms: str) -> tf.Tensor:
    return tf.gather(tf.reduce_any(vocabulary[:, None] == tf.constant(forms), axis=1), ids)


def _with_directed_quotes(vocabulary: tf.Tensor, ids: tf.Tensor, spaced: tf.Tensor) -> tf.Tensor:
    quote = _among(vocabulary, ids, '"', "'")
    leans_right = ~_ahead(spaced | _among(vocabulary, ids, *tokens.NEVER_AFTER_OPENING_QUOTE), beyond=True)
    after_opener = _behind(_among(vocabulary, ids, *tokens.BEFORE_OPENING_QUOTE), beyond=True)
    possessive = _among(vocabulary, ids, "'") & ~spaced & _behind(tf.gather(matches(vocabulary, ".*s"), ids))
    return tf.where(quote & leans_right & (spaced | after_opener), 0, tf.where(quote & ~possessive, 1, ids))


def _sentence_starts(vocabulary: tf.Tensor, ids: tf.Tensor, spaced: tf.Tensor) -> tf.Tensor:
    stop, closer, opener = (_among(vocabulary, ids, *forms) for forms in (tokens.STOPS, tokens.CLOSERS, tokens.OPENERS))
    capital = tf.gather(starts_with(vocabulary, str.isupper) | matches(vocabulary, "[0-9].*"), ids)
    lower_case = tf.gather(starts_with(vocabulary, str.islower), ids)
    full_word = tf.gather(tf.strings.length(vocabulary, unit="UTF8_CHAR") >= tokens.SHORTEST_FULL_WORD, ids)
    ended = stop | closer & _behind(stop | closer & _behind(stop))
    begins = capital | opener & _ahead(capital | opener & _ahead(capital))
    lower_case_start = _behind(_among(vocabulary, ids, ".") & _behind(full_word)) & spaced & lower_case
    wide = _among(vocabulary, ids, *tokens.WIDE_STOPS)
    wide_start = _behind(wide | closer & _behind(wide | closer & _behind(wide))) & ~(wide | closer)
    return _behind(ended) & begins | lower_case_start | wide_start


def _closes_abbreviation(vocabulary: tf.Tensor, ids: tf.Tensor) -> tf.Tensor:
    start, end = (_among(vocabulary, ids, *forms) for forms in (tokens.ABBREVIATION_STARTS, tokens.ABBREVIATION_ENDS))
    return _among(vocabulary, ids, ".") & _behind(end & _behind(start))


def true_positions(flags: tf.Tensor) -> tf.Tensor:
    return tf.cast(tf.where(flags)[:, 0], tf.int32)


def _sentence_bounds(starts_sentence: tf.Tensor) -> tf.Tensor:
    position = tf.range(tf.size(starts_sentence))
    starts_sentence |= position == 0
    first = tf.gather(true_positions(starts_sentence), tf.cumsum(tf.cast(starts_sentence, tf.int32)) - 1)
    return tf.concat([true_positions((position - first) % tokens.MAX_SENTENCE_TOKENS == 0), [tf.size(position)]], 0)


def tokenize_in_graph(text: tf.Tensor) -> GraphTokens:
    """Splits one scalar string as `tokenize` does. Bytes that are not UTF-8 read as U+FFFD."""
    vocabulary, ids, spaced = _split(tf.ensure_shape(text, []))
    kept = true_positions(~_closes_abbreviation(vocabulary, ids))
    ids, spaced = tf.gather(ids, kept), tf.gather(spaced, kept)
    ids = _with_directed_quotes(vocabulary, ids, spaced)
    return GraphTokens(vocabulary, ids, _sentence_bounds(_sentence_starts(vocabulary, ids, spaced)))
