"""Burrows's Delta and cosine Delta: distances between the z-scores of frequent words."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.preprocessing import normalize

from stylo_tf.attribution.members.base import Labels, Member, Pattern, Scores, by_length
from stylo_tf.corpus.documents import Document, frequent_forms, look_up
from stylo_tf.corpus.sampling import draw_passages, labelled_segments
from stylo_tf.errors import InputError
from stylo_tf.text.typography import is_word

_MOST_SEGMENTS = 12_000
_CORRECTED_LENGTHS = (50, 200, 800, 3000, 12_000)
_PASSAGES_PER_LENGTH = 300


def choose_words(documents: Sequence[Document], count: int, culling: float, excluded: Sequence[str]) -> list[str]:
    """The `count` most frequent words, of those that at least `culling` percent of the documents use."""
    unwanted = {word.lower() for word in excluded}
    counts = (own for own in frequent_forms(documents) if 100 * own.documents >= culling * len(documents))
    words = list(islice((own.form for own in counts if own.form not in unwanted and is_word(own.form)), count))
    if not words:
        raise InputError("the training texts", "no word is left to count", "Cull less, or exclude fewer words")
    return words


def word_frequencies(documents: Sequence[Document], words: Sequence[str]) -> Scores:
    """`(documents, words)`, as shares of each document's words."""
    counts = np.array([np.bincount(own, minlength=len(words) + 1)[1:] for own in look_up(documents, words, 0)])
    return counts / np.array([[max(document.word_count, 1)] for document in documents])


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

    def _fit(self, documents: Sequence[Document], work_labels: Labels) -> None:
        if self.metric not in ("burrows", "cosine"):
            raise ValueError(f"`metric` must be 'burrows' or 'cosine'. Received: metric={self.metric!r}")
        self.words_ = choose_words(documents, self.frequent_words, self.culling, self.excluded_words)
        segments, labels = labelled_segments(documents, work_labels, self.segment_words, _MOST_SEGMENTS)
        frequencies = word_frequencies(segments, self.words_)
        sizes = np.array([segment.word_count for segment in segments])
        shares = sizes / np.bincount(labels, sizes)[labels]
        self.mean_ = np.average(frequencies, axis=0, weights=shares)
        deviation = np.sqrt(np.average((frequencies - self.mean_) ** 2, axis=0, weights=shares))
        self.deviation_ = np.where(deviation > 1e-12, deviation, 1.0)
        self.profiles_ = np.zeros((len(self.classes_), len(self.words_)))
        np.add.at(self.profiles_, labels, (frequencies - self.mean_) / self.deviation_ * shares[:, None])
        self._fit_offsets(documents, work_labels)

    def _fit_offsets(self, documents: Sequence[Document], labels: Labels) -> None:
        lengths: list[float] = []
        offsets = []
        for length in _CORRECTED_LENGTHS:
            passages, sources = draw_passages(documents, labels, length, _PASSAGES_PER_LENGTH)
            authors = labels[sources]
            size = float(np.median([passage.word_count for passage in passages]))
            if lengths and size < 1.3 * lengths[-1]:
                break
            distances = self.distances(self.z_scores(passages), self.profiles_)
            typical = np.average(distances, axis=0, weights=1 / np.bincount(authors)[authors])
            lengths.append(max(size, 1.0))
            offsets.append((typical - typical.mean()) * self.length_correction)
        self.lengths_, self.offsets_ = np.array(lengths), np.array(offsets)

    def z_scores(self, documents: Sequence[Document]) -> Scores:
        return (word_frequencies(documents, self.words_) - self.mean_) / self.deviation_

    def distances(self, left: Scores, right: Scores) -> Scores:
        """Between rows of z-scores."""
        if self.metric == "burrows":
            return cdist(left, right, "cityblock") / left.shape[1]
        return np.maximum(1 - normalize(left) @ normalize(right).T, 0)

    def _score(self, documents: Sequence[Document]) -> Scores:
        offsets = by_length(self.lengths_, self.offsets_, [document.word_count for document in documents])
        return offsets - self.distances(self.z_scores(documents), self.profiles_)

    def patterns(self, document: Document, author: int, rival: int, count: int) -> list[Pattern]:
        own, profiles = self.z_scores([document]), self.profiles_[[author, rival]]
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
