"""Shortened words. They look like other words («чел.», «им.»), and their full stops look like a sentence's."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from stylo_tf.anonymization.ru.syntax.word_classes import word_class
from stylo_tf.text.morphology import Parse
from stylo_tf.text.typography import folded

_LEADING, _CLOSING = word_class("leading_abbreviations"), word_class("closing_abbreviations")
_BEFORE_STOP = re.compile(r"(?<![\w-])(?P<word>[а-яёА-ЯЁ][а-яёА-ЯЁ-]{0,11})\.(?!\.)(?=(?P<gap> ?)(?P<next>.?))")
_CAPITAL_AFTER_STOP = re.compile(r"[а-яё]{2}[.!?]\s+[А-ЯЁ]|\A\W*[А-ЯЁ]")
_AFTER_NUMBER = re.compile(r"\d ?\Z")
# These end sentences as ordinary words too.
_ALSO_WORDS = frozenset({"им", "рис", "ген", "мед", "ок", "рук", "тех", "нем", "тел", "о", "с", "в", "к", "мин"})
_LONGEST_CLIPPED = 6


class Abbreviation(NamedTuple):
    """Spans the word and its full stop. One that `leads_on` ends no sentence."""

    start: int
    end: int
    leads_on: bool


def _may_be_clipped(word: str, readings: Sequence[Parse]) -> bool:
    if word[-1] in "аеиоуыэюяьй" or len(word) > _LONGEST_CLIPPED:
        return False
    return not readings[0].known or "Abbr" in readings[0].grammemes


def find_abbreviations(text: str, readings: Callable[[str], Sequence[Parse]]) -> Iterator[Abbreviation]:
    uses_capitals = bool(_CAPITAL_AFTER_STOP.search(text))
    for match in _BEFORE_STOP.finditer(text):
        word, following = folded(match["word"]), match["next"]
        counted = bool(_AFTER_NUMBER.search(text, max(match.start() - 2, 0), match.start()))
        runs_on = following in tuple(",;:/") or (following.islower() and (uses_capitals or not match["gap"]))
        is_initial = len(word) == 1 and match["word"].isupper() and word != "я"
        listed = word in _LEADING or word in _CLOSING
        if word in _ALSO_WORDS and not (counted or runs_on or following.isdigit() or len(word) == 1):
            # «Завод им. Кирова», but «Я отдал им. Они взяли».
            name = re.match(r"[А-ЯЁ]\.|[А-ЯЁ][а-яё]+", text[match.end() + 1 : match.end() + 30])
            listed = word == "им" and name is not None and readings(name[0].lower())[0].pos in ("NOUN", "UNKN")
        clipped = word[-1] not in "аеиоуыэюяьй" and (runs_on or counted) and len(word) <= _LONGEST_CLIPPED
        if listed or is_initial or clipped or (match["word"].islower() and _may_be_clipped(word, readings(word))):
            yield Abbreviation(
                *match.span(), leads_on=(listed and word in _LEADING and not counted) or (runs_on and listed)
            )
