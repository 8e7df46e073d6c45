"""How near two samples are in subject. This is no evidence of authorship: it says whether the trials fit the case."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np

from stylo_tf.attribution.members.base import Scores
from stylo_tf.attribution.verification.samples import Crowd, Pair, Sample


class Subject:
    """The cosine of tf-idf vectors of content words. It is 0 for masked texts."""

    def __init__(self, crowd: Crowd, function_words: frozenset[str]) -> None:
        self._crowd, self._function_words = crowd, function_words
        self._used = {profile.author: set(self._counts(profile)) for profile in crowd.profiles}
        self._users = Counter(word for words in self._used.values() for word in words)

    def _counts(self, sample: Sample) -> Counter[str]:
        counts: Counter[str] = Counter()
        for form, times in zip(sample.document.lower_case, np.bincount(sample.document.ids).tolist(), strict=True):
            if form.isalpha() and form not in self._function_words:
                counts[form] += times
        return counts

    def _weights(self, sample: Sample) -> dict[str, float]:
        # Rarity is among the other authors, as it is for a case.
        own, counts = self._used.get(sample.author, set()), self._counts(sample)
        users = np.array([self._users[word] - (word in own) for word in counts])
        weights = np.sqrt(list(counts.values())) * np.log((len(self._used) + 1) / (users + 1))
        return dict(zip(counts, (weights / max(np.linalg.norm(weights), 1e-12)).tolist(), strict=True))

    def scores(self, pairs: Sequence[Pair]) -> Scores:
        weights = cache(self._weights)
        weighed = ((weights(probe), weights(profile)) for probe, profile in pairs)
        return np.array(
            [sum(left[word] * right[word] for word in sorted(left.keys() & right.keys())) for left, right in weighed],
            float,
        )
