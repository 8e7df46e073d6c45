"""Whether a text is plainly not in a model's language. A graph cannot call the library that names languages."""

from typing import NamedTuple

import tensorflow as tf

from stylo_tf.serving.graph_text import GraphTokens, matches


class _Signs(NamedTuple):
    """Patterns of lower-case words. `most_others` is how many words in other alphabets may come for each of its own."""

    spelling: str
    frequent: str
    neighbours: str
    most_others: float


def _any_of(words: str) -> str:
    return "|".join(words.split())


_SIGNS = {
    "en": _Signs(
        spelling="[a-z][-'.a-z]*",
        frequent=_any_of(
            "the and of to that it with you he she they this is are were have had not be for but his my at by from"
        ),
        neighbours=_any_of(
            "le les la des du et est une nous vous ils dans pour pas qui que je il der das und ist nicht ich wir sie "
            "ein eine mit zu auf den sind el los las por una del para y es pero che di della sono het een ik niet van "
            "dat zijn não uma os och att det är og ikke się nie jest na de en"
        ),
        most_others=0.5,
    ),
    "ru": _Signs(
        spelling="[а-я][-.а-я]*",
        frequent=_any_of("и в не на что он я с как это но к у из по так все она мы вы был была было бы же его для"),
        # The patterns are for other Cyrillic letters, and for the hard sign of Bulgarian and of the old spelling.
        neighbours=_any_of("се са ще че като това ги си беше що це з як але та й мене гэта .*[ѐ-ӿ].* .*ъ .*ъ[^еюя].*"),
        # Russian prose quotes French and English at length.
        most_others=2.0,
    ),
}
_LEAST_TELLING_SHARE, _WORDS_TO_JUDGE_BY = 0.07, 80


def is_foreign(tokens: GraphTokens, language: str) -> tf.Tensor:
    """By its alphabet and its frequent words."""
    signs, forms = _SIGNS[language], tf.strings.lower(tokens.vocabulary, encoding="utf-8")
    counts = tf.cast(tf.math.bincount(tokens.ids, minlength=tf.size(forms)), tf.float32)

    def occurrences(pattern: str) -> tf.Tensor:
        return tf.where(matches(forms, f"(?:{pattern})"), counts, 0.0)

    foreign = occurrences(signs.neighbours)
    words, spelled, telling = (tf.reduce_sum(occurrences(each)) for each in (r"\pL.*", signs.spelling, signs.frequent))
    outvoted = (tf.reduce_sum(foreign) > telling) & (tf.math.count_nonzero(foreign) > 2)
    unfamiliar = (spelled >= _WORDS_TO_JUDGE_BY) & (telling < _LEAST_TELLING_SHARE * spelled)
    return (words - spelled > signs.most_others * spelled) | outvoted | unfamiliar
