"""Burrows's Delta and cosine Delta: distances between the z-scores of frequent words."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from itertools import islice

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.preprocessing import normalize

from stylo_tf.attribution.members.base import Flags, Labels, Member, Pattern, Refits, Scores, by_length
from stylo_tf.attribution.members.vocabulary import common_forms
from stylo_tf.corpus.documents import Document, look_up
from stylo_tf.corpus.sampling import draw_passages, training_segments
from stylo_tf.errors import InputError
from stylo_tf.text.typography import is_word

_MOST_SEGMENTS = 12_000
_CORRECTED_LENGTHS = (50, 200, 800, 3000, 12_000)
_PASSAGES_PER_LENGTH = 300
# A text so many times longer than the longest of those passages needs no correction.
_CORRECTION_ENDS = 4


def choose_words(documents: Sequence[Document], count: int, culling: float, excluded: Sequence[str]) -> list[str]:
    """The `count` most frequent words, of those that at least `culling` percent of the documents use. None is rare."""
    unwanted = {word.lower() for word in excluded}
    counts = (own for own in common_forms(documents) if 100 * own.documents >= culling * len(documents))
    words = list(islice((own.form for own in counts if own.form not in unwanted and is_word(own.form)), count))
    if not words:
        raise InputError("the training texts", "no word is left to count", "Cull less, or exclude fewer words")
    return words


def word_frequencies(documents: Sequence[Document], words: Sequence[str]) -> Scores:
    """`(documents, words)`, as shares of each document's words."""
    counts = np.array([np.bincount(own, minlength=len(words) + 1)[1:] for own in look_up(documents, words, 0)])
    return counts / np.array([[max(document.word_count, 1)] for document in documents])


@dataclass(frozen=True, eq=False)
class _Counted:
    frequencies: Scores
    words: Labels

    @classmethod
    def of(cls, documents: Sequence[Document], words: Sequence[str]) -> "_Counted":
        sizes = np.array([document.word_count for document in documents])
        return cls(frequencies=word_frequencies(documents, words), words=sizes)

    def rows(self, kept: Flags | Labels) -> "_Counted":
        return _Counted(frequencies=self.frequencies[kept], words=self.words[kept])


@dataclass(eq=False, repr=False)
class Delta(Member):
    """Scores a text by minus its distance from each author's mean profile.

    `metric` is "burrows" (the mean absolute difference) or "cosine". `culling` keeps only the words that this
    percentage of the training texts use. Means and deviations are those of segments of `segment_words` words, with
    every author weighing the same; with None they are those of whole texts.

    A short text lacks most of the words, and so lies nearest to whoever uses them least. With `length_correction`,
    each distance is taken relative to how near that author is to any training passage of the same length.
    """

    metric: str = "burrows"
    frequent_words: int = 1000
    culling: float = 0.0
    excluded_words: Sequence[str] = ()
    segment_words: int | None = 2000
    length_correction: bool = True

    stored = ("words_", "mean_", "deviation_", "profiles_", "lengths_", "offsets_")
    _sharpness = 30.0

    def refits(
        self, documents: Sequence[Document], labels: Labels, passages: Sequence[Document] = ()
    ) -> "_DeltaRefits":
        return _DeltaRefits(self, documents, labels, passages)

    def _fit(self, documents: Sequence[Document], labels: Labels) -> None:
        self.refits(documents, labels)._fit_member()

    def z_scores(self, frequencies: Scores) -> Scores:
        return (frequencies - self.mean_) / self.deviation_

    def distances(self, left: Scores, right: Scores) -> Scores:
        """Between rows of z-scores."""
        if self.metric == "burrows":
            return cdist(left, right, "cityblock") / left.shape[1]
        return np.maximum(1 - normalize(left) @ normalize(right).T, 0)

    def _score_counted(self, counted: _Counted) -> Scores:
        offsets = by_length(self.lengths_, self.offsets_, counted.words)
        return offsets - self.distances(self.z_scores(counted.frequencies), self.profiles_)

    def _score(self, documents: Sequence[Document]) -> Scores:
        return self._score_counted(_Counted.of(documents, self.words_))

    def patterns(self, document: Document, author: int, rival: int, count: int) -> list[Pattern]:
        own, profiles = self.z_scores(word_frequencies([document], self.words_)), self.profiles_[[author, rival]]
        closeness = (
            -np.abs(own - profiles) / own.size if self.metric == "burrows" else normalize(own) * normalize(profiles)
        )
        leads = closeness[0] - closeness[1]
        columns = next(look_up([document], self.words_, 0)) - 1
        patterns = []
        for column in np.argsort(-leads, kind="stable")[: min(count, int((leads > 0).sum()))]:
            name = f"{self.words_[column]} ({'more' if profiles[0, column] > profiles[1, column] else 'less'} often)"
            places = tuple((at, at + 1) for at in np.flatnonzero(columns == column).tolist())
            patterns.append(Pattern(name, float(leads[column]), places))
        return patterns


class _DeltaRefits(Refits):
    """Counts the corpus and the passages once."""

    member: Delta

    def __init__(
        self, member: Delta, documents: Sequence[Document], labels: Labels, passages: Sequence[Document]
    ) -> None:
        super().__init__(member, documents, labels, passages)
        if member.metric not in ("burrows", "cosine"):
            raise ValueError(f"`metric` must be 'burrows' or 'cosine'. Received: metric={member.metric!r}")
        words = member.words_ = choose_words(documents, member.frequent_words, member.culling, member.excluded_words)
        segments, self._sources = training_segments(documents, labels, member.segment_words, _MOST_SEGMENTS)
        self._segments = _Counted.of(segments, words)
        self._passages = _Counted.of(passages, words) if passages else None
        self._by_length: dict[float, tuple[_Counted, Labels]] = {}
        for length in _CORRECTED_LENGTHS:
            drawn, sources = draw_passages(documents, labels, length, _PASSAGES_PER_LENGTH)
            size = max(float(np.median([passage.word_count for passage in drawn])), 1.0)
            if size < 1.3 * max(self._by_length, default=0):
                break
            self._by_length[size] = _Counted.of(drawn, words), sources

    def _offsets(self, delta: Delta, taught: Flags, counted: _Counted, sources: Labels) -> Scores:
        # A fold may have none of the few passages of a length. Others then serve, since no label is read.
        kept = taught[sources] if taught[sources].any() else np.ones(len(sources), bool)
        authors = self.labels[sources[kept]]
        distances = delta.distances(delta.z_scores(counted.frequencies[kept]), delta.profiles_)
        typical = np.average(distances, axis=0, weights=1 / np.bincount(authors)[authors])
        return (typical - typical.mean()) * delta.length_correction

    def _teach(self, delta: Delta, taught: Flags) -> Delta:
        segments = self._segments.rows(taught[self._sources])
        _, labels = np.unique(self.labels[self._sources[taught[self._sources]]], return_inverse=True)
        shares = segments.words / np.bincount(labels, segments.words)[labels]
        delta.mean_ = shares @ segments.frequencies / shares.sum()
        deviation = np.sqrt(shares @ (segments.frequencies - delta.mean_) ** 2 / shares.sum())
        delta.deviation_ = np.where(deviation > 1e-12, deviation, 1.0)
        delta.profiles_ = delta.z_scores(
            sparse.csr_array((shares, (labels, range(len(labels))))) @ segments.frequencies
        )
        offsets = [self._offsets(delta, taught, *drawn) for drawn in self._by_length.values()]
        delta.lengths_ = np.array([*self._by_length, _CORRECTION_ENDS * max(self._by_length)])
        delta.offsets_ = np.array([*offsets, np.zeros_like(offsets[0])])
        return delta

    def scores(self, taught: Flags, rows: Labels) -> Scores:
        assert self._passages is not None
        scores = self._teach(copy(self.member), taught)._score_counted(self._passages.rows(rows))
        return self._for_every_author(scores, taught, self._sources)

    def _fit_member(self) -> None:
        self._teach(self.member, np.ones(len(self.labels), bool))
