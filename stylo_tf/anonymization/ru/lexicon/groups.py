"""Reads the lexicon's files, and finds its words in a sentence."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice

from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.lexicon.conditions import Condition, parse_conditions
from stylo_tf.anonymization.ru.syntax.grammar import VERBAL
from stylo_tf.anonymization.ru.syntax.word_classes import DATA
from stylo_tf.errors import InputError

PARTS_OF_SPEECH = {"verbs": VERBAL, "nouns": {"NOUN"}, "adjectives": {"ADJF", "ADJS", "COMP"}}
KINDS = (*PARTS_OF_SPEECH, "fixed")

_WORD_END = re.compile("[ :_]")
_MEMBER = re.compile(
    r"\s*(?P<modern>\*?)(?P<text>(?:_,_|[а-я -])+?)(?::(?P<register>book|coll|old))?"
    r"(?:\[(?P<limits>[^]]*)\])?\s*(?:,|$)"
)
_LONGEST_PHRASE = 8


@dataclass(frozen=True, eq=False)
class Member:
    """Only a `modern` synonym is offered in a text that is not dated."""

    text: str
    register: str = ""
    modern: bool = False
    conditions: tuple[Condition, ...] = ()

    @cached_property
    def forms(self) -> tuple[str, ...]:
        return tuple(self.text.replace(",", " ,").split())


@dataclass(frozen=True, eq=False)
class Group:
    """A word in one of its senses, and what may replace it where `conditions` hold."""

    kind: str
    word: Member
    synonyms: tuple[Member, ...]
    conditions: tuple[Condition, ...] = ()
    vetted: bool = True


def _members(listed: str) -> Iterator[Member]:
    position = 0
    while position < len(listed) or not position:
        if not (match := _MEMBER.match(listed, position)):
            raise ValueError(f"cannot read the word at {listed[position:]!r}")
        yield Member(
            text=match["text"].replace("_,_", ", "),
            register=match["register"] or "",
            modern=bool(match["modern"]),
            conditions=parse_conditions(match["limits"] or ""),
        )
        position = match.end()


def parse_group(line: str, kind: str) -> Group:
    words, _, conditions = (*line.split("|"), "", "")[:3]
    word, _, synonyms = words.partition(">")
    try:
        return Group(kind, next(_members(word)), tuple(_members(synonyms.strip())), parse_conditions(conditions))
    except ValueError as error:
        raise InputError(f"{kind}.txt: {words.strip()}", str(error), "See README.md in the lexicon's folder") from error


class Lexicon:
    """Takes the lines of each kind. A line is parsed only when its word is first met."""

    def __init__(self, lines: Mapping[str, Iterable[str]]) -> None:
        self._lines: dict[tuple[str, str], list[str]] = {}
        for kind in lines:
            for line in lines[kind]:
                self._lines.setdefault((kind, _WORD_END.split(line, maxsplit=1)[0]), []).append(line)
        self._starting_with = cache(self._parse)

    def _parse(self, kind: str, word: str) -> list[Group]:
        return [parse_group(line, kind) for line in self._lines.get((kind, word), ())]

    def inflected_at(self, word: Word) -> list[Group]:
        kinds = (kind for kind, parts_of_speech in PARTS_OF_SPEECH.items() if word.pos in parts_of_speech)
        return [group for kind in kinds for group in self._starting_with(kind, word.lemma)]

    def fixed_at(self, word: Word) -> list[Group]:
        """The groups whose word or phrase starts here."""
        starting = self._starting_with("fixed", word.form)
        ahead = (word.form, *(later.form for later in islice(word.following(), _LONGEST_PHRASE))) if starting else ()
        return [group for group in starting if group.word.forms == ahead[: len(group.word.forms)]]


def shipped_lines(kind: str) -> list[str]:
    return (DATA / "lexicon" / f"{kind}.txt").read_text(encoding="utf-8").splitlines()


@cache
def load_lexicon() -> Lexicon:
    return Lexicon({kind: shipped_lines(kind) for kind in KINDS})
