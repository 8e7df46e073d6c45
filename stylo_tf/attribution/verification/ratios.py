"""From a score to a likelihood ratio, in base 10, that the trials can vouch for."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.isotonic import IsotonicRegression
from sklearn.metrics import roc_curve

from stylo_tf.attribution.members.base import Labels, Scores
from stylo_tf.attribution.metrics import cllr

Flags = NDArray[np.bool_]

_FOLDS, _NEWTON_STEPS = 5, 15
_INTERVAL = (0.025, 0.975)


def _fit_lines(scores: Scores, same: Flags, weights: Scores, doubt: float) -> Scores:
    """Logistic regression at even odds, for each row of `weights`: a slope and an intercept, in natural logarithms."""
    totals = np.where(same, weights[:, same].sum(axis=1)[:, None], weights[:, ~same].sum(axis=1)[:, None])
    weights = weights / np.maximum(totals, 1)
    targets, design = np.where(same, 1 - doubt, doubt), np.stack([scores, np.ones(len(scores))], axis=1)
    squares, lines = (design[:, :, None] * design[:, None, :]).reshape(-1, 4), np.zeros((len(weights), 2))
    for _ in range(_NEWTON_STEPS):
        fitted = expit(lines @ design.T)
        curvature = (weights * fitted * (1 - fitted) @ squares).reshape(-1, 2, 2) + 1e-4 * np.eye(2)
        lines -= np.linalg.solve(curvature, (weights * (fitted - targets) @ design)[:, :, None])[:, :, 0]
    # Trials of one kind alone, or in which a higher score means other authors, vouch for nothing.
    return np.where((lines[:, :1] > 0) & (totals > 0).all(axis=1, keepdims=True), lines, 0.0)


def _limit(scores: Scores, truth: Flags, independent: int) -> float:
    """The best ratio of hits to false alarms at any threshold, had one more trial misled (Vergeer et al. 2016)."""
    false_alarms, hits, _ = roc_curve(truth, scores)
    return float(np.log10(max((hits / (false_alarms + 1 / (independent + 1))).max(), 1)))


@dataclass(frozen=True, eq=False)
class Calibration:
    """`line` is fitted to all the trials, and `resampled` to bootstrap samples of their authors.

    `limits` bound the support for different authors and for the same author. `held_out` gives each trial a ratio by a
    line that saw nothing by its writer.
    """

    line: Scores
    resampled: Scores
    limits: tuple[float, float]
    held_out: Scores

    def ratio(self, score: float) -> float:
        return float(_bounded(self.line @ [score, 1], self.limits))

    def interval(self, score: float) -> tuple[float, float]:
        low, high = np.quantile(_bounded(self.resampled @ [score, 1], self.limits), _INTERVAL).tolist()
        return min(low, self.ratio(score)), max(high, self.ratio(score))


def _bounded(logits: Scores, limits: tuple[float, float]) -> Scores:
    """As if the method failed once in 10^limit cases. Ratios near the limit keep their order and never pass it."""
    failure = -np.where(logits > 0, limits[1], limits[0]) * np.log(10)
    return (np.logaddexp(logits, failure) - np.logaddexp(0, logits + failure)) / np.log(10)


def calibrate(
    scores: Scores, same: Flags, writers: Labels, independent: int, seed: int, resamples: int = 400
) -> Calibration:
    """`writers` number the probes' authors from 0. The trials count for `independent` ones of each kind."""
    authors, folds = writers.max() + 1, writers % _FOLDS
    draws = np.random.default_rng(seed).multinomial(authors, np.full(authors, 1 / authors), resamples)[:, writers]
    weights = np.vstack([np.ones(len(scores)), folds != np.arange(_FOLDS)[:, None], draws])
    lines = _fit_lines(scores, same, weights, doubt=1 / (4 * independent + 2))
    limits = _limit(-scores, ~same, independent), _limit(scores, same, independent)
    slopes, intercepts = lines[1 + folds].T
    held_out = _bounded(slopes * scores + intercepts, limits)
    return Calibration(line=lines[0], resampled=lines[1 + _FOLDS :], limits=limits, held_out=held_out)


def cost(ratios: Scores, same: Flags) -> float:
    """Cllr, of ratios in base 10."""
    return cllr(np.log(10) * ratios[same], np.log(10) * ratios[~same])


def least_cost(scores: Scores, same: Flags) -> float:
    """Cllr-min: what is left of Cllr under the best calibration that keeps the scores' order."""
    weights = np.where(same, 1 / same.sum(), 1 / (~same).sum())
    posteriors = np.clip(IsotonicRegression().fit_transform(scores, same, sample_weight=weights), 1e-12, 1 - 1e-12)
    return cost(np.log10(posteriors / (1 - posteriors)), same)
