"""A new order of phrases as the fewest patches, so that the words that stay are open to other edits."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from stylo_tf.anonymization.engine.edits import Edit, Patch
from stylo_tf.anonymization.engine.sentence import Passage, Word
from stylo_tf.anonymization.pricing.phrases import NOUNS, Phrase
from stylo_tf.anonymization.ru.syntax.seams import (
    capitalised,
    delete,
    insert_after,
    insert_before,
    opens_sentence,
    quote,
    replace,
)

_FROZEN_WEIGHT = 1000


class Move(NamedTuple):
    """A rearrangement. `risk` is what it adds to a candidate's cost, whatever the model makes of it.

    `details` are the words of long phrases that the model need not read.
    """

    kind: str
    patches: tuple[Patch, ...]
    risk: float
    relies_on: tuple[Word, ...] = ()
    details: tuple[Word, ...] = ()


def details_of(*phrases: Phrase) -> tuple[Word, ...]:
    """Each phrase's adjectives, and whatever follows its first noun."""
    details: list[Word] = []
    for words in phrases:
        noun = next((word for word in words if word.pos in NOUNS), None)
        if noun and len(words) > 2:
            details += [one for one in words if one.index > noun.index or (one.pos == "ADJF" and not one.has("Apro"))]
    return tuple(details)


def joint_cost(one: Edit, other: Edit) -> float:
    """Less than the sum, or a selector that goes by gain for cost would always take one and so shut out the other."""
    return max(one.cost, other.cost) + min(one.cost, other.cost) / 2


def put(first: Word, last: Word, text: str) -> Patch:
    return replace(first, last, capitalised(text) if opens_sentence(first) else text)


def _staying(phrases: Sequence[Phrase], order: Sequence[int]) -> tuple[int, ...]:
    """The heaviest run of phrases that keep their order. Pronouns are light: no other edit wants them."""
    weights = [
        sum(_FROZEN_WEIGHT if word.frozen else 1 if word.pos == "NPRO" else 3 for word in some) for some in phrases
    ]
    runs: list[tuple[int, tuple[int, ...]]] = []
    for number in order:
        weight, run = max(((weight, run) for weight, run in runs if run[-1] < number), default=(0, ()))
        runs.append((weight + weights[number], (*run, number)))
    return max(runs)[1]


def patches_for(passage: Passage, phrases: Sequence[Phrase], order: Sequence[int]) -> Iterator[Patch]:
    staying = _staying(phrases, order)
    old_gaps = pairwise([-1, *staying, len(phrases)])
    new_gaps = pairwise([-1, *map(order.index, staying), len(phrases)])
    for (before, after), (start, end) in zip(old_gaps, new_gaps, strict=True):
        old = [word for phrase in phrases[before + 1 : after] for word in phrase]
        text = " ".join(quote(passage, phrases[number][0], phrases[number][-1]) for number in order[start + 1 : end])
        if old and text:
            yield put(old[0], old[-1], text)
        elif old:
            yield delete(old[0], old[-1])
        elif text:
            yield insert_after(phrases[before][-1], text) if before >= 0 else insert_before(phrases[0][0], text)
