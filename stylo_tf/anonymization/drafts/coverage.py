"""Statements that one text has and the other lacks."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from stylo_tf.anonymization.drafts.matching import Matching
from stylo_tf.anonymization.engine.sentence import Word

# A statement is missing when this share of its weight is, and at least this much: about two telling words.
_MISSING_SHARE, _LEAST_WEIGHT = 0.55, 1.4
# Unless new words stand in its place, weighing this share of it: then it was only said another way.
_REWORDED = 0.4
# But a whole sentence this heavy that shares next to nothing with its stand-in has been replaced.
_HEAVY_SENTENCE, _UNRELATED_SHARE = 3.0, 0.85
_PLAINLY_MISSING_SHARE, _PLAINLY_MISSING_WEIGHT = 0.7, 2.2


class Missing(NamedTuple):
    words: Sequence[Word]
    plainly: bool


def _weights(matching: Matching, words: Sequence[Word]) -> tuple[float, float]:
    """Of these words: the weight that the other text lacks, and the whole."""
    places = [matching.place[word] for word in words if word in matching.place]
    return float(matching.lacking[places].sum()), float(matching.account.weights[places].sum())


def _judge(matching: Matching, words: Sequence[Word], is_sentence: bool) -> Missing | None:
    lacking, whole = _weights(matching, words)
    if lacking < max(_LEAST_WEIGHT, _MISSING_SHARE * whole):
        return None
    stand_in, _ = _weights(matching.reversed, matching.gap(words))
    if stand_in < _REWORDED * lacking:
        return Missing(words, is_sentence and lacking >= max(_PLAINLY_MISSING_WEIGHT, _PLAINLY_MISSING_SHARE * whole))
    if is_sentence and lacking >= max(_HEAVY_SENTENCE, _UNRELATED_SHARE * whole):
        return Missing(words, False)
    return None


def missing_statements(matching: Matching) -> Iterator[Missing]:
    """Whole sentences, or else clauses, alone or with the next."""
    for sentence in matching.account.sentences:
        if missing := _judge(matching, sentence.words, True):
            yield missing
            continue
        clauses = [clause for clause in matching.account.clauses if clause[0] in sentence.words]
        stretches = [*clauses, *([*first, *second] for first, second in pairwise(clauses))]
        if missing := next(filter(None, (_judge(matching, words, False) for words in stretches)), None):
            yield missing
