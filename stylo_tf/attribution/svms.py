"""Linear SVMs on n-grams: of characters, of words, of tags, or of tags with frequent words."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC
from sklearn.utils.class_weight import compute_sample_weight
from sklearn.utils.sparsefuncs import mean_variance_axis

from stylo_tf.attribution.member import Labels, Member, Pattern, Scores, mean_by_document
from stylo_tf.attribution.ngrams import Counted, NgramCode, count_matrix, most_widespread
from stylo_tf.corpus.documents import MASK, Document, frequent_forms, look_up, translate
from stylo_tf.corpus.function_words import FUNCTION_WORDS
from stylo_tf.corpus.sampling import labelled_segments
from stylo_tf.text.morphology import Morphology

Symbols = NDArray[np.integer]

_MOST_SEGMENTS = 8000
_SEGMENTS_PER_BLOCK = 2_000
_TOPICAL_TAGS = ("NN", "JJ", "CD", "NOUN", "ADJ", "NUMB", "UNKN")
_OTHER_WORD = "_"


def _fit_hinge(matrix: sparse.csr_matrix, labels: Labels, cost: float) -> tuple[Scores, Scores]:
    svm = LinearSVC(C=cost, class_weight="balanced", dual=True, tol=0.1, max_iter=100, random_state=0)
    with warnings.catch_warnings():
        # Only near-copies under different authors fail to converge, and the corpus audit names those.
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes")
        svm.fit(matrix, labels)
    return svm.coef_, svm.intercept_


def _fit_least_squares(matrix: sparse.csr_matrix, labels: Labels, cost: float) -> tuple[Scores, Scores]:
    """The scaling is folded into the weights, so that scoring stays sparse."""
    deviation = np.sqrt(mean_variance_axis(matrix, axis=0)[1])
    # The floor keeps the rarest n-grams from counting as much as the common ones.
    scale = 1 / (deviation + deviation.mean() + 1e-9)
    scale /= max(float(np.linalg.norm(deviation * scale)), 1e-3)
    dense = matrix.astype(np.float32).toarray()
    dense *= scale.astype(np.float32)
    targets = np.where(labels[:, None] == np.arange(labels.max() + 1), 1, -1).astype(np.float32)
    ridge = Ridge(1 / (2 * cost), solver="cholesky", copy_X=False)
    ridge.fit(dense, targets[:, 1] if targets.shape[1] == 2 else targets, compute_sample_weight("balanced", labels))
    return np.atleast_2d(ridge.coef_) * scale, np.atleast_1d(ridge.intercept_).astype(np.float64)


@dataclass(eq=False, repr=False)
class NgramSvm(Member):
    """`features` n-grams of `orders` are kept; `cost` is the SVM's C. A text scores the mean of its segments.

    The plain SVM reads sublinear tf-idf. With `least_squares` it is a least-squares SVM on the standardised square
    roots of frequencies, which carries over better to other works when the n-grams hold words.
    """

    orders: tuple[int, int] = (1, 2)
    features: int = 20_000
    cost: float = 4.0
    least_squares: bool = False
    segment_words: int | None = 500
    excluded_words: Sequence[str] = ()

    stored = ("names_", "keys_", "idf_", "mean_", "coef_", "intercept_")
    _sharpness = 5.0

    def _name_symbols(self, documents: Sequence[Document]) -> list[str]:
        """The names of symbols 1, 2 and so on."""
        raise NotImplementedError

    def _symbols(self, documents: Iterable[Document]) -> Iterator[Symbols]:
        raise NotImplementedError

    def _describe(self, symbols: list[int]) -> str:
        return " ".join(self.names_[symbol - 1] for symbol in symbols)

    def _token_at(self, document: Document) -> Symbols:
        """For each symbol, the token that it comes from."""
        return np.arange(len(document.ids))

    def _excluded(self) -> frozenset[str]:
        return frozenset(word.lower() for word in self.excluded_words)

    def _count(self, documents: Iterable[Document]) -> Iterator[Counted]:
        return map(NgramCode(self.orders).count, self._symbols(documents))

    def _weigh(self, counted: Iterable[Counted]) -> sparse.csr_matrix:
        matrix = count_matrix(counted, self.keys_)
        tf = matrix.data
        matrix.data = np.sqrt(tf) if self.least_squares else (1 + np.log(tf)) * self.idf_[matrix.indices]
        return normalize(matrix, copy=False)

    def choose_features(self, documents: Sequence[Document], segments: Sequence[Document]) -> list[Counted]:
        """The part of fitting that needs no labels. Returns the segments' counts."""
        self.names_ = self._name_symbols(documents)
        counted = list(self._count(segments))
        self.keys_, spread = most_widespread(counted, self.features)
        self.idf_ = 1 + np.log((1 + len(segments)) / (1 + spread))
        return counted

    def vectors(self, segments: Sequence[Document]) -> sparse.csr_matrix:
        """What the SVM sees: a row of unit length for each segment."""
        return self._weigh(self._count(segments))

    def _fit(self, documents: Sequence[Document], labels: Labels) -> None:
        segments, labels = labelled_segments(documents, labels, self.segment_words, _MOST_SEGMENTS)
        matrix = self._weigh(self.choose_features(documents, segments))
        self.mean_ = np.asarray(matrix.mean(axis=0), np.float32)[0]
        coef, intercept = (_fit_least_squares if self.least_squares else _fit_hinge)(matrix, labels, self.cost)
        signs = np.array([-1, 1] if len(self.classes_) == 2 else [1])
        self.coef_ = np.ascontiguousarray((coef * signs[:, None]).T, np.float32)
        self.intercept_ = intercept * signs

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
        code, token_at = NgramCode(self.orders), self._token_at(document)
        keys = dict(code.by_order(next(self._symbols([document]))))
        patterns = []
        for column in np.argsort(-leads, kind="stable")[: min(count, int((leads > 0).sum()))]:
            symbols = code.symbols(int(self.keys_[column]))
            starts = np.flatnonzero(keys[len(symbols)] == self.keys_[column])
            places = zip(token_at[starts].tolist(), (token_at[starts + len(symbols) - 1] + 1).tolist(), strict=True)
            patterns.append(Pattern(self._describe(symbols), float(leads[column]), tuple(places)))
        return patterns


@dataclass(eq=False, repr=False)
class CharSvm(NgramSvm):
    """Character n-grams of the text with one space between tokens, so that layout and typography do not count."""

    orders: tuple[int, int] = (3, 4)
    features: int = 8000
    least_squares: bool = True

    def _name_symbols(self, documents: Sequence[Document]) -> list[str]:
        vocabularies = {id(document.vocabulary): document.vocabulary for document in documents}
        alphabet = set(f" {MASK}").union(*map("".join, vocabularies.values()))
        return [*sorted(alphabet)[: NgramCode(self.orders).largest_symbol - 1], "\ufffd"]

    def _forms(self, documents: Iterable[Document]) -> Iterator[NDArray[Any]]:
        excluded = self._excluded()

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

    def _token_at(self, document: Document) -> Symbols:
        # A space goes with the token before it, unless an n-gram starts there; either is near enough to show.
        lengths = [len(form) + 1 for form in next(self._forms([document]))]
        return np.concatenate([[0], np.repeat(np.arange(len(lengths)), lengths)])


@dataclass(eq=False, repr=False)
class WordSvm(NgramSvm):
    """N-grams of words and marks in lower case: the paper's lexical baseline. Rarer words all count as one."""

    frequent_words: int = 20_000

    def _name_symbols(self, documents: Sequence[Document]) -> list[str]:
        excluded, most = self._excluded(), min(self.frequent_words, NgramCode(self.orders).largest_symbol - 1)
        return [_OTHER_WORD, *[own.form for own in frequent_forms(documents) if own.form not in excluded][:most]]

    def _symbols(self, documents: Iterable[Document]) -> Iterator[Symbols]:
        return look_up(documents, self.names_, 1)


@dataclass(eq=False, repr=False)
class PosSvm(NgramSvm):
    """N-grams of tags: the paper's syntactic baseline."""

    orders: tuple[int, int] = (1, 3)
    analyser: str | Morphology | None = None

    reads_tags = True

    def _name_symbols(self, documents: Sequence[Document]) -> list[str]:
        return list(documents[0].tag_names)

    def _symbols(self, documents: Iterable[Document]) -> Iterator[Symbols]:
        return (document.required_tags().astype(np.int64) + 1 for document in documents)


@dataclass(eq=False, repr=False)
class SyntaxSvm(NgramSvm):
    """N-grams of tags, in which frequent words stand for themselves unless they are nouns, adjectives or numbers."""

    features: int = 12_000
    least_squares: bool = True
    frequent_words: int = 2000
    analyser: str | Morphology | None = None

    reads_tags = True

    def _name_symbols(self, documents: Sequence[Document]) -> list[str]:
        tag_names = documents[0].tag_names
        counts = frequent_forms(documents, [name for name in tag_names if name.startswith(_TOPICAL_TAGS)])
        always, never = frozenset().union(*FUNCTION_WORDS.values()), self._excluded()
        forms = [
            own.form for own in counts if (2 * own.tagged < own.times or own.form in always) and own.form not in never
        ]
        most = min(self.frequent_words, NgramCode(self.orders).largest_symbol - len(tag_names))
        return [*(f"<{name}>" for name in tag_names), *forms[:most]]

    def _symbols(self, documents: Iterable[Document]) -> Iterator[Symbols]:
        documents = list(documents)
        for document, own in zip(documents, look_up(documents, self.names_, 0), strict=True):
            yield np.where(own > 0, own, document.required_tags().astype(np.int64) + 1)
