"""What every member of the ensemble shares: scikit-learn's interface over texts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils.validation import check_is_fitted

from stylo_tf.corpus.documents import Document
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.errors import InputError
from stylo_tf.text.language import detect_language
from stylo_tf.text.morphology import Morphology

Texts = Iterable[str | Document]
Scores = NDArray[np.float64]
Labels = NDArray[np.intp]
Flags = NDArray[np.bool_]

_TEXTS_TO_JUDGE_BY = 20
_LANGUAGE_BY_NOUN_TAG = {"NN": "en", "NOUN": "ru"}


@dataclass(frozen=True)
class Pattern:
    """A feature of a text. `weight` is what it adds to one author's lead over a rival; `places` are token ranges."""

    name: str
    weight: float
    places: tuple[tuple[int, int], ...]


def _as_list(texts: Texts) -> list[str | Document]:
    if isinstance(texts, str | Document):
        raise TypeError("Expected a list of texts. Received one text.")
    return list(texts)


def _language_of(texts: Sequence[str | Document]) -> str:
    """Of the texts that a member is fitted on. A document's tags say which tagger later strings need."""
    if strings := [text for text in texts if isinstance(text, str)]:
        sample = strings[:: max(len(strings) // _TEXTS_TO_JUDGE_BY, 1)]
        return detect_language(" ".join(text[:5000] for text in sample))
    tags = {tag for text in texts[:1] if isinstance(text, Document) for tag in text.tag_names}
    return next((language for tag, language in _LANGUAGE_BY_NOUN_TAG.items() if tag in tags), "other")


class Member(ClassifierMixin, BaseEstimator):
    """Takes plain strings, or `Document`s to save tagging a text twice. Long texts are cut into segments here."""

    reads_tags: ClassVar[bool] = False
    # Slow to train, and so tested in fewer folds.
    costly: ClassVar[bool] = False
    # The fitted attributes that a stored model keeps: JSON values, arrays, or dictionaries of arrays.
    stored: ClassVar[tuple[str, ...]] = ()
    _sharpness: ClassVar[float] = 1.0
    analyser: str | Morphology | None = None
    language_: str

    def _fit(self, documents: Sequence[Document], labels: Labels) -> None:
        raise NotImplementedError

    def _score(self, documents: Sequence[Document]) -> Scores:
        raise NotImplementedError

    def _documents(self, texts: Sequence[str | Document]) -> list[Document]:
        if not any(isinstance(text, str) for text in texts):
            return list(texts)  # type: ignore[arg-type]
        if self.reads_tags and self.language_ == "other":
            cure = "Use Delta or the character SVM, which need no tagger"
            raise InputError(type(self).__name__, "the texts are neither English nor Russian", cure)
        front_end = FrontEnd(self.language_, self.analyser, self.reads_tags)
        return [front_end.read(text) if isinstance(text, str) else text for text in texts]

    def for_folds(self) -> Self:
        """An unfitted copy, to test on held-out works."""
        return clone(self)

    def refits(self, documents: Sequence[Document], labels: Labels, passages: Sequence[Document] = ()) -> "Refits":
        return Refits(self, documents, labels, passages)

    def fit(self, X: Texts, y: Iterable[Any]) -> Self:
        """`X` are the texts, and `y` their authors."""
        texts = _as_list(X)
        self.classes_, labels = np.unique(list(y), return_inverse=True)
        if len(texts) != len(labels):
            raise ValueError(f"Expected one author for each text. Received {len(texts)} texts and {len(labels)}.")
        if len(self.classes_) < 2:
            raise InputError("the training texts", "they have fewer than two authors", "Add another author's texts")
        self.language_ = _language_of(texts)
        documents = self._documents(texts)
        worded = np.array([document.word_count > 0 for document in documents])
        for author in np.delete(self.classes_, labels[worded]):
            raise InputError(author, "this author's texts have no words", "Give texts with words in them")
        self._fit([document for document in documents if document.word_count], labels[worded])
        return self

    def author_scores(self, texts: Texts) -> Scores:
        """`(texts, authors)`, in the order of `classes_`; higher is likelier. No text affects another's scores."""
        check_is_fitted(self, "classes_")
        documents = self._documents(_as_list(texts))
        scores = np.zeros((len(documents), len(self.classes_)))
        if worded := [index for index, document in enumerate(documents) if document.word_count]:
            scores[worded] = self._score([documents[index] for index in worded])
        return scores

    def decision_function(self, X: Texts) -> Scores:
        """`author_scores`, but with two authors the second's lead alone, as scikit-learn has it."""
        scores = self.author_scores(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict_proba(self, X: Texts) -> Scores:
        """A softmax of the scores, not calibrated. `train` gives a model that is."""
        return softmax(self._sharpness * self.author_scores(X), axis=1)

    def predict(self, X: Texts) -> NDArray[Any]:
        best = self.author_scores(X).argmax(axis=1)
        return self.classes_[best]

    def patterns(self, document: Document, author: int, rival: int, count: int) -> list[Pattern]:
        """The features of the document that most favour `author` over `rival`, if this kind of model can tell."""
        return []

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array, tags.input_tags.string = False, True
        return tags


class Refits:
    """Fits a member to parts of one corpus, and scores the same passages each time.

    A member whose fits can share their counting has a subclass. It may look at all the texts, but never at the labels
    of those that are not taught.
    """

    def __init__(
        self, member: Member, documents: Sequence[Document], labels: Labels, passages: Sequence[Document]
    ) -> None:
        self.member, self.documents, self.labels, self.passages = member, documents, labels, passages

    def scores(self, taught: Flags, rows: Labels) -> Scores:
        """Of these passages, for the authors of the `taught` documents."""
        copy = self.member.for_folds().fit(
            [self.documents[at] for at in np.flatnonzero(taught).tolist()], self.labels[taught]
        )
        return copy.author_scores([self.passages[row] for row in rows.tolist()])

    def _for_every_author(self, scores: Scores, taught: Flags, sources: Labels) -> Scores:
        """Thinning a large corpus to the segments of `sources` may leave a taught author out, who then comes last."""
        learned = np.isin(np.unique(self.labels[taught]), self.labels[sources[taught[sources]]])
        filled = np.repeat(scores.min(axis=1, keepdims=True), len(learned), axis=1)
        filled[:, learned] = scores
        return filled

    def fit_all(self) -> None:
        """Fits the member itself, to all the documents."""
        self.member.classes_, self.member.language_ = np.unique(self.labels), _language_of(self.documents)
        self._fit_member()

    def _fit_member(self) -> None:
        self.member._fit(self.documents, self.labels)


def by_length(lengths: ArrayLike, table: Scores, words: ArrayLike) -> Scores:
    """A row for each count of `words`: `table`'s rows, interpolated in log length and level beyond its ends."""
    place = np.interp(np.log(np.maximum(words, 1)), np.log(lengths), np.arange(len(table)))
    return np.maximum(1 - np.abs(place[:, None] - np.arange(len(table))), 0) @ table


def mean_by_document(scores: NDArray[np.floating], weights: ArrayLike, counts: ArrayLike) -> Scores:
    """The weighted means of consecutive rows: the first `counts[0]`, the next `counts[1]`, and so on."""
    starts = np.cumsum(counts, dtype=np.intp) - np.asarray(counts, np.intp)
    shares = np.asarray(weights, np.float64).reshape(-1, *[1] * (scores.ndim - 1))
    return np.add.reduceat(scores * shares, starts) / np.add.reduceat(shares, starts)
