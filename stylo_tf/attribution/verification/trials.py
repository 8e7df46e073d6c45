"""Trials among people whose authorship is known, at the lengths of a case."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np

from stylo_tf.attribution.verification.reference import FEWEST_AUTHORS, Panel
from stylo_tf.attribution.verification.samples import (
    SEGMENT_WORDS,
    Crowd,
    Pair,
    Sample,
    Text,
    cut_probes,
    cut_profiles,
    word_count,
)
from stylo_tf.corpus.sampling import evenly

_LONGEST_PROBE, _LONGEST_PROFILE, _SHORTEST = 5000, 10_000, 50
# Lengths are rounded down to three steps in a doubling, so that the cases of a batch share their trials.
_STEPS = 3
# A sample may fall this far short of its length. A shorter one would be scored on another scale.
_NEAR_ENOUGH = 0.8
_PROBE_WORDS_IN_ALL, _MOST_PROBES, _PROBES_PER_AUTHOR, _RIVALS_PER_PROBE = 300_000, 400, (2, 8), 6


class Lengths(NamedTuple):
    probe: int
    profile: int


def _rounded_down(words: float) -> int:
    return int(SEGMENT_WORDS * 2 ** (np.floor(_STEPS * np.log2(max(words, _SHORTEST) / SEGMENT_WORDS) + 0.1) / _STEPS))


def _pooled(works: list[list[Text]], words: int) -> list[list[Text]]:
    """Short works, such as messages, are joined until they make a probe."""
    pooled: list[list[Text]] = [[]]
    for work in works:
        if word_count(pooled[-1]) >= _NEAR_ENOUGH * words:
            pooled.append([])
        pooled[-1] += work
    return pooled


def choose_lengths(panels: Sequence[Panel], questioned: Sequence[Text], known_words: int) -> Lengths:
    """The case's lengths, cut down to what three in four of the authors in each panel can match."""
    probe, profile = min(word_count(questioned), _LONGEST_PROBE), min(known_words, _LONGEST_PROFILE)
    for panel in panels:
        sizes = [list(map(word_count, works)) for works in panel.works.values()]
        # A probe of several works is easier to place than one text, so the trials pool no more than the case does.
        work = max(np.quantile(list(map(np.median, sizes)), 0.25) * len(questioned), SEGMENT_WORDS)
        probe = _rounded_down(min(probe, work, np.quantile(list(map(sum, sizes)), 0.25) / 2))
        pooled = ([word_count(work) for work in _pooled(works, probe)] for works in panel.works.values())
        # Only the last of an author's pooled works can be too short to be held out.
        spare = [
            sum(own) - np.median(own[: -1 if own[-1] < _NEAR_ENOUGH * probe else None]) for own in pooled if own[1:]
        ]
        profile = _rounded_down(min(profile, np.quantile(spare, 0.25) if spare else 0))
    return Lengths(probe=probe, profile=profile)


@dataclass(frozen=True, eq=False)
class Lineup:
    """A panel cut into samples. `own_profiles` has, for a probe, its author's other works, if they are long enough."""

    crowd: Crowd
    own_profiles: dict[Sample, Sample]

    def pairs(self, seed: int) -> list[Pair]:
        """Each probe against its author's other works, and against some other authors."""
        random, pairs = np.random.default_rng(seed), []
        for probe in self.crowd.probes:
            own = [self.own_profiles[probe]] if probe in self.own_profiles else []
            rivals = [profile for profile in self.crowd.profiles if profile.author != probe.author]
            drawn = sorted(random.permutation(len(rivals))[:_RIVALS_PER_PROBE])
            pairs += [Pair(probe, profile) for profile in (*own, *(rivals[at] for at in drawn))]
        return pairs


def hold_out(author: str, works: list[list[Text]], lengths: Lengths, quota: int) -> dict[Sample, Sample | None]:
    """Up to `quota` probes, each with a profile of the other works."""
    held: dict[Sample, Sample | None] = {}
    works = _pooled(works, lengths.probe)
    long_enough = [work for work in works if word_count(work) >= _NEAR_ENOUGH * lengths.probe] or works[:1]
    chosen = [long_enough[at] for at in evenly(len(long_enough), quota)]
    for work in chosen:
        others = [text for other in works if other is not work for text in other]
        enough = word_count(others) >= _NEAR_ENOUGH * lengths.profile
        profile = cut_profiles(author, others, lengths.profile)[0] if enough else None
        number = int(np.clip(word_count(work) / lengths.probe + 1 - _NEAR_ENOUGH, 1, quota // len(chosen)))
        held |= dict.fromkeys(cut_probes(author, work, lengths.probe, number), profile)
    return held


def line_up(panel: Panel, lengths: Lengths) -> Lineup:
    """An author with too little text is left out, if others can be had: they would be too easy a rival."""
    texts = {author: list(chain.from_iterable(works)) for author, works in panel.works.items()}
    least = min(_NEAR_ENOUGH * max(lengths), sorted(map(word_count, texts.values()))[-FEWEST_AUTHORS])
    authors = [author for author in texts if word_count(texts[author]) >= least]
    affordable = min(_PROBE_WORDS_IN_ALL // lengths.probe, _MOST_PROBES)
    quota = int(np.clip(affordable // len(authors), *_PROBES_PER_AUTHOR))
    profiles = [cut_profiles(author, texts[author], lengths.profile)[0] for author in authors]
    held = dict(
        chain.from_iterable(hold_out(author, panel.works[author], lengths, quota).items() for author in authors)
    )
    return Lineup(Crowd(profiles, list(held)), {probe: profile for probe, profile in held.items() if profile})
