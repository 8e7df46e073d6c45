"""Reads `statements.toml`."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence

from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.syntax.word_classes import DATA

CLASSES = tomllib.loads((DATA / "statements.toml").read_text(encoding="utf-8"))

_INDEXED_LETTERS = 3


def members(listed: str) -> list[str]:
    return [" ".join(member.split()) for member in listed.split(",") if member.strip()]


def word_set(section: str, name: str) -> frozenset[str]:
    return frozenset(members(CLASSES[section][name]))


def named_by_first(listed: str) -> dict[str, str]:
    return {word: member.split()[0] for member in members(listed) for word in member.split()}


def valued_by_last(listed: str) -> dict[str, float]:
    return {word: float(member.split()[-1]) for member in members(listed) for word in member.split()[:-1]}


def _matches(part: str, word: Word) -> bool:
    if part == "#":
        return word.pos in ("NUMB", "NUMR") or word.form in ("$", "€", "тысячи", "года", "часа", "месяца", "недели")
    if part.endswith("*"):
        return word.form.startswith(part[:-1])
    return part.replace("_", ",") in (word.form, word.lemma)


class Phrases:
    """A class whose members may have several words."""

    def __init__(self, listed: str) -> None:
        self._by_start: dict[str, list[list[str]]] = defaultdict(list)
        for parts in map(str.split, members(listed)):
            self._by_start[parts[0].rstrip("*").replace("_", ",")[:_INDEXED_LETTERS]].append(parts)

    def find(self, words: Sequence[Word]) -> Iterator[Sequence[Word]]:
        """The longest member that starts at each word."""
        for at, word in enumerate(words):
            starts = {word.form[:_INDEXED_LETTERS], word.lemma[:_INDEXED_LETTERS]}
            lengths = [
                len(parts)
                for start in starts
                for parts in self._by_start.get(start, ())
                if at + len(parts) <= len(words) and all(map(_matches, parts, words[at : at + len(parts)]))
            ]
            if lengths:
                yield words[at : at + max(lengths)]
