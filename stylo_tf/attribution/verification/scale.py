"""The three methods, fused and calibrated for one reference and one pair of lengths."""

from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from stylo_tf.attribution.members.base import Scores
from stylo_tf.attribution.members.pronouns import PRONOUNS
from stylo_tf.attribution.verification.grammar import Grammar
from stylo_tf.attribution.verification.impostors import Impostors
from stylo_tf.attribution.verification.margin import Margin
from stylo_tf.attribution.verification.ratios import calibrate
from stylo_tf.attribution.verification.reference import Panel
from stylo_tf.attribution.verification.samples import Crowd, Method, Pair, Sample
from stylo_tf.attribution.verification.subject import Subject
from stylo_tf.attribution.verification.trials import Lengths, line_up
from stylo_tf.corpus.documents import frequent_forms
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.corpus.function_words import FUNCTION_WORDS
from stylo_tf.errors import InputError
from stylo_tf.progress import notices

_COMMON_WORDS = 150
_WEIGHTS = {"margin": 0.5, "grammar": 0.25, "impostors": 0.25}
# Trials by one author repeat each other. Those within one work count as one.
_INDEPENDENT_PER_AUTHOR = 4


def _function_words(crowd: Crowd, front_end: FrontEnd) -> frozenset[str]:
    """Unless topic-blind, the language's list is filled out with the commonest words that half of the authors use."""
    if front_end.masked:
        return front_end.kept_words
    counts = frequent_forms([profile.document for profile in crowd.profiles])
    common = [count.form for count in counts if count.form.isalpha() and 2 * count.documents >= len(crowd.profiles)]
    return frozenset(common[:_COMMON_WORDS]) | FUNCTION_WORDS.get(front_end.language, frozenset())


class Scale:
    """The `reference` gives the impostors. The trials are among the authors of `tried`, which may be the same panel.

    Samples come unmasked, so that their subject can be measured even when the methods are blind to it.
    """

    def __init__(self, reference: Panel, tried: Panel, front_end: FrontEnd, lengths: Lengths, seed: int) -> None:
        notices.info("Running trials among %d authors, on %d words against %d", len(tried.works), *lengths)
        self.lengths, self.by_work, self._front_end = lengths, tried.by_work, front_end
        self._masked: WeakKeyDictionary[Sample, Sample] = WeakKeyDictionary()
        lineup = line_up(reference, lengths)
        self.pairs = (lineup if tried is reference else line_up(tried, lengths)).pairs(seed)
        self.same = np.array([probe.author == profile.author for probe, profile in self.pairs])
        writers = np.unique([pair.probe.author for pair in self.pairs], return_inverse=True)[1]
        self.trial_authors = int(writers.max()) + 1
        trials_by_author = np.bincount(writers[self.same])
        if np.count_nonzero(trials_by_author) < 2:
            raise InputError(tried.name, "too little text for same-author trials", "Give two works by each author")

        function_words = _function_words(lineup.crowd, front_end)
        self.subject = Subject(lineup.crowd, function_words)
        self.subjects = self.subject.scores(self.pairs)
        self.crowd = Crowd(list(map(self.seen, lineup.crowd.profiles)), list(map(self.seen, lineup.crowd.probes)))
        self.margin = Margin(self.crowd, front_end)
        self.grammar = Grammar(self.crowd, function_words - set(PRONOUNS[front_end.language]), seed)
        impostors = Impostors(self.crowd, seed)
        self.methods: dict[str, Method] = {"margin": self.margin, "grammar": self.grammar, "impostors": impostors}

        self.raw_scores = self.measure(self.pairs)
        self.scores = self.fuse(self.raw_scores)
        independent = int(np.minimum(trials_by_author, _INDEPENDENT_PER_AUTHOR if tried.by_work else 1).sum())
        self.calibration = calibrate(self.scores, self.same, writers, independent, seed)
        self.method_calibrations = [
            calibrate(scores, self.same, writers, independent, seed, resamples=0)
            for scores in self.standardise(self.raw_scores).T
        ]

    def seen(self, sample: Sample) -> Sample:
        """As the methods see it."""
        if not self._front_end.masked:
            return sample
        if sample not in self._masked:
            self._masked[sample] = replace(sample, document=sample.document.masked(self._front_end.kept_words))
        return self._masked[sample]

    def measure(self, pairs: Sequence[Pair]) -> Scores:
        """`(pairs, methods)`: the raw scores."""
        seen = [Pair(self.seen(probe), self.seen(profile)) for probe, profile in pairs]
        return np.stack([method.scores(seen) for method in self.methods.values()], axis=1)

    def standardise(self, raw_scores: Scores) -> Scores:
        return (raw_scores - self.raw_scores.mean(axis=0)) / np.maximum(self.raw_scores.std(axis=0), 1e-9)

    def fuse(self, raw_scores: Scores) -> Scores:
        """With fixed weights, which carry over to new authors better than weights learnt from so few trials."""
        return self.standardise(raw_scores) @ [_WEIGHTS[name] for name in self.methods]
