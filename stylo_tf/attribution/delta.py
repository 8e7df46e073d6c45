"""Burrows's Delta and cosine Delta: distances between the z-scores of frequent words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.preprocessing import normalize

from stylo_tf.attribution.member import Labels, Member, Pattern, Scores, labelled_segments
from stylo_tf.corpus.documents import Document, frequent_forms, translate
from stylo_tf.errors import InputError
from stylo_tf.text.typography import is_word

_MOST_SEGMENTS = 12_000


def choose_words(documents: Sequence[Document], count: int, culling: float, excluded: Sequence[str]) -> list[str]:
    """The `count` most frequent words, of those that at least `culling` percent of the documents use."""
    unwanted = {word.lower() for word in excluded}
    spread = zip(*frequent_forms(documents), strict=True)
    words = [form for form, share in spread if share >= culling / 100 and form not in unwanted and is_word(form)]
    if not words:
        raise InputError("the training texts", "no word is left to count", "Cull less, or exclude fewer words")
    return words[:count]


def word_frequencies(documents: Sequence[Document], words: Sequence[str]) -> Scores:
    """`(documents, words)`, as shares of each document's words."""
    index = {word: column for column, word in enumerate(words, start=1)}
    columns = translate(documents, lambda form: index.get(form.lower(), 0), np.intp)
    counts = np.array([np.bincount(own, minlength=len(words) + 1)[1:] for own in columns])
    return counts / np.array([[max(document.word_count, 1)] for document in documents])


@dataclass(eq=False, repr=False)
class Delta(Member):
    """Scores a text by minus its distance from each author's mean profile.

    `metric` is "burrows" (the mean absolute difference) or "cosine". `culling` keeps only the words that this
    percentage of the training texts use. Means and deviations are those of segments of `segment_words` words, with
    every author weighing the same; with None they are those of whole texts.
    """

    metric: str = "burrows"
    frequent_words: int = 1000
    culling: float = 0.0
    excluded_words: Sequence[str] = ()
    segment_words: int | None = 2000

    stored = ("words_", "mean_", "deviation_", "profiles_")
    _sharpness = 30.0

    def _fit(self, documents: Sequence[Document], labels: Labels) -> None:
        if self.metric not in ("burrows", "cosine"):
            raise ValueError(f"`metric` must be 'burrows' or 'cosine'. Received: metric={self.metric!r}")
        self.words_ = choose_words(documents, self.frequent_words, self.culling, self.excluded_words)
        segments, labels = labelled_segments(documents, labels, self.segment_words, _MOST_SEGMENTS)
        frequencies = word_frequencies(segments, self.words_)
        sizes = np.array([segment.word_count for segment in segments])
        shares = sizes / np.bincount(labels, sizes)[labels]
        self.mean_ = np.average(frequencies, axis=0, weights=shares)
        deviation = np.sqrt(np.average((frequencies - self.mean_) ** 2, axis=0, weights=shares))
        self.deviation_ = np.where(deviation > 1e-12, deviation, 1.0)
        self.profiles_ = np.zeros((len(self.classes_), len(self.words_)))
        np.add.at(self.profiles_, labels, (frequencies - self.mean_) / self.deviation_ * shares[:, None])

    def z_scores(self, documents: Sequence[Document]) -> Scores:
        return (word_frequencies(documents, self.words_) - self.mean_) / self.deviation_

    def distances(self, left: Scores, right: Scores) -> Scores:
        """Between rows of z-scores."""
        if self.metric == "burrows":
            return cdist(left, right, "cityblock") / len(self.words_)
        return np.maximum(1 - normalize(left) @ normalize(right).T, 0)

    def _score(self, documents: Sequence[Document]) -> Scores:
        return -self.distances(self.z_scores(documents), self.profiles_)

    def patterns(self, document: Document, author: int, rival: int, count: int) -> list[Pattern]:
        own, profiles = self.z_scores([document]), self.profiles_[[author, rival]]
        closeness = (
            -np.abs(own - profiles) / own.size if self.metric == "burrows" else normalize(own) * normalize(profiles)
        )
        leads = closeness[0] - closeness[1]
        index = {word: column for column, word in enumerate(self.words_)}
        columns = next(translate([document], lambda form: index.get(form.lower(), -1), np.intp))
        patterns = []
        for column in np.argsort(-leads, kind="stable")[: min(count, int((leads > 0).sum()))]:
            name = f"{self.words_[column]} ({'more' if profiles[0, column] > profiles[1, column] else 'less'} often)"
            places = tuple((at, at + 1) for at in np.flatnonzero(columns == column).tolist())
            patterns.append(Pattern(name, float(leads[column]), places))
        return patterns
