"""Identifying facts as a plain list. They are pointed out, and never changed."""

from dataclasses import dataclass

from stylo_tf.anonymization.ru.giveaways.facts import find_facts
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.text.spans import line_numbers

_KINDS = {
    **dict.fromkeys(("person", "place", "organization"), "names"),
    **dict.fromkeys(("card", "document", "number"), "identifiers"),
    **dict.fromkeys(("link", "account"), "links"),
    **dict.fromkeys(("date", "time"), "dates"),
    **{"phone": "phones", "email": "emails", "address": "addresses"},
}


@dataclass(frozen=True)
class Fact:
    """`kind` is "names", "phones", "emails", "addresses", "links", "dates" or "identifiers"."""

    kind: str
    text: str
    line: int


def list_facts(parsed: ParsedText) -> tuple[Fact, ...]:
    """In the text's order, with the names that are too well known to be findings."""
    text, clues = parsed.text, [clue for clue in find_facts(parsed) if clue.kind in _KINDS]
    lines = line_numbers(text, (clue.start for clue in clues))
    return tuple(
        Fact(kind=_KINDS[clue.kind], text=text[clue.start : clue.end], line=line)
        for clue, line in zip(clues, lines, strict=True)
    )
