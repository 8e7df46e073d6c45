"""A new order of phrases as the fewest patches, so that the words that stay are open to other edits."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from stylo_tf.anonymization.edits.base import (
    Patch,
    capitalised,
    delete,
    insert_after,
    insert_before,
    opens_sentence,
    quote,
    replace,
)
from stylo_tf.anonymization.rewriter.phrases import Phrase
from stylo_tf.anonymization.syntax.sentence import Passage

_FROZEN_WEIGHT = 1000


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
            yield replace(old[0], old[-1], capitalised(text) if opens_sentence(old[0]) else text)
        elif old:
            yield delete(old[0], old[-1])
        elif text:
            yield insert_after(phrases[before][-1], text) if before >= 0 else insert_before(phrases[0][0], text)
