"""Statements that one text has and the other lacks."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from stylo_tf.anonymization.drafts.matching import Matching
from stylo_tf.anonymization.engine.sentence import Word


class Signs(NamedTuple):
    """What tells a stretch that is missing from one that is only reworded. Weights count telling words."""

    # Its weight that the other text does not answer, as a logarithm and as a share.
    lacking: float
    lacking_share: float
    # The share of its weight whose words the other text has somewhere, answered or not.
    echoed_share: float
    # How many of the other text's words stand for it, and how much new weight, against its own.
    stand_in_words: float
    stand_in_weight: float
    # How much more this text has than the other in all, in unanswered weight and in letters, against its own.
    surplus_weight: float
    surplus_letters: float
    length: float
    is_sentence: float
    has_predicate: float
    constant: float = 1.0


# Logistic models, fitted to model-written drafts of tweets with and without a statement cut or added.
_DROPPED = Signs(
    lacking=1.2,
    lacking_share=1.8,
    echoed_share=-1.8,
    stand_in_words=-6.6,
    stand_in_weight=-1.8,
    surplus_weight=0.3,
    surplus_letters=1.3,
    length=0.5,
    is_sentence=2.0,
    has_predicate=0.3,
    constant=-1.9,
)
_INVENTED = Signs(
    lacking=0.4,
    lacking_share=3.4,
    echoed_share=-1.0,
    stand_in_words=-7.1,
    stand_in_weight=-2.8,
    surplus_weight=0.3,
    surplus_letters=0.8,
    length=1.7,
    is_sentence=2.5,
    has_predicate=0.3,
    constant=-5.4,
)
# In log-odds.
_DOUBTFUL, _PLAIN = 0.0, 1.8
_LEAST_WEIGHT = 0.8
# Other words in its place do not save a sentence, or a whole draft, that shares next to nothing with them.
_TELLING_WEIGHT, _REPLACED_SHARE, _UNRELATED_SHARE = 2.5, 0.9, 0.78


class Missing(NamedTuple):
    words: Sequence[Word]
    plainly: bool


def stretches(matching: Matching) -> Iterator[tuple[int, Sequence[Word], Signs]]:
    """Each sentence, clause and pair of clauses with something unanswered, and its sentence's number."""
    account, other = matching.account, matching.other
    surplus = matching.lacking.sum() - matching.reversed.lacking.sum()
    for number, sentence in enumerate(account.sentences):
        clauses = [clause for clause in account.clauses if clause[0] in sentence.words]
        whole = [word for clause in clauses for word in clause]
        for words in (whole, *(part for part in (*clauses, *(a + b for a, b in pairwise(clauses))) if part != whole)):
            places = account.places(words)
            lacking, weights = matching.lacking[places].sum(), account.weights[places]
            if lacking >= _LEAST_WEIGHT:
                drawn = matching.received[places].sum(axis=0)
                letters = sum(len(word.text) + 1 for word in words)
                yield (
                    number,
                    words,
                    Signs(
                        lacking=np.log(lacking),
                        lacking_share=lacking / weights.sum(),
                        echoed_share=weights @ list(map(matching.has_anywhere, words)) / weights.sum(),
                        stand_in_words=min(drawn.sum() / len(places), 1.5),
                        stand_in_weight=min(drawn @ matching.reversed.lacking / lacking, 1.5),
                        surplus_weight=np.clip(surplus / lacking, -1, 1.5),
                        surplus_letters=np.clip((len(account.text) - len(other.text)) / letters, -1, 1.5),
                        length=np.log(len(places)),
                        is_sentence=words is whole,
                        has_predicate=account.has_predicate(words),
                    ),
                )


def _lacks(matching: Matching, words: Sequence[Word], share: float) -> bool:
    places = matching.account.places(words)
    weight = matching.account.weights[places].sum()
    return bool(weight >= _TELLING_WEIGHT and matching.lacking[places].sum() >= share * weight)


def missing_statements(matching: Matching, *, invented: bool) -> list[Missing]:
    """At most one in a sentence. `invented` says that the matching looks from the draft."""
    best: dict[int, tuple[float, Sequence[Word]]] = {}
    for number, words, signs in stretches(matching):
        odds = float(np.dot(signs, _INVENTED if invented else _DROPPED))
        if odds > best.get(number, (_DOUBTFUL,))[0]:
            best[number] = odds, words
    for number, sentence in enumerate(matching.account.sentences):
        if number not in best and _lacks(matching, sentence.words, _REPLACED_SHARE):
            best[number] = _DOUBTFUL, sentence.words
    return [Missing(words, odds > _PLAIN) for odds, words in best.values()]


def are_unrelated(matching: Matching) -> bool:
    return all(_lacks(side, side.account.wording, _UNRELATED_SHARE) for side in (matching, matching.reversed))
