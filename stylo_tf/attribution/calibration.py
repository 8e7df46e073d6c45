"""From members' scores to probabilities and a verdict, with the error rates that held-out texts showed."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtr, softmax

from stylo_tf.attribution.fusion import balanced_weights, centred, fit_offsets, fit_weights
from stylo_tf.attribution.held_out import LENGTHS, WHOLE, HeldOut
from stylo_tf.attribution.members.base import Labels, Scores, by_length
from stylo_tf.corpus.folds import Units

FEWEST_WORDS = 40
# Held-out scores come from members that lack a work of each author. With two works an author, the final members were
# this much surer, and candidates' texts stood out this much more, on validation corpora.
_SHARPER_BY_A_SECOND_WORK, _MORE_DISTINCT_BY_A_SECOND_WORK = 0.15, 0.35
# The same two for another work, against passages of the only work that the members learned from.
_SHARPNESS_BEYOND_PASSAGES, _DISTINCTNESS_BEYOND_PASSAGES = 0.5, 0.6
# However alike strangers and candidates look, at most this share of the rightly named texts is refused.
_MOST_REFUSED = 0.3
# A near tie is never an attribution, even where no threshold would tell strangers from candidates.
_LEAST_DISTINCTNESS = 0.15
# With two authors no stranger can be tried, so this share of the candidates' least distinct texts is refused.
_REFUSED_WITHOUT_STRANGERS = 0.02
# A length is too short when less than this share is left of the best length's accuracy above chance.
_LEAST_SKILL = 0.5


class Verdict(StrEnum):
    ATTRIBUTED = "attributed"
    NONE_OF_THESE = "none_of_these"
    TOO_SHORT = "too_short"


@dataclass(frozen=True)
class ErrorRates:
    """Shares of the test passages of about `words` words, with every author weighing the same.

    `accuracy` is that of the top candidate, whatever the verdict. Of the candidates' passages, `right` got the right
    name, `wrong` a wrong one, and `refused` the verdict `none_of_these`.
    """

    words: int
    passages: int
    accuracy: float
    right: float
    wrong: float
    refused: float
    strangers_refused: float | None


def distinctness(logits: Scores) -> Scores:
    """How far the top candidate stands out: from the runner-up and from the mean, equally. NaN marks an absentee."""
    ranked = np.sort(np.nan_to_num(logits, nan=-np.inf), axis=1)
    return ranked[:, -1] - (ranked[:, -2] + np.nanmean(logits, axis=1)) / 2


@dataclass(frozen=True)
class Calibration:
    """`weights` (a column for each member) and `thresholds` have a row for each of `lengths`.

    `offsets`, a row for each member and a column for each author, are taken from the scores first.
    `basis` says what was held out: "works", "passages" of an author's only work, or "nothing".
    """

    lengths: tuple[int, ...]
    weights: tuple[tuple[float, ...], ...]
    offsets: tuple[tuple[float, ...], ...]
    thresholds: tuple[float, ...]
    fewest_words: int
    basis: str
    rates: tuple[ErrorRates, ...] = ()

    @property
    def piece_words(self) -> int:
        return self.lengths[-1]

    def member_logits(self, scores: Scores, words: ArrayLike) -> Scores:
        """What each member adds to each author's logit: `(texts, members, authors)`, like `scores`."""
        weights = by_length(self.lengths, np.array(self.weights), words)
        return centred(scores - np.array(self.offsets)) * weights[:, :, None]

    def logits(self, scores: Scores, words: ArrayLike) -> Scores:
        return self.member_logits(scores, words).sum(axis=1)

    def probabilities(self, scores: Scores, words: ArrayLike) -> Scores:
        return softmax(self.logits(scores, words), axis=1)

    def refuses(self, scores: Scores, words: ArrayLike) -> NDArray[np.bool_]:
        return distinctness(self.logits(scores, words)) < by_length(self.lengths, np.array(self.thresholds), words)

    def verdicts(self, scores: Scores, words: ArrayLike) -> list[Verdict]:
        return [
            Verdict.TOO_SHORT if short else Verdict.NONE_OF_THESE if refused else Verdict.ATTRIBUTED
            for short, refused in zip(np.less(words, self.fewest_words), self.refuses(scores, words), strict=True)
        ]

    def rates_near(self, words: int) -> ErrorRates | None:
        return min(self.rates, key=lambda rates: abs(np.log(rates.words / max(words, 1))), default=None)


def error_rates(
    words: int, authors: Labels, correct: NDArray[np.bool_], refused: NDArray[np.bool_], strangers: float | None
) -> ErrorRates:
    shares = balanced_weights(authors)
    outcomes = (correct, correct & ~refused, ~correct & ~refused, refused)
    accuracy, right, wrong, lost = (min(float(shares @ outcome), 1.0) for outcome in outcomes)
    return ErrorRates(words, len(authors), accuracy, right, wrong, lost, strangers)


def _threshold(calibration: Calibration, known: HeldOut, strangers: HeldOut, gain: float) -> float:
    """For one length. `gain` is how much more a new work will stand out than the held-out texts did."""
    logits = calibration.logits(known.scores, known.words)
    correct = logits.argmax(axis=1) == known.authors
    if not correct.any():
        return _LEAST_DISTINCTNESS
    own = distinctness(logits[correct]) * gain
    if not len(strangers.authors):
        return max(float(np.quantile(own, _REFUSED_WITHOUT_STRANGERS)) / 2, _LEAST_DISTINCTNESS)
    foreign = distinctness(calibration.logits(strangers.stranger_scores, strangers.words))
    grid = np.linspace(0, np.quantile(own, _MOST_REFUSED), 200)

    def refused(values: Scores, authors: Labels) -> Scores:
        # Smoothed, so that the best threshold does not jump with single passages.
        return ndtr((grid[:, None] - values) / (0.3 * values.std() + 1e-6)) @ balanced_weights(authors)

    lost = refused(own, known.authors[correct])
    return max(float(grid[np.argmax(refused(foreign, strangers.authors) - lost)]), _LEAST_DISTINCTNESS)


def _measure(calibration: Calibration, length: int, known: HeldOut, strangers: HeldOut) -> ErrorRates:
    turned_away = None
    if len(strangers.authors):
        refused = calibration.refuses(strangers.stranger_scores, strangers.words)
        turned_away = min(float(balanced_weights(strangers.authors) @ refused), 1.0)
    correct = calibration.logits(known.scores, known.words).argmax(axis=1) == known.authors
    return error_rates(length, known.authors, correct, calibration.refuses(known.scores, known.words), turned_away)


def _fewest_words(rates: tuple[ErrorRates, ...], author_count: int) -> int:
    """Where accuracy above chance first reaches its share of the best, between the lengths that were tried."""
    skill = np.maximum.accumulate([own.accuracy - 1 / author_count for own in rates])
    needed = _LEAST_SKILL * skill[-1]
    if skill[0] >= needed or skill[-1] <= 0:
        return FEWEST_WORDS
    return int(round(np.exp(np.interp(needed, skill, np.log([own.words for own in rates]))), -1))


def _rows(table: Scores) -> tuple[tuple[float, ...], ...]:
    return tuple(map(tuple, table.tolist()))


def shortfall(units: Units) -> float:
    """What members lacked in folds, relative to what they had: 1 with two works an author, 0.5 with three."""
    counts = units.family_counts()
    return float(np.mean(1 / (counts[counts > 1] - 1))) if units.by_work else 0.0


def calibrate(held_out: HeldOut, by_work: bool, shortfall: float = 0.0) -> Calibration:
    """`shortfall` is 0 if the calibration is for the same members as gave the held-out scores."""
    passages = held_out.rows(held_out.lengths > WHOLE)
    known, strangers = passages.rows(passages.as_candidate), passages.rows(passages.as_stranger)
    lengths = np.unique(known.lengths)
    if not len(lengths):
        nothing = np.zeros(held_out.scores.shape[1:])
        return Calibration(
            LENGTHS[-1:], _rows(1 + nothing.T[:1]), _rows(nothing), (_LEAST_DISTINCTNESS,), FEWEST_WORDS, "nothing"
        )
    offsets = fit_offsets(known)
    sharpness, gain, basis = _SHARPNESS_BEYOND_PASSAGES, _DISTINCTNESS_BEYOND_PASSAGES, "passages"
    if by_work:
        sharpness, gain = 1 + _SHARPER_BY_A_SECOND_WORK * shortfall, 1 + _MORE_DISTINCT_BY_A_SECOND_WORK * shortfall
        basis = "works"
    weights = fit_weights(known, offsets, lengths) * sharpness
    calibration = Calibration(tuple(lengths.tolist()), _rows(weights), _rows(offsets), (), FEWEST_WORDS, basis)

    at_length = [(known.rows(known.lengths == at), strangers.rows(strangers.lengths == at)) for at in lengths]
    calibration = replace(calibration, thresholds=tuple(_threshold(calibration, *rows, gain) for rows in at_length))
    rates = tuple(_measure(calibration, at, *rows) for at, rows in zip(calibration.lengths, at_length, strict=True))
    return replace(calibration, rates=rates, fewest_words=_fewest_words(rates, held_out.scores.shape[2]))
