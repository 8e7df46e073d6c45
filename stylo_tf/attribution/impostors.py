"""The impostors method (Koppel and Winter 2014): is a text nearer to the known author than other authors are?

Theirs counts wins over random halves of the features, which stops at "always". This takes the margin instead, in
standard deviations of the impostors' similarity, as seen from the questioned text and from the known author.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.preprocessing import normalize

from stylo_tf.attribution.members.base import Labels, Scores
from stylo_tf.attribution.members.svms import NgramSvm
from stylo_tf.corpus.documents import Document

_ROUNDS = 100
# Added to each feature's deviation, as a share of the mean deviation, so that rare features do not dominate.
_DEVIATION_FLOOR = 0.5


@dataclass(frozen=True, eq=False)
class StyleSpace:
    """Standardised n-gram frequencies of segments. Only the reference texts shape it."""

    counters: Sequence[NgramSvm]
    mean: NDArray[np.float32]
    deviation: NDArray[np.float32]

    @staticmethod
    def _frequencies(counters: Sequence[NgramSvm], segments: Sequence[Document]) -> NDArray[np.float32]:
        return np.hstack([counter.vectors(segments).astype(np.float32).toarray() for counter in counters])

    @classmethod
    def learn(cls, counters: Sequence[NgramSvm], segments: Sequence[Document]) -> "StyleSpace":
        for counter in counters:
            counter.choose_features(segments, segments)
        frequencies = cls._frequencies(counters, segments)
        deviation = frequencies.std(axis=0)
        return cls(counters, frequencies.mean(axis=0), deviation + _DEVIATION_FLOOR * deviation.mean() + 1e-9)

    def place(self, segments: Sequence[Document]) -> NDArray[Any]:
        return (self._frequencies(self.counters, segments) - self.mean) / self.deviation


def _standing(values: Scores, crowd: Scores, present: NDArray[np.bool_]) -> Scores:
    """Each value's z-score among the `present` entries in its row of `crowd`."""
    mean, deviation = crowd.mean(axis=1, where=present), crowd.std(axis=1, where=present)
    return (values - mean) / np.maximum(deviation, 1e-9)


@dataclass(frozen=True, eq=False)
class Impostors:
    """Unit vectors of the reference authors: `profiles`, one each, and `probes` of the questioned text's length."""

    profiles: Scores
    probes: Scores
    probe_authors: Labels

    def scores(self, probes: Scores, profiles: Scores, writers: Labels, claimed: Labels) -> Scores:
        """For each pair of a probe and a profile. Their own authors, -1 if not in the reference, are no impostors."""
        similarity = np.einsum("ij,ij->i", probes, profiles)

        def others(authors: Labels) -> NDArray[np.bool_]:
            return (authors != writers[:, None]) & (authors != claimed[:, None])

        from_text = _standing(similarity, probes @ self.profiles.T, others(np.arange(len(self.profiles))))
        from_author = _standing(similarity, profiles @ self.probes.T, others(self.probe_authors))
        return (from_text + from_author) / 2

    def share_of_wins(self, probe: Scores, profile: Scores, seed: int) -> float:
        """Koppel and Winter's own score: how often `profile` is the nearest, over random halves of the features."""
        halves = (np.random.default_rng(seed).random((len(probe), _ROUNDS)) < 0.5).astype(np.float32)
        rivals = np.vstack([self.profiles, profile])
        similarities = (rivals * probe) @ halves / np.sqrt(np.maximum(rivals**2 @ halves, 1e-12))
        return float((similarities.argmax(axis=0) == len(self.profiles)).mean())


def direction(vectors: NDArray[np.floating]) -> Scores:
    """The unit vector of their mean."""
    return normalize(vectors.mean(axis=0, keepdims=True))[0]
