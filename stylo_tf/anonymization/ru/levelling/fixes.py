"""What a levelling rule finds, and the few ways in which rules rewrite words."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from stylo_tf.anonymization.engine.edits import Replacement
from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.syntax.word_classes import DATA

TABLES = DATA / "levelling"
LETTER, LOWER, UPPER = "[а-яёА-ЯЁ]", "[а-яё]", "[А-ЯЁ]"


@dataclass(frozen=True)
class Fix:
    """Replacements in the text's order, made together or not at all. One that is not `sure` is only pointed out."""

    rule: str
    replacements: tuple[Replacement, ...]
    sure: bool = True


def fix(rule: str, start: int, end: int, text: str, *, sure: bool = True) -> Fix:
    return Fix(rule=rule, replacements=(Replacement(start, end, text),), sure=sure)


def joint_fix(rule: str, replacements: Sequence[Replacement], *, sure: bool = True) -> Fix:
    return Fix(rule=rule, replacements=tuple(sorted(replacements)), sure=sure)


@cache
def _lists() -> dict[str, str]:
    return tomllib.loads((TABLES / "words.toml").read_text(encoding="utf-8"))


@cache
def listed(name: str) -> frozenset[str]:
    """A list from `words.toml`. An underscore there stands for a space."""
    return frozenset(word.replace("_", " ") for word in _lists()[name].split())


def cased_like(model: str, text: str) -> str:
    return text[:1].upper() + text[1:] if model[:1].isupper() else text


def reworded(rule: str, first: Word, last: Word, text: str, *, sure: bool = True) -> Fix:
    return fix(rule, first.start, last.end, cased_like(first.text, text), sure=sure)


def opening_with(word: Word, start: int, lead: str = "") -> Replacement:
    """Makes `word` open a sentence, with `lead` in place of all that lies between `start` and it."""
    if word.text[0].islower() and not word.text[0].isascii():
        return Replacement(start, word.start + 1, lead + word.text[0].upper())
    return Replacement(start, word.start, lead)


def can_open(word: Word) -> bool:
    """A mark, or a Latin word in lower case, makes a poor start of a sentence."""
    return word.text == "«" or not (word.is_mark or (word.text[0].isascii() and word.text[0].islower()))
