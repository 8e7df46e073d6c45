"""Facts that identify a person, in any letter case."""

import re
from collections.abc import Iterable, Iterator, Sequence

from stylo_tf.anonymization.ru.giveaways.clues import Clue
from stylo_tf.anonymization.ru.giveaways.fact_patterns import AFTER_PHONES, BEFORE_PHONES, CASED, MONTH
from stylo_tf.anonymization.ru.syntax.disambiguation import NAME_GRAMMEMES
from stylo_tf.anonymization.ru.syntax.entities import Entity
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.anonymization.ru.syntax.protection import span_mask
from stylo_tf.text.typography import folded

_MANY_DIGITS = re.compile(r"\d(?:\D{0,2}\d){8}")
_NAMING = NAME_GRAMMEMES | {"Abbr"}
_RUSSIAN = re.compile("[а-я]")
_NAME_ENDING = re.compile("(?:[ое]вн?|[иы]н|[сц]к|[иы]ч|ян|[ую]к|енк|дзе|швили)(?:[аеоуы]|ий|ая|ой|[ыо]м|ого|ому)?$")
_BLANKS = {"phone": "[телефон]", "email": "[почта]", "account": "[аккаунт]", "card": "[карта]", "address": "[адрес]"}
_AFTER_PREPOSITION = re.compile(r"\b(?:с|со|до|по|от|к|на|после|за|и|было|сегодня)\s\Z|[-–—]\s?\Z", re.IGNORECASE)
# Each keeps a text's length: «İ» alone grows in lower case.
_PLAIN = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u2009": " ", "\u2011": "-", "İ": "I"})


def _written(text: str, kinds: Iterable[tuple[str, Sequence[str]]]) -> Iterator[Clue]:
    lower = text.lower()
    for kind, patterns in kinds:
        for pattern in patterns:
            for match in re.finditer(pattern, text if pattern in CASED else lower):
                start, end = match.span(match.lastgroup or 0)
                yield Clue(kind, start, start + len(text[start:end].rstrip(".,;:!?) " if kind == "link" else ", ")))


def _phones(text: str) -> Iterator[Clue]:
    if _MANY_DIGITS.search(text):
        import phonenumbers

        # A number that no operator has given out is still meant as one.
        for match in phonenumbers.PhoneNumberMatcher(text, "RU", phonenumbers.Leniency.POSSIBLE):
            if match.raw_string[0] in "+(" or (match.raw_string[0] in "789" and "." not in match.raw_string):
                yield Clue("phone", match.start, match.end)


def _opens_sentence(text: str, start: int) -> bool:
    return text[max(start - 9, 0) : start].rstrip(" ")[-1:] in ("", *".!?…\n")


def _vaguer(clue: Clue, text: str) -> str | None:
    month = re.search(MONTH, text[clue.start : clue.end].lower()) if clue.kind == "date" else None
    if month and not _AFTER_PREPOSITION.search(text, max(clue.start - 9, 0), clue.start):
        opens = _opens_sentence(text, clue.start)
        return f"{'В' if opens else 'в'} {month[0][:-1]}е{text[clue.start + month.end() : clue.end]}"
    return _BLANKS.get(clue.kind)


def _is_name(parsed: ParsedText, entity: Entity) -> bool:
    """The tagger takes many a word for a name. Where no capital says so, the dictionary or the ending must."""
    word = parsed.text[entity.start : entity.end]
    readings = parsed.readings(form := folded(word))
    best, has_capital = readings[0], not word.islower() and not _opens_sentence(parsed.text, entity.start)
    if " " in word:
        return "Apro" not in parsed.readings(form.split()[0])[0].grammemes
    if not _RUSSIAN.match(form) or word.isupper():
        return True
    if best.known:
        return any(found.grammemes & _NAMING for found in readings) or (has_capital and best.pos in ("NOUN", "ADJF"))
    return has_capital or bool(_NAME_ENDING.search(form)) or (entity.kind != "person" and best.pos == "NOUN")


def find_names(parsed: ParsedText) -> list[Entity]:
    return [entity for entity in parsed.entities if _is_name(parsed, entity)]


def find_facts(parsed: ParsedText) -> list[Clue]:
    """In the text's order. No two overlap."""
    text, clues = parsed.text.translate(_PLAIN), []
    taken = span_mask(len(text), ())
    names = (Clue(kind, start, end) for start, end, kind in find_names(parsed))
    for clue in (*_written(text, BEFORE_PHONES), *_phones(text), *_written(text, AFTER_PHONES), *names):
        if not taken[clue.start : clue.end].any():
            taken[clue.start : clue.end] = True
            clues.append(clue._replace(replacement=_vaguer(clue, text)))
    return sorted(clues, key=lambda clue: clue.start)
