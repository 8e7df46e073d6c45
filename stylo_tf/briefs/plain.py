"""A plain brief: a text's own words, with marks and function words in one spelling."""

from collections.abc import Sequence

from stylo_tf.briefs.word_lists import NEUTRAL_SPELLINGS
from stylo_tf.text.tokens import split_forms
from stylo_tf.text.typography import CLOSING_QUOTE, ELLIPSIS, OPENING_QUOTE

BORDER = ","
_FINAL_STOPS = (".", "!", ELLIPSIS)
_BORDERS = {BORDER, ";", ":", *_FINAL_STOPS}
_SPELLINGS = {OPENING_QUOTE: '"', CLOSING_QUOTE: '"'}


def model_word(form: str) -> str:
    """A token's normal form as the model spells it."""
    return _SPELLINGS.get(form, form.lower())


def model_words(text: str) -> list[str]:
    return [model_word(form) for form in split_forms(text)]


def plain_brief(words: Sequence[str]) -> list[str]:
    """The part of the brief that needs no chance: marks become clause borders, and function words get one spelling."""
    brief: list[str] = []
    place = 0
    while place < len(words):
        pair = tuple(words[place : place + 2])
        taken = pair if pair in NEUTRAL_SPELLINGS else pair[:1]
        place += len(taken)
        if taken[0] not in _BORDERS:
            brief += NEUTRAL_SPELLINGS.get(taken, taken)
        elif brief[-1:] != [BORDER]:
            brief.append("." if place == len(words) and taken[0] in _FINAL_STOPS else BORDER)
    return brief
