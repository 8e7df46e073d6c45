"""Finds a calibration's numbers in held-out trials."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.special import softmax

from stylo_tf.attribution.calibration import Calibration, Rows, distinctness
from stylo_tf.attribution.fusion import balanced_weights, fit_offsets, fit_weights
from stylo_tf.attribution.held_out import LENGTHS, WHOLE, HeldOut
from stylo_tf.attribution.measures import Measures
from stylo_tf.attribution.members.base import Labels, Scores
from stylo_tf.attribution.rates import ErrorRates, balanced_share, error_rates
from stylo_tf.corpus.folds import Units

FEWEST_WORDS = 40
# Held-out scores come from members that lack a work of each author. With two works an author, the final members were
# this much surer, and candidates' texts stood out this much more, on validation corpora.
_SHARPER_BY_A_SECOND_WORK, _MORE_DISTINCT_BY_A_SECOND_WORK = 0.15, 0.35
# The same two for another work, against passages of the only work that the members learned from.
_SHARPNESS_BEYOND_PASSAGES, _DISTINCTNESS_BEYOND_PASSAGES = 0.7, 0.55
# Where few texts can be named right, more strangers are refused, so that a name still means something.
_STRANGERS_REFUSED, _RIGHT_NAMES_FOR_A_STRANGER = (0.85, 0.93), 5
# A few strangers say little. Their evidence is joined with what is usual, as if that came from so many more: that
# strangers stand out less than this share of a candidate's median.
_USUAL_STRANGERS, _USUAL_THRESHOLD = 2, 0.65
# The next stranger may be nearer than all of a few. This raises the threshold by a fifth for three, and little for ten.
_MARGIN_FOR_ONE_STRANGER = 1.8
_STRANGERS_TO_COMPARE_BY, _ORDINARY_PULL = 8, 1.15
_OWN_HEIGHT_RANGE, _OWN_HEIGHT_POWER = (0.3, 3.0), 0.25
# A near tie is never an attribution, even where no threshold would tell strangers from candidates.
_LEAST_DISTINCTNESS = 0.15
# A length is too short when less than this share is left of the best length's accuracy above chance.
_LEAST_SKILL = 0.5
_SURE = 0.95
_LEAST_DEVIATION, _DEVIATION_OF_ONE_WORK, _BEYOND_THE_FURTHEST = 0.1, 1.2, 2.0


def ceiling(works: int, accuracy: float = 1.0) -> float:
    """Laplace's rule: what so many works, named with this accuracy, say of the next one."""
    return max((works * accuracy + 1) / (works + 2), 2 / 3)


def _quantile(values: Scores, authors: Labels, share: float) -> float:
    return float(np.quantile(values, share, weights=balanced_weights(authors), method="inverted_cdf"))


def _leads(calibration: Calibration, measures: Measures) -> Scores:
    """In logits, and 0 for a text that another doubt refuses anyway."""
    lax, unit = (replace(calibration, thresholds=(level,) * len(calibration.lengths)) for level in (1e-9, 1.0))
    return np.where(lax.refuses(measures), 0, unit.lead(measures))


def _threshold(calibration: Calibration, known: HeldOut, strangers: HeldOut, gain: float) -> float:
    """For one length. `gain` is how much more a new work will stand out than the held-out texts did."""
    logits = calibration.logits(known.known)
    usual = max(_USUAL_THRESHOLD * gain * _quantile(distinctness(logits), known.authors, 0.5), _LEAST_DISTINCTNESS)
    if not len(strangers.authors):
        return usual
    foreign, count = _leads(calibration, strangers.strange), len(np.unique(strangers.authors))
    named = gain * _leads(calibration, known.known) > _quantile(foreign, strangers.authors, _STRANGERS_REFUSED[0])
    right = balanced_share(named & (logits.argmax(axis=1) == known.authors), known.authors)
    share = float(np.clip(1 - right / _RIGHT_NAMES_FOR_A_STRANGER, *_STRANGERS_REFUSED))
    tried = max(_quantile(foreign, strangers.authors, share), _LEAST_DISTINCTNESS)
    joined = np.exp(np.average(np.log([tried, usual]), weights=[count, _USUAL_STRANGERS]))
    return float(joined * (1 + _MARGIN_FOR_ONE_STRANGER / count**2))


def _longer_half(trials: HeldOut) -> HeldOut:
    return trials.rows(trials.lengths >= np.median(trials.lengths))


def _pulls_on_strangers(calibration: Calibration, strangers: HeldOut) -> Scores:
    """How much higher than is usual each author scores on the texts of strangers, if enough of those were tried."""
    if len(np.unique(strangers.authors)) < _STRANGERS_TO_COMPARE_BY:
        return np.array(calibration.pulls)
    logits = calibration.logits(_longer_half(strangers).strange)
    heights = np.sqrt(np.nansum(np.maximum(logits, 0) ** 2, axis=0) / np.maximum(np.isfinite(logits).sum(axis=0), 1))
    return np.maximum(heights / max(np.median(heights), 1e-9) / _ORDINARY_PULL, 1)


def _pulls_on_own_texts(calibration: Calibration, known: HeldOut) -> Scores:
    """More is asked of a text that goes to an author whose own texts stand out far, and less for a plain author."""
    known, count = _longer_half(known), len(calibration.pulls)
    own = calibration.logits(known.known)[np.arange(len(known.authors)), known.authors]
    tried = np.bincount(known.authors, minlength=count)
    heights = np.bincount(known.authors, own, count) / np.maximum(tried, 1)
    relative = heights / max(heights[tried > 0].mean(), 1e-9)
    return np.where(tried > 0, np.clip(relative, *_OWN_HEIGHT_RANGE), 1) ** _OWN_HEIGHT_POWER


def _measure(calibration: Calibration, length: int, known: HeldOut, strangers: HeldOut) -> ErrorRates:
    return error_rates(
        length,
        authors=known.authors,
        works=known.families,
        correct=calibration.logits(known.known).argmax(axis=1) == known.authors,
        refused=calibration.refuses(known.known),
        strangers=strangers.authors,
        strangers_refused=calibration.refuses(strangers.strange),
    )


def _fewest_words(rates: tuple[ErrorRates, ...], author_count: int) -> int:
    """Where accuracy above chance first reaches its share of the best, between the lengths that were tried."""
    skill = np.maximum.accumulate([tried.accuracy - 1 / author_count for tried in rates])
    needed = _LEAST_SKILL * skill[-1]
    if skill[0] >= needed or skill[-1] <= 0:
        return FEWEST_WORDS
    return int(round(np.exp(np.interp(needed, skill, np.log([tried.words for tried in rates]))), -1))


def _rows(table: Scores) -> Rows:
    return tuple(map(tuple, table.tolist()))


def _with_surroundings(calibration: Calibration, by_length: Sequence[HeldOut]) -> Calibration:
    if not by_length[0].known.distances.any():
        return calibration
    logs = [np.log(np.maximum(trials.known.distances, 1e-6)) for trials in by_length]
    # A few works show less variety than there is, above all at a length of which each has only one passage.
    least = _LEAST_DEVIATION + _DEVIATION_OF_ONE_WORK / len(np.unique(by_length[-1].families))
    calibration = replace(
        calibration,
        usual_nearness=tuple(float(np.median(trials.known.nearness)) for trials in by_length),
        usual_distances=tuple((float(row.mean()), max(float(row.std()), least)) for row in logs),
    )
    # One candidate may be far from all the others, and their texts are not unlike the known ones.
    longest = by_length[-1]
    oddness = calibration.oddness(longest.known)
    furthest = max(float(np.median(oddness[longest.authors == author])) for author in np.unique(longest.authors))
    return replace(calibration, most_oddness=max(calibration.most_oddness, furthest + _BEYOND_THE_FURTHEST))


def _vouched_for(calibration: Calibration, known: HeldOut) -> float:
    probabilities = softmax(calibration.logits(known.known), axis=1)
    correct = (probabilities.argmax(axis=1) == known.authors)[probabilities.max(axis=1) >= _SURE]
    return ceiling(len(np.unique(known.families)), float(correct.mean()) if len(correct) else _SURE)


def shortfall(units: Units) -> float:
    """What members lacked in folds, relative to what they had: 1 with two works an author, 0.5 with three."""
    counts = units.family_counts()
    return float(np.mean(1 / (counts[counts > 1] - 1))) if units.by_work else 0.0


def calibrate(
    held_out: HeldOut, *, by_work: bool, priors: Sequence[float], topic_blind: Sequence[bool], shortfall: float = 0.0
) -> Calibration:
    """`priors` are the members' weights before any trial.

    `shortfall` is 0 if the calibration is for the same members as gave the held-out scores.
    """
    passages = held_out.rows(held_out.lengths > WHOLE)
    known, strangers = passages.rows(passages.as_candidate), passages.rows(passages.as_stranger)
    shares = np.array(priors) / sum(priors)
    calibration = Calibration(
        lengths=LENGTHS[-1:],
        weights=(tuple(priors),),
        offsets=_rows(np.zeros(held_out.known.scores.shape[1:])),
        thresholds=(_LEAST_DISTINCTNESS,),
        fewest_words=FEWEST_WORDS,
        basis="nothing",
        ceiling=ceiling(0),
        untested=tuple(np.setdiff1d(range(held_out.known.scores.shape[2]), known.authors if by_work else []).tolist()),
        votes=tuple(shares.tolist()),
        topic_blind=tuple(topic_blind),
        pulls=(1.0,) * held_out.known.scores.shape[2],
    )
    lengths = np.unique(known.lengths)
    if not len(lengths):
        return calibration
    at_length = [(known.rows(known.lengths == at), strangers.rows(strangers.lengths == at)) for at in lengths]
    calibration = replace(calibration, lengths=tuple(lengths.tolist()), basis="works" if by_work else "passages")
    calibration = _with_surroundings(calibration, [trials for trials, _ in at_length])

    sharpness, gain = _SHARPNESS_BEYOND_PASSAGES, _DISTINCTNESS_BEYOND_PASSAGES
    if by_work:
        sharpness, gain = 1 + _SHARPER_BY_A_SECOND_WORK * shortfall, 1 + _MORE_DISTINCT_BY_A_SECOND_WORK * shortfall
    offsets = fit_offsets(known)
    weights, votes = fit_weights(known, offsets, calibration.discounts(known.known), shares)
    calibration = replace(
        calibration, weights=_rows(weights * sharpness), offsets=_rows(offsets), votes=tuple(votes.tolist())
    )
    pulls = _pulls_on_strangers(calibration, strangers) * _pulls_on_own_texts(calibration, known)
    calibration = replace(calibration, pulls=tuple(pulls.tolist()))
    thresholds = tuple(_threshold(calibration, *rows, gain) for rows in at_length)
    calibration = replace(
        calibration,
        thresholds=thresholds,
        ceiling=_vouched_for(calibration, known),
    )
    rates = tuple(_measure(calibration, at, *rows) for at, rows in zip(calibration.lengths, at_length, strict=True))
    return replace(calibration, rates=rates, fewest_words=_fewest_words(rates, held_out.known.scores.shape[2]))
