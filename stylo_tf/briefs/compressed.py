"""Compressed briefs: a sentence's lemmas without its function words, with hints or without, or only its keywords.

Written out, a brief is `он жить+прош+ед маленький город+мн ?`.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import zip_longest

from stylo_tf.briefs.grammemes import NUMBERS, case_of
from stylo_tf.briefs.plain import model_word
from stylo_tf.briefs.readings import readings_in_context
from stylo_tf.briefs.word_lists import FUNCTION_WORDS, PRONOUN_LEMMAS
from stylo_tf.models.rewriter.vocabulary import KIND_MARKS
from stylo_tf.text.morphology import Morphology, Parse

KINDS = tuple(KIND_MARKS)
HINTS = {
    "прош": "past",
    "наст": "pres",
    "буд": "futr",
    "повел": "impr",
    "инф": "INFN",
    "прич": "actv",
    "страд": "pssv",
    "деепр": "GRND",
    "сравн": "COMP",
    "ед": "sing",
    "мн": "plur",
}
_HINT_GRAMMEMES = frozenset(HINTS.values())
# Marks that a compressed brief drops, and the model supplies.
INNER_MARKS = frozenset({",", "—", ":", ";", ".", "!", "?", "…"})
UNUSUAL = frozenset({"Infr", "Slng", "Arch", "Litr", "Erro", "Dist", "Abbr", "Cmp2", "Supr", "V-ej", "V-be", "V-sh"})
PROPER = frozenset({"Name", "Surn", "Patr", "Geox"})
_NOT_FINITE = frozenset({"actv", "pssv", "GRND", "INFN", "COMP"})
_CITED = ({"masc"}, {"3per"}, {"excl"})


@dataclass(frozen=True)
class Item:
    """A lemma, with the grammemes that its form must have. A `fixed` word stands as it is.

    `spelling` is how the word was typed, which gives the result its capitals.
    """

    word: str
    hints: frozenset[str] = frozenset()
    fixed: bool = False
    spelling: str = field(default="", compare=False)

    def spelled(self, form: str) -> str:
        if self.spelling and (self.fixed or form == model_word(self.spelling).replace("ё", "е")):
            return self.spelling
        if len(self.spelling) > 1 and self.spelling.isupper():
            return form.upper()
        parts = zip_longest(form.split("-"), self.spelling.split("-")[: form.count("-") + 1], fillvalue="")
        return "-".join(part.capitalize() if typed[:1].isupper() else part for part, typed in parts)

    def __str__(self) -> str:
        return "+".join(
            [self.spelled(self.word), *(name for name, grammeme in HINTS.items() if grammeme in self.hints)]
        )


@dataclass(frozen=True)
class Brief:
    kind: str
    items: tuple[Item, ...]
    question: bool = False

    def __str__(self) -> str:
        return " ".join([*map(str, self.items), *["?"] * self.question])


def hints_of(reading: Parse) -> frozenset[str]:
    """Tense and number, and for a form that is not finite, which it is. A pronoun's number is part of its lemma."""
    return frozenset() if reading.pos == "NPRO" else reading.grammemes & _HINT_GRAMMEMES


def is_russian(word: str) -> bool:
    return "а" <= word[0] <= "я" and "а" <= word[-1] <= "я"


class Compressor:
    """Makes briefs of sentences, and knows the forms that an item may take."""

    def __init__(self, morphology: Morphology) -> None:
        self.morphology = morphology
        self._paradigm = lru_cache(maxsize=4096)(morphology.paradigm)
        self._cited = lru_cache(maxsize=2**17)(self._citation)

    def compress(self, forms: Sequence[str], kind: str, kept: Container[str] = ()) -> Brief:
        """`forms` are a sentence's tokens. The words in `kept` stay as they are."""
        items, words = [], list(map(model_word, forms))
        for form, word, reading in zip(forms, words, readings_in_context(words, self.morphology), strict=True):
            if word not in kept and (word in INNER_MARKS or word in FUNCTION_WORDS):
                continue
            if word in kept or not is_russian(word):
                items.append(Item(word, fixed=True, spelling=form))
            elif kind != "keywords" or (reading.lemma not in PRONOUN_LEMMAS and reading.pos != "ADVB"):
                items.append(Item(reading.lemma, hints_of(reading) if kind == "hinted" else frozenset(), spelling=form))
        return Brief(kind=kind, items=tuple(items), question="?" in words[-2:])

    def forms(self, item: Item) -> list[Parse]:
        """The forms that fit the hints; none for a word that has no such form."""
        paradigm = () if item.fixed else self._paradigm(item.word)
        if not paradigm:
            return [Parse(item.word, item.word, "UNKN", frozenset())]
        # A hint of tense alone asks for a finite verb.
        finite = item.hints - NUMBERS and not item.hints & _NOT_FINITE
        return [form for form in paradigm if item.hints <= form.grammemes and (form.pos == "VERB" or not finite)]

    def _citation(self, item: Item) -> str:
        def oddity(form: Parse) -> tuple[bool, ...]:
            short, oblique = form.pos in ("ADJS", "PRTS"), case_of(form) not in ("", "nomn")
            return bool(form.grammemes & UNUSUAL), short, oblique, *(not form.grammemes & cited for cited in _CITED)

        forms = self.forms(item) if item.hints else []
        if not forms or (item.hints <= {"sing", "INFN"} and any(form.word == item.word for form in forms)):
            return item.word
        return min(forms, key=oddity).word

    def model_words(self, brief: Brief) -> list[str]:
        """What the model reads. A hint costs no piece: `жить+прош+мн` is spelled «жили»."""
        return [KIND_MARKS[brief.kind], *map(self._cited, brief.items), "?" if brief.question else "."]
