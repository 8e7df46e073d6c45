"""From what was measured of a text to probabilities and a verdict. `calibrating` finds the numbers."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax

from stylo_tf.attribution.fusion import centred
from stylo_tf.attribution.measures import Measures
from stylo_tf.attribution.members.base import Flags, Labels, Scores, by_length
from stylo_tf.attribution.rates import ErrorRates

Rows = tuple[tuple[float, ...], ...]

# Unrelated texts are as near in subject as the first by chance, and pieces of one work as near as the second.
NEARNESS_RANGE = (0.15, 0.6)
# What members that read content words lose, in log weight, for each step down in the root of the nearness.
SUBJECT_SLOPE = 2.0
# What members lose, in log weight, for each deviation from the held-out texts' manner, and again after the first.
ODDNESS_SLOPE, FURTHER_SLOPE = 0.3, 0.3
_CEILING_OF_THE_UNTESTED = 0.75
# The share of the members' weight that must have the winner first.
LEAST_AGREEMENT = 0.5
# A text that only just clears the threshold may well be a stranger's. The doubt falls as the lead grows,
# and more slowly for a text of an odd manner.
DOUBT_AT_THE_THRESHOLD = 0.2
# Nobody is named who is less likely than the other candidates together.
LEAST_PROBABILITY = 0.5


class Verdict(StrEnum):
    ATTRIBUTED = "attributed"
    NONE_OF_THESE = "none_of_these"
    TOO_SHORT = "too_short"


class Doubt(StrEnum):
    """Why a text gets no name, unless the writer is known to be a candidate."""

    UNLIKE_ALL = "unlike_all_known_texts"
    NO_LEAD = "no_candidate_stands_out"
    SUBJECT_ONLY = "topic_blind_members_disagree"
    SPLIT = "members_split"


def distinctness(logits: Scores) -> Scores:
    """How far the top candidate stands out: from the runner-up and from the mean, equally. NaN marks an absentee."""
    ranked = np.sort(np.nan_to_num(logits, nan=-np.inf), axis=1)
    return ranked[:, -1] - (ranked[:, -2] + np.nanmean(logits, axis=1)) / 2


def _winners(logits: Scores) -> Labels:
    return np.nan_to_num(logits, nan=-np.inf).argmax(axis=-1)


@dataclass(frozen=True)
class Calibration:
    """`weights` (a column for each member), `thresholds` and the two `usual_` tables have a row for each of `lengths`.

    `offsets`, a row for each member and a column for each author, are taken from the scores first.
    `basis` says what was held out: "works", "passages" of an author's only work, or "nothing".
    `ceiling` is the highest probability that the trials can vouch for. It is lower for the `untested` authors, of
    whom no separate work could be held out.
    `pulls` raise the threshold for authors who draw strangers' texts, as one who writes in a common genre does,
    and for those whose own texts stand out far.
    `votes` are the members' shares of the say, and `topic_blind` marks those that read no content words.
    `usual_nearness` is the held-out texts' median, and `usual_distances` the mean and deviation of their logarithms.
    Both are empty where texts are not located. A text beyond `most_oddness` is unlike all the known ones.
    """

    lengths: tuple[int, ...]
    weights: Rows
    offsets: Rows
    thresholds: tuple[float, ...]
    fewest_words: int
    basis: str
    ceiling: float
    untested: tuple[int, ...]
    votes: tuple[float, ...]
    topic_blind: tuple[bool, ...]
    pulls: tuple[float, ...]
    usual_nearness: tuple[float, ...] = ()
    usual_distances: Rows = ()
    most_oddness: float = 3.5
    rates: tuple[ErrorRates, ...] = ()

    @property
    def piece_words(self) -> int:
        return self.lengths[-1]

    @property
    def ceilings(self) -> Scores:
        """For each author."""
        untested = np.isin(np.arange(len(self.offsets[0])), self.untested)
        return np.where(untested, min(self.ceiling, _CEILING_OF_THE_UNTESTED), self.ceiling)

    def _at(self, table: ArrayLike, measures: Measures) -> Scores:
        return by_length(self.lengths, np.array(table), measures.words)

    def oddness(self, measures: Measures) -> Scores:
        """How much further a text's manner is from the known texts' than held-out texts' was, in deviations."""
        if not self.usual_distances:
            return np.zeros(len(measures.words))
        mean, deviation = self._at(self.usual_distances, measures).T
        return np.maximum(np.log(np.maximum(measures.distances, 1e-6)) - mean, 0) / deviation

    def subject_discount(self, measures: Measures) -> Scores:
        """What is left of the weight of members that read content words, in a text further in subject than usual."""
        if not self.usual_nearness:
            return np.ones(len(measures.words))
        found, usual = np.sqrt(np.clip([measures.nearness, self._at(self.usual_nearness, measures)], *NEARNESS_RANGE))
        return np.exp(SUBJECT_SLOPE * np.minimum(found - usual, 0))

    def discounts(self, measures: Measures) -> Scores:
        """`(texts, members)`: the share of its weight that each member keeps."""
        oddness = self.oddness(measures)
        for_manner = np.exp(-ODDNESS_SLOPE * oddness - FURTHER_SLOPE * np.maximum(oddness - 1, 0))
        return np.where(self.topic_blind, 1, self.subject_discount(measures)[:, None]) * for_manner[:, None]

    def member_logits(self, measures: Measures) -> Scores:
        """What each member adds to each author's logit: `(texts, members, authors)`, like the scores."""
        weights = self._at(self.weights, measures) * self.discounts(measures)
        return centred(measures.scores - np.array(self.offsets)) * weights[:, :, None]

    def logits(self, measures: Measures) -> Scores:
        return self.member_logits(measures).sum(axis=1)

    def lead(self, measures: Measures) -> Scores:
        """The top candidate's, in multiples of the threshold."""
        logits = self.logits(measures)
        return distinctness(logits) / self._at(self.thresholds, measures) / np.array(self.pulls)[_winners(logits)]

    def probabilities(self, measures: Measures, closed_set: bool = False) -> Scores:
        """Mixed with even odds as far as it takes to keep the highest under the ceiling."""
        found = softmax(self.logits(measures), axis=1)
        ceilings, even = self.ceilings[found.argmax(axis=1)], 1 / found.shape[1]
        if not closed_set:
            fall = np.maximum(self.lead(measures), 1) ** (1 / (1 + self.oddness(measures)))
            ceilings = np.minimum(ceilings, 1 - DOUBT_AT_THE_THRESHOLD / np.where(self.refuses(measures), 1, fall))
        kept = np.minimum((ceilings - even) / np.maximum(found.max(axis=1) - even, 1e-12), 1)
        return even + (found - even) * kept[:, None]

    def doubts(self, measures: Measures) -> dict[Doubt, Flags]:
        by_member = self.member_logits(measures)
        logits = np.nan_to_num(by_member.sum(axis=1), nan=-np.inf)
        winners, unlikely = logits.argmax(axis=1), softmax(logits, axis=1).max(axis=1) < LEAST_PROBABILITY
        blind = by_member[:, np.array(self.topic_blind)] if any(self.topic_blind) else by_member
        return {
            Doubt.UNLIKE_ALL: self.oddness(measures) > self.most_oddness,
            Doubt.NO_LEAD: (self.lead(measures) < 1) | unlikely,
            Doubt.SUBJECT_ONLY: _winners(blind.sum(axis=1)) != winners,
            Doubt.SPLIT: (_winners(by_member) == winners[:, None]) @ np.array(self.votes) < LEAST_AGREEMENT,
        }

    def refuses(self, measures: Measures, closed_set: bool = False) -> Flags:
        return np.any(list(self.doubts(measures).values()), axis=0) & (not closed_set)

    def verdicts(self, measures: Measures, closed_set: bool = False) -> list[Verdict]:
        return [
            Verdict.TOO_SHORT if short else Verdict.NONE_OF_THESE if refused else Verdict.ATTRIBUTED
            for short, refused in zip(
                measures.words < self.fewest_words, self.refuses(measures, closed_set), strict=True
            )
        ]

    def rates_near(self, words: int) -> ErrorRates | None:
        return min(self.rates, key=lambda rates: abs(np.log(rates.words / max(words, 1))), default=None)
