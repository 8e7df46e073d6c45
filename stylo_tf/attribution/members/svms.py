"""Linear SVMs on n-grams: of characters, words, tags, tags with frequent words, or marks and the gaps between."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.preprocessing import normalize

from stylo_tf.attribution.members.base import Flags, Labels, Member, Pattern, Refits, Scores, mean_by_document
from stylo_tf.attribution.members.ngrams import Counted, NgramCode, count_matrix, most_widespread
from stylo_tf.attribution.members.solvers import Hinge, LeastSquares, Weights, burstiness
from stylo_tf.attribution.members.vocabulary import common_forms
from stylo_tf.corpus.documents import MASK, Document, look_up, translate
from stylo_tf.corpus.function_words import FUNCTION_WORDS
from stylo_tf.corpus.sampling import training_segments
from stylo_tf.text.morphology import Morphology
from stylo_tf.text.typography import is_word

Symbols = NDArray[np.integer]

_MOST_SEGMENTS = 8000
_SEGMENTS_PER_BLOCK = 2_000
# The hinge loss is fitted author by author, which takes quadratic time.
_MOST_AUTHORS_FOR_HINGE = 100
_TOPICAL_TAGS = ("NN", "JJ", "CD", "NOUN", "ADJ", "NUMB", "UNKN")
_OTHER_WORD = "_"
# Runs of words between marks, by the least length of each class.
RUNS = {1: "1 word", 2: "2 words", 3: "3–4 words", 5: "5–7 words", 8: "8–12 words", 13: "13–20 words", 21: "21+ words"}


@dataclass(eq=False, repr=False)
class NgramSvm(Member):
    """`features` n-grams of `orders` are kept; `cost` is the SVM's C. A text scores the mean of its segments.

    With `least_squares` it is a least-squares SVM on the standardised square roots of frequencies, in which n-grams
    that come in bursts count less. That carries over to other works better than the plain SVM on sublinear tf-idf.
    """

    orders: tuple[int, int] = (1, 2)
    features: int = 12_000
    cost: float = 4.0
    least_squares: bool = True
    segment_words: int | None = 500
    excluded_words: Sequence[str] = ()

    stored = ("names_", "keys_", "idf_", "mean_", "coef_", "intercept_")
    _sharpness = 5.0
    _fewest_segments: ClassVar[int] = 1

    def _name_symbols(self, documents: Sequence[Document]) -> list[str]:
        """The names of symbols 1, 2 and so on."""
        raise NotImplementedError

    def _symbols(self, documents: Iterable[Document]) -> Iterator[Symbols]:
        raise NotImplementedError

    def _describe(self, symbols: list[int]) -> str:
        return " ".join(self.names_[symbol - 1] for symbol in symbols)

    def _spans(self, document: Document) -> tuple[Symbols, Symbols]:
        """For each symbol, the first token that it comes from, and the one after the last."""
        tokens = np.arange(len(document.ids))
        return tokens, tokens + 1

    def excluded(self) -> frozenset[str]:
        return frozenset(word.lower() for word in self.excluded_words)

    def _count(self, documents: Iterable[Document]) -> Iterator[Counted]:
        return map(NgramCode(self.orders).count, self._symbols(documents))

    def _weigh(self, matrix: sparse.csr_matrix) -> sparse.csr_matrix:
        """In place."""
        tf = matrix.data
        weighted = np.sqrt(tf) if self.least_squares else (1 + np.log(tf)) * self.idf_[matrix.indices]
        matrix.data = weighted.astype(np.float32, copy=False)
        return normalize(matrix, copy=False)

    def choose_features(self, documents: Sequence[Document], segments: Sequence[Document]) -> list[Counted]:
        """The part of fitting that needs no labels. Returns the segments' counts."""
        self.names_ = self._name_symbols(documents)
        counted = list(self._count(segments))
        keys, spread = most_widespread(counted, self.features)
        kept = spread >= min(self._fewest_segments, spread.max())
        self.keys_, self.idf_ = keys[kept], 1 + np.log((1 + len(segments)) / (1 + spread[kept]))
        return counted

    def vectors(self, segments: Sequence[Document]) -> sparse.csr_matrix:
        """What the SVM sees: a row of unit length for each segment."""
        return self._weigh(count_matrix(self._count(segments), self.keys_))

    def refits(self, documents: Sequence[Document], labels: Labels, passages: Sequence[Document] = ()) -> "_SvmRefits":
        return _SvmRefits(self, documents, labels, passages)

    def _fit(self, documents: Sequence[Document], labels: Labels) -> None:
        self.refits(documents, labels)._fit_member()

    def _score(self, documents: Sequence[Document]) -> Scores:
        parts = [document.split(self.segment_words) for document in documents]
        segments = [segment for own in parts for segment in own]
        blocks = (segments[at : at + _SEGMENTS_PER_BLOCK] for at in range(0, len(segments), _SEGMENTS_PER_BLOCK))
        scores = np.concatenate([self.vectors(block) @ self.coef_ for block in blocks]) + self.intercept_
        return mean_by_document(scores, [len(segment.ids) for segment in segments], list(map(len, parts)))

    def patterns(self, document: Document, author: int, rival: int, count: int) -> list[Pattern]:
        vector = np.asarray(self.vectors(document.split(self.segment_words)).mean(axis=0))[0]
        # Only what the text uses more than is usual can be shown in it.
        leads = np.maximum(vector - self.mean_, 0) * (self.coef_[:, author] - self.coef_[:, rival])
        code, (firsts, ends) = NgramCode(self.orders), self._spans(document)
        keys = dict(code.by_order(next(self._symbols([document]))))
        patterns = []
        for column in np.argsort(-leads, kind="stable")[: min(count, int((leads > 0).sum()))]:
            symbols = code.symbols(int(self.keys_[column]))
            starts = np.flatnonzero(keys[len(symbols)] == self.keys_[column])
            places = zip(firsts[starts].tolist(), ends[starts + len(symbols) - 1].tolist(), strict=True)
            patterns.append(Pattern(self._describe(symbols), float(leads[column]), tuple(places)))
        return patterns


class _SvmRefits(Refits):
    """Counts the corpus and the passages once."""

    member: NgramSvm

    def __init__(
        self, member: NgramSvm, documents: Sequence[Document], labels: Labels, passages: Sequence[Document]
    ) -> None:
        super().__init__(member, documents, labels, passages)
        segments, self._sources = training_segments(documents, labels, member.segment_words, _MOST_SEGMENTS)
        matrix = count_matrix(member.choose_features(documents, segments), member.keys_)
        bursts, matrix = burstiness(matrix), member._weigh(matrix)
        member.mean_ = np.asarray(matrix.mean(axis=0), np.float32)[0]
        squares = member.least_squares or labels.max() >= _MOST_AUTHORS_FOR_HINGE
        self._solver = LeastSquares(matrix, member.cost, bursts) if squares else Hinge(matrix, member.cost)
        if passages:
            parts = [passage.split(member.segment_words) for passage in passages]
            self._vectors = member.vectors([segment for own in parts for segment in own])
            self._owners = np.repeat(np.arange(len(parts)), list(map(len, parts)))
            self._sizes = np.array([len(segment.ids) for own in parts for segment in own])

    def _solve(self, taught: Flags) -> Weights:
        rows = np.flatnonzero(taught[self._sources])
        return self._solver.fit(rows, self.labels[self._sources[rows]])

    def scores(self, taught: Flags, rows: Labels) -> Scores:
        weights, intercepts = self._solve(taught)
        wanted = np.isin(self._owners, rows)
        scores = self._vectors[wanted] @ weights + intercepts
        scores = mean_by_document(scores, self._sizes[wanted], np.bincount(self._owners)[rows])
        return self._for_every_author(scores, taught, self._sources)

    def _fit_member(self) -> None:
        self.member.coef_, self.member.intercept_ = self._solve(np.ones(len(self.labels), bool))


@dataclass(eq=False, repr=False)
class CharSvm(NgramSvm):
    """Character n-grams of the text with one space between tokens, so that layout and typography do not count."""

    orders: tuple[int, int] = (3, 4)
    features: int = 8000

    # A word that occurs once could be put together again from its n-grams.
    _fewest_segments = 2

    def _name_symbols(self, documents: Sequence[Document]) -> list[str]:
        vocabularies = {id(document.vocabulary): document.vocabulary for document in documents}
        alphabet = set(f" {MASK}").union(*map("".join, vocabularies.values()))
        return [*sorted(alphabet)[: NgramCode(self.orders).largest_symbol - 1], "\ufffd"]

    def _forms(self, documents: Iterable[Document]) -> Iterator[NDArray[Any]]:
        excluded = self.excluded()

        def spellings(document: Document) -> NDArray[Any]:
            forms = np.array(document.vocabulary, object)
            if excluded:
                forms[[form in excluded for form in document.lower_case]] = MASK
            return forms

        return translate(documents, spellings)

    def _symbols(self, documents: Iterable[Document]) -> Iterator[Symbols]:
        points = [ord(name) for name in self.names_[:-1]]
        table = np.full(max(points) + 2, len(self.names_), np.int64)
        table[points] = np.arange(1, len(self.names_))
        for forms in self._forms(documents):
            text = f" {' '.join(forms.tolist())} ".encode("utf-32-le", "surrogatepass")
            yield table.take(np.frombuffer(text, "<u4"), mode="clip")

    def _describe(self, symbols: list[int]) -> str:
        return "".join(self.names_[symbol - 1] for symbol in symbols).replace(" ", "␣")

    def _spans(self, document: Document) -> tuple[Symbols, Symbols]:
        # A space goes with the token after it where an n-gram starts, and with the one before it where an n-gram ends.
        lengths = [len(form) + 1 for form in next(self._forms([document]))]
        tokens = np.repeat(np.arange(len(lengths)), lengths)
        return np.append(tokens, len(lengths)), np.concatenate([[0], tokens + 1])


@dataclass(eq=False, repr=False)
class WordSvm(NgramSvm):
    """N-grams of words and marks in lower case. Rarer words all count as one."""

    frequent_words: int = 20_000

    def _name_symbols(self, documents: Sequence[Document]) -> list[str]:
        excluded, most = self.excluded(), min(self.frequent_words, NgramCode(self.orders).largest_symbol - 1)
        return [_OTHER_WORD, *[own.form for own in common_forms(documents) if own.form not in excluded][:most]]

    def _symbols(self, documents: Iterable[Document]) -> Iterator[Symbols]:
        return look_up(documents, self.names_, 1)

    def patterns(self, document: Document, author: int, rival: int, count: int) -> list[Pattern]:
        return [own for own in super().patterns(document, author, rival, count) if own.name.strip(f"{_OTHER_WORD} ")]


@dataclass(eq=False, repr=False)
class PosSvm(NgramSvm):
    """N-grams of tags: the paper's syntactic baseline."""

    orders: tuple[int, int] = (1, 3)
    features: int = 20_000
    least_squares: bool = False
    analyser: str | Morphology | None = None

    reads_tags = True

    def _name_symbols(self, documents: Sequence[Document]) -> list[str]:
        return list(documents[0].tag_names)

    def _symbols(self, documents: Iterable[Document]) -> Iterator[Symbols]:
        return (document.required_tags().astype(np.int64) + 1 for document in documents)


@dataclass(eq=False, repr=False)
class SyntaxSvm(NgramSvm):
    """N-grams of tags, in which frequent words stand for themselves unless they are nouns, adjectives or numbers."""

    frequent_words: int = 2000
    analyser: str | Morphology | None = None

    reads_tags = True

    def _name_symbols(self, documents: Sequence[Document]) -> list[str]:
        tag_names = documents[0].tag_names
        counts = common_forms(documents, [name for name in tag_names if name.startswith(_TOPICAL_TAGS)])
        always, never = frozenset().union(*FUNCTION_WORDS.values()), self.excluded()
        forms = [
            own.form for own in counts if (2 * own.tagged < own.times or own.form in always) and own.form not in never
        ]
        most = min(self.frequent_words, NgramCode(self.orders).largest_symbol - len(tag_names))
        return [*(f"<{name}>" for name in tag_names), *forms[:most]]

    def _symbols(self, documents: Iterable[Document]) -> Iterator[Symbols]:
        documents = list(documents)
        for document, own in zip(documents, look_up(documents, self.names_, 0), strict=True):
            yield np.where(own > 0, own, document.required_tags().astype(np.int64) + 1)


@dataclass(eq=False, repr=False)
class RhythmSvm(NgramSvm):
    """N-grams of punctuation marks and of how many words stand between them. It reads no word."""

    orders: tuple[int, int] = (1, 4)
    features: int = 3000
    cost: float = 0.5

    def _name_symbols(self, documents: Sequence[Document]) -> list[str]:
        marks = [own.form for own in common_forms(documents) if not is_word(own.form)]
        return [*(f"<{name}>" for name in RUNS.values()), *marks][: NgramCode(self.orders).largest_symbol]

    def _symbols(self, documents: Iterable[Document]) -> Iterator[Symbols]:
        for marks in look_up(documents, self.names_, 0):
            starts = self._starts(marks)
            runs = np.digitize(np.diff(starts, append=len(marks)), list(RUNS))
            yield np.where(marks[starts] > 0, marks[starts], runs)

    @staticmethod
    def _starts(marks: Symbols) -> Symbols:
        """Of each mark and each run of words."""
        return np.flatnonzero((marks > 0) | np.concatenate([[True], marks[:-1] > 0]))

    def _spans(self, document: Document) -> tuple[Symbols, Symbols]:
        starts = self._starts(next(look_up([document], self.names_, 0)))
        return starts, np.append(starts[1:], len(document.ids))
