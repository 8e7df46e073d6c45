"""Tables of phrases, each with what replaces it and where. `data/ru/levelling/README.md` gives the format."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile

from stylo_tf.anonymization.engine.sentence import Sentence, Word, cuts_set_phrase
from stylo_tf.anonymization.ru.levelling.fixes import TABLES, listed

_STEM = 4
_NEAR = 15
_PLACES: dict[str, Callable[[Word, Word], Iterable[Word]]] = {
    "self": lambda first, last: [last],
    "prev": lambda first, last: [first.before],
    "prev2": lambda first, last: [first.before.before],
    "next": lambda first, last: [last.after],
    "next2": lambda first, last: [last.after.after],
    "behind": lambda first, last: takewhile(lambda word: not word.is_mark, islice(first.preceding(), _NEAR)),
    "ahead": lambda first, last: takewhile(lambda word: not word.is_mark, islice(last.following(), _NEAR)),
    "earlier": lambda first, last: islice(first.preceding(), 2 * _NEAR),
    "later": lambda first, last: islice(last.following(), 2 * _NEAR),
}
FLAGS = frozenset({"unsure", "commas", "bare", "opening"})


def _is(word: Word, test: str) -> bool:
    if test == "^":
        return not word
    if test[0] == "@":
        return word.form in listed(test[1:]) or word.lemma in listed(test[1:])
    if test[0] == "=":
        return word.lemma == test[1:]
    if test.isascii() and test[0].isalnum():
        return any({reading.pos, *reading.grammemes}.issuperset(test.split("+")) for reading in word.readings)
    return word.form == test


@dataclass(frozen=True)
class Condition:
    place: str
    tests: tuple[str, ...]
    wanted: bool

    def holds(self, first: Word, last: Word) -> bool:
        return any(_is(word, test) for word in _PLACES[self.place](first, last) for test in self.tests) == self.wanted


@dataclass(frozen=True)
class Entry:
    rule: str
    forms: tuple[str, ...]
    written: str
    conditions: tuple[Condition, ...]
    flags: frozenset[str]


@dataclass(frozen=True)
class Match:
    entry: Entry
    first: Word
    last: Word

    @property
    def written(self) -> str:
        """With the ending that a `*` stands for."""
        return self.entry.written.replace("*", self.last.form[len(self.entry.forms[-1]) - 1 :])

    @property
    def breaks_set_phrase(self) -> bool:
        return cuts_set_phrase((self.first, self.last), self.first.index, self.last.index + 1)


def _entries(rule: str, line: str) -> Iterator[Entry]:
    head, *options = (part.strip() for part in line.split(" ; "))
    phrases, _, written = head.partition(" => ")
    conditions = []
    for option in options:
        place, _, tests = option.removeprefix("not ").partition(": ")
        if place not in _PLACES and option not in FLAGS:
            raise ValueError(f"No such condition: {option}")
        if tests:
            conditions.append(Condition(place=place, tests=tuple(tests.split()), wanted=not option.startswith("not ")))
    for phrase in phrases.split(" / "):
        forms = tuple(phrase.replace(",", " ,").replace(".", " .").split())
        yield Entry(rule=rule, forms=forms, written=written, conditions=tuple(conditions), flags=FLAGS & set(options))


def _fits(word: Word, form: str) -> bool:
    if form[-1] == "*":
        return word.form.startswith(form[:-1])
    return word.lemma == form[1:] if form[0] == "=" else word.form == form


class Table:
    """Read when it is first asked."""

    def __init__(self, name: str) -> None:
        self._path = TABLES / f"{name}.txt"

    @cached_property
    def entries(self) -> list[Entry]:
        entries: list[Entry] = []
        rule = ""
        for line in self._path.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                rule = line.strip("[]")
            elif line and not line.startswith("#"):
                entries += _entries(rule, line)
        return entries

    @cached_property
    def _by_start(self) -> dict[str, list[Entry]]:
        index = defaultdict(list)
        for entry in self.entries:
            index[entry.forms[0][:_STEM] + "*" if entry.forms[0][-1] == "*" else entry.forms[0]].append(entry)
        return dict(index)

    def at(self, first: Word) -> Match | None:
        """The longest phrase that starts at this word, and the earliest line among equals."""
        keys = (first.form, f"={first.lemma}", first.form[:_STEM] + "*")
        entries = [entry for key in keys for entry in self._by_start.get(key, ())]
        for entry in sorted(entries, key=lambda entry: -len(entry.forms)):
            words = [first, *islice(first.following(), len(entry.forms) - 1)]
            if len(words) == len(entry.forms) and all(map(_fits, words, entry.forms)):
                if all(condition.holds(first, words[-1]) for condition in entry.conditions):
                    return Match(entry=entry, first=first, last=words[-1])
        return None

    def matches(self, sentence: Sentence) -> Iterator[Match]:
        done = -1
        for word in sentence.words:
            if word.index > done and (match := self.at(word)):
                done = match.last.index
                yield match
