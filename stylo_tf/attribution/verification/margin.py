"""How much nearer a text is to the known author than other people are, in standard deviations of their nearness.

Nearness is the cosine of standardised n-gram frequencies, less the directions in which any one text varies. The margin
is taken both from the text, against the other authors, and from the known author, against the other texts.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.extmath import randomized_svd

from stylo_tf.attribution.members.base import Scores
from stylo_tf.attribution.members.pronouns import PRONOUNS
from stylo_tf.attribution.members.svms import NgramSvm, SyntaxSvm, WordSvm
from stylo_tf.attribution.verification.samples import Crowd, Pair, Sample, strangers
from stylo_tf.corpus.front_end import FrontEnd

# Added to each feature's deviation, as a share of the mean deviation, so that rare features do not dominate.
_DEVIATION_FLOOR = 0.5
_SWINGS, _SEGMENTS_PER_SWING = 8, 15


def _standing(values: Scores, crowd: Scores, present: NDArray[np.bool_]) -> Scores:
    """Each value's z-score among the `present` entries in its row of `crowd`."""
    mean, deviation = crowd.mean(axis=1, where=present), crowd.std(axis=1, where=present)
    return (values - mean) / np.maximum(deviation, 1e-3)


def _swings(texts: Sequence[NDArray[np.float32]]) -> NDArray[np.float32]:
    """The directions in which the segments of one text differ most, such as speech against narration."""
    deviations = np.concatenate([segments - segments.mean(axis=0) for segments in texts])
    count = min(_SWINGS, (len(deviations) - len(texts)) // _SEGMENTS_PER_SWING)
    return randomized_svd(deviations, count, random_state=0)[2] if count else deviations[:0]


class Margin:
    def __init__(self, crowd: Crowd, front_end: FrontEnd) -> None:
        # Few words: with all of the reference's, any two texts from outside it would share a wealth of unknown ones.
        pronouns = PRONOUNS[front_end.language]
        self._counters: list[NgramSvm] = [WordSvm(features=5000, frequent_words=1500, excluded_words=pronouns)]
        if front_end.tagged:
            self._counters.append(SyntaxSvm(orders=(1, 3), features=6000, frequent_words=500, excluded_words=pronouns))
        for counter in self._counters:
            counter.choose_features(crowd.segments, crowd.segments)
        self._crowd, samples = crowd, [*crowd.profiles, *crowd.probes]
        frequencies = self._frequencies(samples)
        deviation = frequencies.std(axis=0)
        self._mean, self._scale = frequencies.mean(axis=0), deviation + _DEVIATION_FLOOR * deviation.mean() + 1e-9
        by_sample = np.split(frequencies, np.cumsum([len(sample.segments) for sample in samples])[:-1])
        self._swings = _swings([segments / self._scale for segments in by_sample[len(crowd.profiles) :]])
        self._crowd_profiles, self._crowd_probes = np.split(self._vectors(by_sample), [len(crowd.profiles)])
        own_probes = ~strangers([Pair(profile, profile) for profile in crowd.profiles], crowd.probes)
        self._centres = own_probes @ self._crowd_probes / own_probes.sum(axis=1, keepdims=True)

    def _frequencies(self, samples: Sequence[Sample]) -> NDArray[np.float32]:
        segments = [segment for sample in samples for segment in sample.segments]
        return np.hstack([counter.vectors(segments).astype(np.float32).toarray() for counter in self._counters])

    def _vectors(self, frequencies: Iterable[NDArray[np.float32]]) -> Scores:
        means = np.array([segments.mean(axis=0) for segments in frequencies], np.float32).reshape(-1, len(self._mean))
        vectors = (means - self._mean) / self._scale
        return vectors - vectors @ self._swings.T @ self._swings

    def _place(self, samples: Sequence[Sample]) -> Scores:
        return self._vectors(self._frequencies([sample]) for sample in samples)

    def _cosines(
        self, rows: Scores, row_samples: Sequence[Sample], columns: Scores, samples: Sequence[Sample]
    ) -> Scores:
        """About the centre of the other authors. A trial's authors would else pull it towards them, as no case can."""
        row_others, column_others = (
            strangers([Pair(sample, sample) for sample in side], self._crowd.profiles)
            for side in (row_samples, samples)
        )
        to_rows, to_columns, between = (side @ self._centres.T for side in (rows, columns, self._centres))
        products, column_squares = rows @ columns.T, (columns**2).sum(axis=1)
        for at, row in enumerate(rows):
            weights = row_others[at] & column_others
            weights = weights / weights.sum(axis=1, keepdims=True)
            row_pull, column_pull = weights @ to_rows[at], (weights * to_columns).sum(axis=1)
            centre = (weights @ between * weights).sum(axis=1)
            squares = (row @ row - 2 * row_pull + centre) * (column_squares - 2 * column_pull + centre)
            products[at] = (products[at] - row_pull - column_pull + centre) / np.sqrt(np.maximum(squares, 1e-12))
        return products

    def oddity(self, probes: Sequence[Sample]) -> float:
        """The probes' distance from the middle of the reference, as a multiple of that of its own furthest probe."""
        distances, usual = (np.linalg.norm(side, axis=1) for side in (self._place(probes), self._crowd_probes))
        return float(distances.mean() / max(usual.max(), 1e-9))

    def scores(self, pairs: Sequence[Pair]) -> Scores:
        crowd = self._crowd
        probes = list(dict.fromkeys([*crowd.probes, *(pair.probe for pair in pairs)]))
        profiles = list(dict.fromkeys([*crowd.profiles, *(pair.profile for pair in pairs)]))
        rows = np.vstack([self._crowd_probes, *self._place(probes[len(crowd.probes) :])])
        columns = np.vstack([self._crowd_profiles, *self._place(profiles[len(crowd.profiles) :])])
        cosines = self._cosines(rows, probes, columns, profiles)
        row, column = [probes.index(pair.probe) for pair in pairs], [profiles.index(pair.profile) for pair in pairs]
        nearness = cosines[row, column]
        from_text = _standing(nearness, cosines[row, : len(crowd.profiles)], strangers(pairs, crowd.profiles))
        from_author = _standing(nearness, cosines[: len(crowd.probes), column].T, strangers(pairs, crowd.probes))
        return (from_text + from_author) / 2
