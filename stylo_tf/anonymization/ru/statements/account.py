"""All that the checks ask about one paragraph."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.statements.classes import word_set
from stylo_tf.anonymization.ru.statements.literals import literal_spans, quotation_spans
from stylo_tf.anonymization.ru.statements.markers import Link, Marker, find_links, find_markers
from stylo_tf.anonymization.ru.statements.names import Name, Vocabulary, find_names
from stylo_tf.anonymization.ru.statements.narrator import Narrator, find_narrator
from stylo_tf.anonymization.ru.statements.quantities import Date, Quantity, find_dates, find_quantities, units_named
from stylo_tf.anonymization.ru.statements.roles import Participant, find_participants
from stylo_tf.anonymization.ru.statements.similarity import weight
from stylo_tf.anonymization.ru.syntax.clauses import clause_after, parts_of
from stylo_tf.anonymization.ru.syntax.grammar import PREDICATES
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.text.spans import Span

_EMPTY = word_set("words", "empty")
_FUNCTION_WORDS = ("PNCT", "PREP", "CONJ", "PRCL", "INTJ", "NPRO")
_BORDERS = frozenset(",;:()—.!?…")
_JOINING = ("и", "а", "но", "или")


def _has_predicate(words: Sequence[Word]) -> bool:
    """Sure or not: a missed clause costs more here than a needless one."""
    return any(word.pos in PREDICATES for word in words)


def _split_clauses(sentence: Sentence) -> Iterator[list[Word]]:
    """At marks, and at a conjunction between two predicates."""
    for part in parts_of(sentence.words, at=_BORDERS):
        start = 0
        for at, word in enumerate(part):
            if word.form in _JOINING and _has_predicate(part[start:at]) and _has_predicate(clause_after(word)):
                yield part[start:at]
                start = at
        yield part[start:]


class Account:
    """A paragraph's facts, and its statements as clauses of `terms`, the words that carry meaning."""

    def __init__(self, parsed: ParsedText) -> None:
        self.parsed, self.text = parsed, parsed.text

    def quote(self, words: Sequence[Word]) -> str:
        return self.text[min(word.start for word in words) : max(word.end for word in words)]

    @cached_property
    def literals(self) -> list[Span]:
        return literal_spans(self.text)

    @cached_property
    def quotations(self) -> list[Span]:
        return quotation_spans(self.text)

    @cached_property
    def prose(self) -> str:
        """The text with spaces for its links and code."""
        letters = list(self.text)
        for start, end in self.literals:
            letters[start:end] = " " * (end - start)
        return "".join(letters)

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [sentence for passage in self.parsed.passages() for sentence in passage.sentences]

    @cached_property
    def words(self) -> list[Word]:
        return [word for sentence in self.sentences for word in sentence.words]

    @cached_property
    def clauses(self) -> list[list[Word]]:
        return [clause for sentence in self.sentences for clause in _split_clauses(sentence)]

    @cached_property
    def wording(self) -> list[Word]:
        """The words, less the marks."""
        return [word for clause in self.clauses for word in clause]

    @cached_property
    def place(self) -> dict[Word, int]:
        return {word: place for place, word in enumerate(self.wording)}

    def places(self, words: Sequence[Word]) -> list[int]:
        return [self.place[word] for word in words if not word.is_mark]

    @cached_property
    def clause_of(self) -> dict[Word, list[Word]]:
        return {word: clause for clause in self.clauses for word in clause}

    @cached_property
    def sentence_of(self) -> dict[Word, Sentence]:
        return {word: sentence for sentence in self.sentences for word in sentence.words}

    def has_predicate(self, words: Sequence[Word]) -> bool:
        return _has_predicate(words)

    @cached_property
    def terms(self) -> list[Word]:
        return [
            word
            for word in self.words
            if word.pos not in _FUNCTION_WORDS and not word.has("Apro") and _EMPTY.isdisjoint((word.lemma, word.form))
        ]

    @cached_property
    def weights(self) -> NDArray[np.float64]:
        """How telling each word of the `wording` is. Zero for all but terms."""
        terms = set(self.terms)
        return np.array([weight(word) if word in terms else 0.0 for word in self.wording])

    @cached_property
    def markers(self) -> list[Marker]:
        return [marker for sentence in self.sentences for marker in find_markers(sentence)]

    @cached_property
    def links(self) -> list[Link]:
        pairs = zip(self.sentences, [None, *self.sentences], strict=False)
        return [link for sentence, previous in pairs for link in find_links(sentence, previous)]

    @cached_property
    def participants(self) -> list[Participant]:
        return list(find_participants(self.clauses))

    @cached_property
    def names(self) -> list[Name]:
        return find_names(self.parsed, self.prose, self.sentences)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.parsed, self.names)

    @cached_property
    def quantities(self) -> list[Quantity]:
        return find_quantities(self.prose, self.words)

    @cached_property
    def units(self) -> set[str]:
        return units_named(self.prose, self.words) | {quantity.unit for quantity in self.quantities}

    @cached_property
    def dates(self) -> list[Date]:
        return find_dates(self.words)

    @cached_property
    def narrator(self) -> Narrator:
        return find_narrator(self.sentences)
