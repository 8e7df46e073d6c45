"""Candidate edits: patches on a parsed passage, with what they cost."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

from stylo_tf.anonymization.engine.sentence import Word

# Bounds for `most_per_word`. A reader notices an added particle sooner than any other change.
FREELY, SPARINGLY = 0.008, 0.0015


class Replacement(NamedTuple):
    start: int
    end: int
    text: str


class Patch(NamedTuple):
    """Replaces the characters `start:end`, which hold the passage's words `first:last`, with `text`."""

    start: int
    end: int
    text: str
    first: int
    last: int


@dataclass(frozen=True)
class Family:
    """A kind of edit, and the terms on which the engine takes it.

    `claims` is what an edit needs for itself alone: its words; its clause, which is reshaped only once; or the borders
    of its clauses. The rewriter, where there is one, prices the edits of a `judged` family.
    """

    name: str
    claims: Literal["words", "clause", "borders"]
    judged: bool = False
    may_alter_set_phrases: bool = False


@dataclass(frozen=True, eq=False)
class Edit:
    """One change that is made whole or not at all.

    `patches` are in the text's order. `cost` is the risk to meaning and naturalness: 1 for a plain synonym.
    `relies_on` are words outside the patches that no other edit may then change.
    `lemmas` are the old word and the new, where one replaces another.
    `most_per_word` bounds how often a text may be given this new word, or this rule, lest that become a tic.
    """

    family: Family
    rule: str
    patches: tuple[Patch, ...]
    cost: float = 1.0
    relies_on: tuple[Word, ...] = ()
    lemmas: tuple[str, str] | None = None
    most_per_word: float = FREELY


class Source(Protocol):
    def propose(self, context: Any) -> Iterable[Edit]:
        """Edits for the passage in the language's own `context`. They may overlap; the selector sorts that out."""


def apply_patches(text: str, patches: Iterable[Patch | Replacement], start: int = 0, end: int | None = None) -> str:
    """`text[start:end]` with the patches in place, and every other character as it was."""
    pieces = []
    # The sort is stable: of two insertions at one offset, the one listed earlier stands earlier.
    for patch in sorted(patches, key=lambda patch: (patch.start, patch.end)):
        pieces += [text[start : patch.start], patch.text]
        start = patch.end
    return "".join([*pieces, text[start:end]])
