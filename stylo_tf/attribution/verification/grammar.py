"""LambdaG (Nini et al. 2025): how much likelier a text's grammar is under the known author's model than under others'.

Content words give way to their tags, so the score is blind to the subject. It is in base 10, for a token.
"""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from stylo_tf.attribution.members.base import Scores
from stylo_tf.attribution.verification.kneser_ney import END, KneserNey, Ngrams
from stylo_tf.attribution.verification.samples import Crowd, Pair, Sample, strangers
from stylo_tf.corpus.documents import MASK, Document, frequent_forms, look_up
from stylo_tf.text.typography import is_word

_ORDER = 10
# The authors are dealt into groups several times over, so some reference models lack any two of them.
_DEALS, _GROUPS = 6, 4

Symbols = NDArray[np.int64]


class Grammar:
    def __init__(self, crowd: Crowd, kept_words: frozenset[str], seed: int) -> None:
        marks = [count.form for count in frequent_forms(crowd.segments) if not is_word(count.form)]
        self._forms = [*sorted(kept_words), *marks]
        tag_names = [f"<{name}>" for name in crowd.segments[0].tag_names] or [MASK]
        self.symbol_names = ["", "", *self._forms, *tag_names]
        self._crowd = crowd
        texts = [self._sentences(profile.document) for profile in crowd.profiles]
        size, random = int(np.median(list(map(len, texts)))), np.random.default_rng(seed)
        deals = (np.array_split(random.permutation(len(texts)), _GROUPS) for _ in range(_DEALS))
        groups = [group for deal in deals for group in deal]
        self._members = np.array([np.isin(np.arange(len(texts)), group) for group in groups])
        self._references = []
        for group in groups:
            pooled = np.concatenate([texts[author] for author in group])
            sentences = np.split(pooled, np.flatnonzero(pooled == END)[:-1] + 1)
            drawn = np.concatenate([sentences[at] for at in random.permutation(len(sentences))])
            self._references.append(self._learn(drawn[:size]))

    def symbols(self, document: Document) -> Symbols:
        """For each token, an index into `symbol_names`."""
        kept = next(look_up([document], self._forms, 0)).astype(np.int64)
        tags = 0 if document.tags is None else document.tags.astype(np.int64)
        return END + np.where(kept > 0, kept, len(self._forms) + 1 + tags)

    def is_spelled(self, symbol: int) -> bool:
        """Whether it is a word or a mark, and no tag."""
        return symbol <= END + len(self._forms)

    def _sentences(self, document: Document) -> Symbols:
        return np.insert(self.symbols(document), document.bounds[1:], END)

    def _learn(self, sentences: Symbols) -> KneserNey:
        return KneserNey.learn(Ngrams.of(sentences, _ORDER), len(self.symbol_names))

    def token_ratios(self, probes: Sequence[Sample], profiles: Sequence[Sample]) -> Iterator[Scores]:
        """For each probe of a case, the ratio of each token."""
        known = [self._learn(self._sentences(profile.document)) for profile in profiles]
        for probe in probes:
            text = Ngrams.of(sentences := self._sentences(probe.document), _ORDER)
            under_known, under_others = (
                np.mean([model.log_probabilities(text) for model in side], axis=0) for side in (known, self._references)
            )
            yield (under_known - under_others)[sentences != END]

    def scores(self, pairs: Sequence[Pair]) -> Scores:
        @cache
        def read(probe: Sample) -> Ngrams:
            return Ngrams.of(self._sentences(probe.document), _ORDER)

        @cache
        def baseline(probe: Sample, model: int) -> float:
            return self._references[model].log_probabilities(read(probe)).mean()

        model_of = cache(lambda profile: self._learn(self._sentences(profile.document)))
        usable = ~(~strangers(pairs, self._crowd.profiles) @ self._members.T)
        return np.array(
            [
                model_of(profile).log_probabilities(read(probe)).mean()
                - np.mean([baseline(probe, model) for model in np.flatnonzero(usable[at])])
                for at, (probe, profile) in enumerate(pairs)
            ]
        )
