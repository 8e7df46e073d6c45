"""Patterns over words, each word being a set of labels: its form, lemmas, grammemes and classes.

Terms are parted by spaces. In a term, `a|b` is either, `a+b` both, and `!a` the lack of a label. A term that ends in
`?` may be absent, and one that ends in `*` stands for up to five words. `[` and `]` enclose what is reported.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

Labels = frozenset[str]

_COUNTS = {"?": (0, 1), "*": (0, 5)}


class _Term(NamedTuple):
    # For each alternative, the labels that it needs and those that it bars.
    alternatives: tuple[tuple[Labels, Labels], ...]
    least: int
    most: int

    def fits(self, labels: Labels) -> bool:
        return any(needed <= labels and barred.isdisjoint(labels) for needed, barred in self.alternatives)


def _term(written: str) -> _Term:
    alternatives = (alternative.split("+") for alternative in written.rstrip("?*").split("|"))
    parted = tuple(
        (frozenset(name for name in names if name[0] != "!"), frozenset(name[1:] for name in names if name[0] == "!"))
        for names in alternatives
    )
    return _Term(parted, *_COUNTS.get(written[-1], (1, 1)))


class Pattern:
    def __init__(self, written: str) -> None:
        parts = written.split()
        self._terms = [_term(part) for part in parts if part not in "[]"]
        self._opening = parts.index("[")
        self._closing = len(self._terms) - parts[::-1].index("]")
        self._required = [term for term in self._terms if term.least]

    def _match(self, words: Sequence[Labels], places: list[int]) -> list[int] | None:
        """`places` holds where each term so far began, and then the next word."""
        if len(places) > len(self._terms):
            return places
        term, at = self._terms[len(places) - 1], places[-1]
        longest = 0
        while longest < term.most and at + longest < len(words) and term.fits(words[at + longest]):
            longest += 1
        # What is reported is as long as can be, and the way to it as short.
        counts = range(term.least, longest + 1)
        ordered = counts if len(places) <= self._opening else reversed(counts)
        return next(filter(None, (self._match(words, [*places, at + count]) for count in ordered)), None)

    def spans(self, words: Sequence[Labels], present: Labels) -> Iterator[tuple[int, int]]:
        """By places of words. `present` is the union of their labels, by which most sentences are passed over."""
        if all(any(needed <= present for needed, _ in term.alternatives) for term in self._required):
            for first in range(len(words)):
                if places := self._match(words, [first]):
                    yield places[self._opening], places[self._closing]
