"""Texts as models see them: numbered tokens, their tags, and the borders of sentences."""

import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylo_tf.corpus.function_words import FUNCTION_WORDS
from stylo_tf.text.tagging import Tagger
from stylo_tf.text.tokens import Tokens
from stylo_tf.text.typography import is_word

# No token can be this, because the tokeniser reads an asterisk as layout.
MASK = "*"


@dataclass(frozen=True, eq=False)
class Document:
    """Token `i` is `vocabulary[ids[i]]`, and its tag, if the text was tagged, `tag_names[tags[i]]`.

    `bounds` and `word_bounds` give the tokens and the words that come before each sentence, and then their totals.
    Parts of a document share its vocabulary and its arrays.
    """

    vocabulary: list[str]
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
        return cls(list(map(sys.intern, vocabulary)), ids, bounds, np.concatenate([[0], np.cumsum(words)])[bounds])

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
        return Document(
            self.vocabulary, self.ids[tokens], bounds - bounds[0], word_bounds - word_bounds[0], tags, self.tag_names
        )

    def cuts(self, words: int) -> list[int]:
        """The sentence borders that split the whole text evenly into parts of about `words` words."""
        count = max(round(self.word_count / words), 1)
        inner = np.searchsorted(self.word_bounds, np.arange(1, count) * self.word_count / count)
        return [0, *np.unique(inner[inner < self.sentence_count]).tolist(), self.sentence_count]

    def split(self, words: int | None) -> list["Document"]:
        """Parts of about `words` words that cover the text. A shorter text is its own only part."""
        return [self] if words is None else [self.part(first, last) for first, last in pairwise(self.cuts(words))]

    def segments(self, sentences: int) -> list["Document"]:
        """The paper's segments, of exactly so many sentences. A shorter text is its own only segment."""
        starts = range(0, self.sentence_count - sentences + 1, sentences)
        return [self.part(first, first + sentences) for first in starts] or [self]

    def masked(self, language: str) -> "Document":
        """Marks, and function words in lower case. Every other word becomes `MASK`, and keeps only its tag."""
        index = {MASK: 0}
        kept = FUNCTION_WORDS[language]
        forms = (form.lower() if form.lower() in kept or not is_word(form) else MASK for form in self.vocabulary)
        renumbered = np.array([index.setdefault(form, len(index)) for form in forms], np.int32)
        return replace(self, vocabulary=list(index), ids=renumbered[self.ids])


def translate(documents: Iterable[Document], code: Callable[[str], Any], dtype: Any) -> Iterator[NDArray[Any]]:
    """For each document, the `code` of each token. Neighbours that share a vocabulary share the look-ups."""
    vocabulary, table = None, np.zeros(0, dtype)
    for document in documents:
        if document.vocabulary is not vocabulary:
            vocabulary = document.vocabulary
            table = np.fromiter(map(code, vocabulary), dtype, len(vocabulary))
        yield table[document.ids]


def frequent_forms(documents: Iterable[Document]) -> tuple[list[str], NDArray[np.float64]]:
    """Every token in lower case, the most frequent first, and for each the share of the documents that use it."""
    totals: dict[str, list[int]] = {}
    count = 0
    for document in documents:
        count += 1
        counts: dict[str, int] = {}
        for number, times in zip(*(part.tolist() for part in np.unique(document.ids, return_counts=True)), strict=True):
            form = document.vocabulary[number].lower()
            counts[form] = counts.get(form, 0) + times
        for form, times in counts.items():
            total = totals.setdefault(form, [0, 0])
            total[0] += times
            total[1] += 1
    totals.pop(MASK, None)
    forms = sorted(totals, key=lambda form: (-totals[form][0], form))
    return forms, np.array([totals[form][1] / count for form in forms])
