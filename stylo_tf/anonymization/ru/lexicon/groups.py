"""Reads the lexicon's files, and finds its members in a sentence."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.lexicon.conditions import Condition, parse_conditions
from stylo_tf.anonymization.ru.syntax.grammar import VERBAL
from stylo_tf.anonymization.ru.syntax.register import REGISTERS
from stylo_tf.anonymization.ru.syntax.word_classes import DATA
from stylo_tf.errors import InputError

LEXICON_FOLDER = DATA / "lexicon"
PARTS_OF_SPEECH = {"verbs": VERBAL, "nouns": {"NOUN"}, "adjectives": {"ADJF", "ADJS", "COMP"}}
KINDS = (*PARTS_OF_SPEECH, "fixed")

_CONDITIONS = re.compile(r"\{[^}]*\}|\[[^]]*\]")
_FIRST_WORD = re.compile(r"(?:^|,)\s*<?([а-я-]+)")
_MEMBER = re.compile(
    rf"\s*(?P<way>[<>]?)(?P<text>(?:_,_|[а-я -])+?)(?::(?P<register>{'|'.join(REGISTERS)}))?"
    r"(?:\{(?P<source>[^}]*)\})?(?:\[(?P<target>[^]]*)\])?\s*(?:,|$)"
)


@dataclass(frozen=True, eq=False)
class Member:
    text: str
    register: str = ""
    replaceable: bool = True
    offered: bool = True
    if_replaced: tuple[Condition, ...] = ()
    if_offered: tuple[Condition, ...] = ()

    @cached_property
    def forms(self) -> tuple[str, ...]:
        return tuple(self.text.replace(",", " ,").split())


class Group(NamedTuple):
    kind: str
    members: tuple[Member, ...]
    conditions: tuple[Condition, ...] = ()
    origin: str = ""
    extra_cost: float = 0.0


def parse_group(line: str, kind: str, origin: str = "") -> Group:
    listed, _, conditions = (*line.split("|"), "", "")[:3]
    listed, members, position = listed.strip(), [], 0
    while position < len(listed):
        match = _MEMBER.match(listed, position)
        if not match:
            raise ValueError(f"cannot read the member at {listed[position:]!r}")
        limits = parse_conditions(match["source"] or ""), parse_conditions(match["target"] or "")
        text = match["text"].replace("_,_", ", ")
        members.append(Member(text, match["register"] or "", match["way"] != ">", match["way"] != "<", *limits))
        position = match.end()
    return Group(kind, tuple(members), parse_conditions(conditions), origin)


@dataclass(frozen=True, eq=False)
class Entry:
    """A line of the lexicon. It is parsed when one of its words is first met, which saves a second at start-up."""

    line: str
    kind: str
    origin: str

    def first_words(self) -> set[str]:
        return set(_FIRST_WORD.findall(_CONDITIONS.sub("", self.line.partition("|")[0])))

    @cached_property
    def group(self) -> Group:
        try:
            return parse_group(self.line, self.kind, self.origin)
        except ValueError as error:
            raise InputError(self.origin, str(error), "See README.md in the lexicon's folder") from error


class Lexicon:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = list(entries)
        self._by_first_word: dict[tuple[str, str], list[Entry]] = {}
        for entry in self.entries:
            for word in entry.first_words():
                self._by_first_word.setdefault((entry.kind, word), []).append(entry)
        self._starting_with = cache(self._find_starting_with)

    def _find_starting_with(self, kind: str, word: str) -> list[tuple[Group, Member]]:
        groups = (entry.group for entry in self._by_first_word.get((kind, word), ()))
        return [(group, one) for group in groups for one in group.members if one.replaceable and one.forms[0] == word]

    def inflected_at(self, word: Word) -> Iterator[tuple[Group, Member]]:
        for kind, parts_of_speech in PARTS_OF_SPEECH.items():
            if word.pos in parts_of_speech:
                yield from self._starting_with(kind, word.lemma)

    def fixed_at(self, word: Word) -> list[tuple[Group, Member]]:
        """The members that start at this word."""
        starting = self._starting_with("fixed", word.form)
        ahead = (word.form, *(later.form for later in islice(word.following(), 7))) if starting else ()
        return [(group, member) for group, member in starting if member.forms == ahead[: len(member.forms)]]


def _lines(pattern: str) -> Iterator[tuple[str, str]]:
    for path in sorted(LEXICON_FOLDER.glob(pattern)):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
            if line.strip() and not line.startswith("#"):
                yield f"{path.name}:{number}", line


@cache
def load_lexicon() -> Lexicon:
    entries = (Entry(line, kind, origin) for kind in KINDS for origin, line in _lines(f"{kind}*.txt"))
    return Lexicon(entries)
