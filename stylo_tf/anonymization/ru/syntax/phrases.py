"""Finds the edges of simple noun and prepositional phrases."""

from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.syntax.disambiguation import attributes_of
from stylo_tf.anonymization.ru.syntax.grammar import ATTRIBUTES, case_of

_LONGEST_TAIL = 2


def _noun_after_attributes(first: Word) -> Word | None:
    noun = next((word for word in (first, *first.following()) if word.pos not in ATTRIBUTES), None)
    if not noun or noun.pos != "NOUN" or not (noun.sure or noun.is_name):
        return None
    return noun if len(attributes_of(noun)) >= noun.index - first.index else None


def noun_phrase(first: Word) -> tuple[Word, Word] | None:
    """The noun and the last word of a phrase of adjectives, a noun, and its genitives or further names."""
    noun = last = _noun_after_attributes(first)
    if not noun or not last:
        return None
    for _ in range(_LONGEST_TAIL):
        tail = _noun_after_attributes(last.after)
        genitive = tail and tail.head is last and any(case_of(reading) == "gent" for reading in tail.readings)
        if not tail or not (genitive or (tail.is_name and last.has("anim"))):
            break
        last = tail
    return noun, last


def prepositional_phrase(preposition: Word) -> tuple[Word, Word] | None:
    """As `noun_phrase`, for the phrase that a preposition opens."""
    return noun_phrase(preposition.after) if preposition.pos == "PREP" else None
