"""The words that carry a text's facts, besides its names."""

import re

from stylo_tf.anonymization.ru.syntax.word_classes import word_class
from stylo_tf.text.morphology import Parse

_NEGATION = re.compile(
    "не|ни|нет|нету|нельзя|без|безо|ни(?:кто|кого|кому|кем|что|чего|чему|чем|где|куда|откуда|когда|как|сколько|чуть|чей)"
    "|никак[а-я]{2,3}|не(?:кого|кому|кем|чего|чему|чем|где|куда|откуда|зачем)"
)
_DATES_AND_COUNTS = word_class("months") | word_class("weekdays") | word_class("counting_nouns")
_VAGUE_NUMERALS = word_class("vague_numerals")


def guarded_kind(form: str, reading: Parse) -> str | None:
    if _NEGATION.fullmatch(form):
        return "negation"
    counts = reading.pos in ("NUMB", "NUMR") or "Anum" in reading.grammemes or reading.lemma in _DATES_AND_COUNTS
    return "number" if counts and reading.lemma not in _VAGUE_NUMERALS else None
