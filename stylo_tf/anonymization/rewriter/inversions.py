"""Marked word orders. They are grammatical, and old prose, from which the model learned, uses them more than we do."""

from collections.abc import Sequence
from itertools import combinations

from stylo_tf.anonymization.rewriter.phrases import HEADS, Phrase
from stylo_tf.anonymization.syntax.grammar import case_of


def _has(phrase: Phrase, *parts_of_speech: str) -> bool:
    return any(word.pos in parts_of_speech for word in phrase)


def _is_object(phrase: Phrase) -> bool:
    return phrase[0].pos != "PREP" and case_of(phrase[0].readings[0]) not in ("", "nomn")


def _is_inversion(overtaking: Phrase, overtaken: Phrase, opens: bool, closes: bool) -> bool:
    """`opens` says that the first phrase now opens the clause, and `closes` that the second now closes it."""
    if _has(overtaken, *HEADS):
        noun = _has(overtaking, "NOUN") and case_of(overtaking[0].readings[0]) != "nomn"
        return noun and (closes or _is_object(overtaking))
    if _has(overtaking, *HEADS):
        return overtaken[-1].pos == "ADVB"
    return opens and _is_object(overtaking) and _has(overtaking, "NOUN")


def is_marked(phrases: Sequence[Phrase], order: Sequence[int]) -> bool:
    """Whether an order puts an object before its verb or first in the clause, or an adverb after its verb."""
    return any(
        first > second and _is_inversion(phrases[first], phrases[second], first == order[0], second == order[-1])
        for first, second in combinations(order, 2)
    )
