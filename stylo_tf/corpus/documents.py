"""Texts as models see them: numbered tokens, their tags, and the borders of sentences."""

import sys
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise, repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylo_tf.text.tagging import Tagger
from stylo_tf.text.tokens import Tokens
from stylo_tf.text.typography import is_word

# No token can be this, because the tokeniser reads an asterisk as layout.
MASK = "*"


class FormCount(NamedTuple):
    """How often a form occurs, in how many documents, and how often with one of the tags that were asked about."""

    form: str
    times: int
    documents: int
    tagged: int


@dataclass(frozen=True, eq=False)
class Document:
    """Token `i` is `vocabulary[ids[i]]`, and its tag, if the text was tagged, `tag_names[tags[i]]`.

    `lower_case` is the vocabulary in lower case. `bounds` and `word_bounds` give the tokens and the words that come
    before each sentence, and then their totals. Parts of a document share its vocabulary and its arrays.
    """

    vocabulary: list[str]
    lower_case: list[str]
    ids: NDArray[np.int32]
    bounds: NDArray[np.int64]
    word_bounds: NDArray[np.int64]
    tags: NDArray[np.uint8] | None = None
    tag_names: tuple[str, ...] = ()

    @classmethod
    def from_tokens(cls, tokens: Tokens, tagger: Tagger | None = None) -> "Document":
        document = cls.from_forms(tokens.vocabulary, tokens.ids, tokens.sentence_bounds)
        if tagger is None:
            return document
        tags = tagger.tag(tokens) if len(tokens) else np.zeros(0, np.uint8)
        return replace(document, tags=tags, tag_names=tagger.tags)

    @classmethod
    def from_forms(cls, vocabulary: list[str], ids: NDArray[np.int32], bounds: NDArray[np.int64]) -> "Document":
        words = np.array([form == MASK or is_word(form) for form in vocabulary], bool)[ids]
        word_bounds = np.concatenate([[0], np.cumsum(words)])[bounds]
        return cls(vocabulary, list(map(str.lower, vocabulary)), ids, bounds, word_bounds)

    @property
    def sentence_count(self) -> int:
        return len(self.bounds) - 1

    @property
    def word_count(self) -> int:
        return int(self.word_bounds[-1])

    @cached_property
    def is_masked(self) -> bool:
        return MASK in self.vocabulary

    def required_tags(self) -> NDArray[np.uint8]:
        if self.tags is None:
            raise ValueError("This model reads tags, and the document was made without a tagger.")
        return self.tags

    def part(self, first: int, last: int) -> "Document":
        """The sentences from `first` up to `last`."""
        bounds, word_bounds = self.bounds[first : last + 1], self.word_bounds[first : last + 1]
        tokens = slice(bounds[0], bounds[-1])
        tags = None if self.tags is None else self.tags[tokens]
        borders = bounds - bounds[0], word_bounds - word_bounds[0]
        return Document(self.vocabulary, self.lower_case, self.ids[tokens], *borders, tags, self.tag_names)

    def cuts(self, words: int) -> list[int]:
        """The sentence borders that split the whole text evenly into parts of about `words` words."""
        parts = round(self.word_count / words)
        if parts < 2:
            return [0, self.sentence_count]
        inner = np.searchsorted(self.word_bounds, np.arange(1, parts) * self.word_count / parts)
        return [0, *np.unique(inner[inner < self.sentence_count]).tolist(), self.sentence_count]

    def split(self, words: int | None) -> list["Document"]:
        """Parts of about `words` words that cover the text. A shorter text is its own only part."""
        return [self] if words is None else [self.part(first, last) for first, last in pairwise(self.cuts(words))]

    def segments(self, sentences: int) -> list["Document"]:
        """The paper's segments, of exactly so many sentences. A shorter text is its own only segment."""
        starts = range(0, self.sentence_count - sentences + 1, sentences)
        return [self.part(first, first + sentences) for first in starts] or [self]

    def masked(self, kept: Container[str]) -> "Document":
        """Marks, and the `kept` words in lower case. Every other word becomes `MASK`, and keeps only its tag."""
        index = {MASK: 0}
        forms = (form if form in kept or not is_word(form) else MASK for form in self.lower_case)
        renumbered = np.array([index.setdefault(form, len(index)) for form in forms], np.int32)
        return replace(self, vocabulary=list(index), lower_case=list(index), ids=renumbered[self.ids])


class Lexicon:
    """Numbers the lower-case forms of many documents, so that counting them again and again needs no strings."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}

    def number(self, forms: list[str]) -> NDArray[np.int32]:
        if isinstance(forms, _NumberedForms) and forms.lexicon is self:
            return forms.numbers
        return np.array([self.numbers.setdefault(form, len(self.numbers)) for form in forms], np.int32)

    def adopt(self, document: Document) -> Document:
        """Adopted documents also share one copy in memory of each form."""
        lower_case = _NumberedForms(map(sys.intern, document.lower_case))
        lower_case.lexicon, lower_case.numbers = self, self.number(list(lower_case))
        return replace(document, vocabulary=list(map(sys.intern, document.vocabulary)), lower_case=lower_case)


class _NumberedForms(list[str]):
    lexicon: Lexicon
    numbers: NDArray[np.int32]


def translate(documents: Iterable[Document], table_for: Callable[[Document], NDArray[Any]]) -> Iterator[NDArray[Any]]:
    """For each document, each token's entry in a table over its vocabulary. Parts of one text share the table."""
    vocabulary, table = None, np.zeros(0)
    for document in documents:
        if document.vocabulary is not vocabulary:
            vocabulary, table = document.vocabulary, table_for(document)
        yield table[document.ids]


def number_vocabulary(document: Document, index: Mapping[str, int], missing: int) -> NDArray[np.int32]:
    return np.fromiter(map(index.get, document.lower_case, repeat(missing)), np.int32, len(document.lower_case))


def look_up(documents: Iterable[Document], forms: Sequence[str], missing: int) -> Iterator[NDArray[np.int32]]:
    """For each document, each token's place among the lower-case `forms`, counted from 1."""
    index = {form: number for number, form in enumerate(forms, start=1)}

    @cache
    def places_in(lexicon: Lexicon) -> NDArray[np.int32]:
        # Forms that the lexicon lacks go to a spare last entry.
        places = np.full(len(lexicon.numbers) + 1, missing, np.int32)
        places[list(map(lexicon.numbers.get, index, repeat(-1)))] = list(index.values())
        return places

    def table_for(document: Document) -> NDArray[np.int32]:
        if isinstance(own := document.lower_case, _NumberedForms):
            return places_in(own.lexicon)[own.numbers]
        return number_vocabulary(document, index, missing)

    return translate(documents, table_for)


def frequent_forms(documents: Sequence[Document], tags: Sequence[str] = ()) -> Iterator[FormCount]:
    """Every token in lower case but `MASK`, the most frequent first."""
    lexicons = {getattr(document.lower_case, "lexicon", None) for document in documents}
    lexicon = (lexicons.pop() if len(lexicons) == 1 else None) or Lexicon()
    numbers = translate(documents, lambda own: lexicon.number(own.lower_case))
    totals = np.zeros((3, 0), np.int64)
    for document, own in zip(documents, numbers, strict=True):
        if totals.shape[1] < len(lexicon.numbers):
            totals = np.pad(totals, ((0, 0), (0, 2 * len(lexicon.numbers) - totals.shape[1])))
        present, times = np.unique(own, return_counts=True)
        totals[0, present] += times
        totals[1, present] += 1
        if tags:
            np.add.at(totals[2], own[np.isin(document.tag_names, tags)[document.required_tags()]], 1)
    forms, found = list(lexicon.numbers), np.flatnonzero(totals[0])
    found = found[np.argsort(-totals[0, found])]
    # Most callers want only the first few, so ties are sorted as they are reached.
    for tied in np.split(found, np.flatnonzero(np.diff(totals[0, found])) + 1):
        rows = sorted(zip(map(forms.__getitem__, tied.tolist()), *totals[:, tied].tolist(), strict=True))
        yield from (FormCount(*row) for row in rows if row[0] != MASK)
