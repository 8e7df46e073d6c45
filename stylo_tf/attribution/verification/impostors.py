"""The impostors method of Koppel and Winter (2014): how often two texts pick each other out from among impostors.

Texts are tf-idf vectors of character 4-grams, compared by min-max similarity over a random half of the 4-grams in each
round. A text's impostors are drawn from the reference samples most like it, and the two directions are averaged.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from stylo_tf.attribution.members.base import Scores
from stylo_tf.attribution.members.svms import CharSvm
from stylo_tf.attribution.verification.samples import Crowd, Pair, Sample, strangers
from stylo_tf.corpus.sampling import evenly

_ROUNDS, _FEATURES = 100, 20_000
_MOST_CANDIDATES, _MOST_ALIKE, _IMPOSTORS = 100, 50, 25

Vectors = NDArray[np.float32]


class _Pool:
    """Samples of one length that may serve as impostors."""

    def __init__(self, samples: Sequence[Sample], vectors: Vectors, halves: Vectors) -> None:
        self.samples, self.vectors, self.totals = samples, vectors, vectors @ halves


class Impostors:
    def __init__(self, crowd: Crowd, seed: int) -> None:
        self._counter, self._seed = CharSvm(orders=(4, 4), features=_FEATURES), seed
        self._counter.choose_features(crowd.segments, crowd.segments)
        halves = np.random.default_rng(seed).random((len(self._counter.idf_), _ROUNDS)) < 0.5
        # The last column keeps every feature.
        self._halves = np.pad(halves, ((0, 0), (0, 1)), constant_values=True).astype(np.float32)
        self._profiles, self._probes = self._pool(crowd.profiles), self._pool(crowd.probes)

    def _vector(self, sample: Sample) -> Vectors:
        # The counter gives the square roots of relative frequencies.
        return (self._counter.vectors([sample.document]).toarray()[0] ** 2 * self._counter.idf_).astype(np.float32)

    def _pool(self, samples: Sequence[Sample]) -> _Pool:
        kept = [samples[at] for at in evenly(len(samples), _MOST_CANDIDATES)]
        return _Pool(kept, np.array(list(map(self._vector, kept))), self._halves)

    def _min_max(self, vector: Vectors, others: Vectors, totals: Vectors) -> Vectors:
        """`(others, rounds + 1)`. The sum of the maxima is that of both vectors less that of the minima."""
        used = np.flatnonzero(vector)
        halves = self._halves[used]
        minima = np.minimum(others[:, used], vector[used]) @ halves
        return np.asarray(minima / np.maximum(vector[used] @ halves + totals - minima, 1e-12), np.float32)

    def _wins(self, together: Vectors, rivals: Vectors, likeness: Vectors, allowed: NDArray[np.bool_]) -> float:
        alike = np.flatnonzero(allowed)[np.argsort(-likeness[allowed], kind="stable")][:_MOST_ALIKE]
        drawn = np.random.default_rng(self._seed).permutation(alike)[:_IMPOSTORS]
        return float((together > rivals[drawn].max(axis=0))[:_ROUNDS].mean())

    def scores(self, pairs: Sequence[Pair]) -> Scores:
        vector = cache(self._vector)
        totals = cache(lambda sample: vector(sample) @ self._halves)
        towards = cache(lambda sample, pool: self._min_max(vector(sample), pool.vectors, pool.totals))
        other_profiles, other_probes = (strangers(pairs, pool.samples) for pool in (self._profiles, self._probes))
        wins = []
        for at, (probe, profile) in enumerate(pairs):
            together = self._min_max(vector(probe), vector(profile)[None], totals(profile))[0]
            sides = (probe, profile, self._profiles, other_profiles), (profile, probe, self._probes, other_probes)
            wins.append(
                [
                    self._wins(together, towards(judge, pool), towards(rival, pool)[:, -1], allowed[at])
                    for judge, rival, pool, allowed in sides
                ]
            )
        return np.mean(wins, axis=1)
