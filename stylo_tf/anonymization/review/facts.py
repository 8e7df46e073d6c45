"""Facts that identify a person. They are pointed out, and never changed."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.anonymization.ru.syntax.protection import EMAIL, LINK

_STREET = (
    r"(?:ул\.|улиц[аеыу]|пр-т|просп\.|проспект[аеу]?|пер\.|переул(?:ок|к[аеу])|бульвар[аеу]?|шоссе"
    r"|наб\.|набережн(?:ая|ой))"
)
_FLAT = r"(?:кв\.|квартир[аеыу]) ?(?:№ ?)?\d+"
_STREET_NAME = r"(?:\d{1,3}-?[а-я]{0,2} )?[А-ЯЁ][\w-]+(?: [А-ЯЁ][\w-]+)?"
_HOUSE = r"(?:,? ?(?:(?:д\.|дом[ае]?|корп\.|кв\.|квартир[аеы]) ?(?:№ ?)?)?\d{1,4}[а-я]?\b){0,3}"
_MONTH = "(?:январ|феврал|март|апрел|ма|июн|июл|август|сентябр|октябр|ноябр|декабр)[ая]"
_PATTERNS = {
    "emails": EMAIL,
    "links": rf"{LINK}|(?<!\w)@\w{{3,}}",
    "phones": r"(?<![\d+])(?:\+\d{1,3}|8)[ -]?\(?\d{2,4}\)?(?:[ -]?\d){6,7}\b|\b\d{3}-\d\d-\d\d\b",
    "addresses": rf"\b(?i:{_STREET}) ?{_STREET_NAME}{_HOUSE}|\b{_STREET_NAME} {_STREET}{_HOUSE}|\b{_FLAT}",
    "dates": rf"\b\d\d?[./]\d\d?[./]\d{{2,4}}\b|\b\d\d? {_MONTH}\b(?: \d{{4}})?",
    "identifiers": r"\b\d(?:[ -]?\d){8,24}\b",
}
_FACT = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()))


@dataclass(frozen=True)
class Fact:
    """`kind` is "names", "phones", "emails", "addresses", "links", "dates" or "identifiers"."""

    kind: str
    text: str
    line: int


def line_numbers(text: str, offsets: Iterable[int]) -> list[int]:
    starts = [0, *(match.end() for match in re.finditer(r"\r\n|[\r\n]", text))]
    return [bisect_right(starts, offset) for offset in offsets]


def find_facts(parsed: ParsedText) -> list[Fact]:
    text = parsed.text
    spans = [(*match.span(), str(match.lastgroup)) for match in _FACT.finditer(text)]
    inside = {offset for start, end, _ in spans for offset in range(start, end)}
    names: list[tuple[int, int, str]] = []
    for start, end in parsed.name_spans():
        if names and text[names[-1][1] : start] == " " and start not in inside:
            names[-1] = (names[-1][0], end, "names")
        elif start not in inside:
            names.append((start, end, "names"))
    spans = sorted(spans + names)
    lines = line_numbers(text, (start for start, _, _ in spans))
    return [
        Fact(kind, text[start:end].rstrip(".,"), line) for (start, end, kind), line in zip(spans, lines, strict=True)
    ]
