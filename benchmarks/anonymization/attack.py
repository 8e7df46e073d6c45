"""Unaware and aware attackers, side by side, on any version of a split's samples."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from benchmarks.anonymization.attackers import FICTION_ATTACKERS, FLOOR, POST_ATTACKERS, Attacker
from benchmarks.anonymization.samples import Sample, Split, take_samples
from stylo_tf.reports.tables import text_table

Hits = NDArray[np.bool_]
NOUNS = "nouns"
_MOST_FOLDS = 7
_WINDOWS_PER_AUTHOR = 80


@dataclass(frozen=True)
class Outcome:
    """For each attacker, `NOUNS` included, whether it named each sample's writer."""

    authors: Sequence[str]
    unaware: Mapping[str, Hits]
    aware: Mapping[str, Hits]

    @classmethod
    def pooled(cls, outcomes: Sequence["Outcome"]) -> "Outcome":
        def joined(sides: Sequence[Mapping[str, Hits]]) -> dict[str, Hits]:
            return {name: np.concatenate([side[name] for side in sides]) for name in sides[0]}

        return cls(
            authors=[author for outcome in outcomes for author in outcome.authors],
            unaware=joined([outcome.unaware for outcome in outcomes]),
            aware=joined([outcome.aware for outcome in outcomes]),
        )


def mean_hits(side: Mapping[str, Hits]) -> NDArray[np.float64]:
    """For each sample, the share of the attackers, less the floor, who are right."""
    return np.mean([hits for name, hits in side.items() if name != NOUNS], axis=0)


def _training_samples(split: Split) -> list[Sample]:
    """Bloggers differ thirtyfold in how much they wrote. As many windows of each, overlapping if need be, cure that."""
    if split.is_fiction:
        return take_samples(split.known, split.words)
    samples = []
    for author, texts in split.known.items():
        words = " ".join(texts).split()
        for start in np.linspace(0, len(words) - split.words, _WINDOWS_PER_AUTHOR).astype(int):
            samples.append(Sample(f"{author}-{start}", author, 0, " ".join(words[start : start + split.words])))
    return samples


class Attack:
    """Unaware attackers learn from the known texts. Aware ones learn from the rewritten samples of other works."""

    def __init__(self, split: Split) -> None:
        self._makers: dict[str, Callable[[], Attacker]] = {
            **(FICTION_ATTACKERS if split.is_fiction else POST_ATTACKERS),
            NOUNS: FLOOR,
        }
        names, known = list(split.known), _training_samples(split)
        self._authors = [sample.author for sample in split.questioned]
        self._labels = np.array([names.index(author) for author in self._authors])
        self._folds = np.array([sample.work % _MOST_FOLDS for sample in split.questioned])
        self._trained = {name: make() for name, make in self._makers.items()}
        for attacker in self._trained.values():
            attacker.fit([sample.text for sample in known], np.array([names.index(sample.author) for sample in known]))

    def unaware(self, texts: Sequence[str]) -> dict[str, Hits]:
        """`texts` stand for the split's questioned samples, in their order."""
        return {
            name: attacker.author_scores(texts).argmax(axis=1) == self._labels
            for name, attacker in self._trained.items()
        }

    def aware(self, texts: Sequence[str]) -> dict[str, Hits]:
        """Empty where the samples come from one work an author, so that nothing can be held out."""
        if not self._folds.any():
            return {}
        found, every = {}, np.array(texts, object)
        for name, make in self._makers.items():
            attacker, found[name] = make(), np.zeros(len(texts), bool)
            for held in (self._folds == fold for fold in np.unique(self._folds)):
                attacker.fit(list(every[~held]), self._labels[~held])
                named = np.unique(self._labels[~held])[attacker.author_scores(list(every[held])).argmax(axis=1)]
                found[name][held] = named == self._labels[held]
        return found

    def __call__(self, texts: Sequence[str]) -> Outcome:
        return Outcome(self._authors, self.unaware(texts), self.aware(texts))


def _with_interval(hits: NDArray[np.floating], authors: Sequence[str]) -> str:
    """A percentage, and its 95% bootstrap interval over authors."""
    by_author = np.array([hits[np.array(authors) == author].mean() for author in sorted(set(authors))])
    draws = np.random.default_rng(0).choice(by_author, (2000, len(by_author))).mean(axis=1)
    low, high = 100 * np.quantile(draws, [0.025, 0.975])
    return f"{100 * hits.mean():.1f} ({low:.0f}–{high:.0f})"


def outcome_table(outcomes: Mapping[str, Outcome]) -> str:
    """Accuracy in %."""

    def cells(side: Mapping[str, Hits], authors: Sequence[str]) -> list[str]:
        if not side:
            return ["", "", ""]
        each = ", ".join(f"{100 * hits.mean():.0f}" for name, hits in side.items() if name != NOUNS)
        return [each, _with_interval(mean_hits(side), authors), f"{100 * side[NOUNS].mean():.0f}"]

    names = ", ".join(name for name in next(iter(outcomes.values())).unaware if name != NOUNS)
    rows = [
        [name, *cells(outcome.unaware, outcome.authors), *cells(outcome.aware, outcome.authors)]
        for name, outcome in outcomes.items()
    ]
    return text_table(["", f"unaware: {names}", "mean", NOUNS, "aware", "mean", NOUNS], rows)
