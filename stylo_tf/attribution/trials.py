"""Trials of verification among the reference authors, and the likelihood ratios that they vouch for."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from stylo_tf.attribution.impostors import Impostors, direction
from stylo_tf.attribution.members.base import Labels, Scores
from stylo_tf.corpus.sampling import evenly

_PROBES_PER_WORK, _RIVALS_PER_PROBE, _FOLDS = 3, 10, 5


class Trials(NamedTuple):
    scores: Scores
    same: np.ndarray
    writers: Labels


class Line(NamedTuple):
    """From a score to a natural-log likelihood ratio."""

    slope: float
    intercept: float
    limit: float

    def __call__(self, scores: Scores) -> Scores:
        return np.clip(self.slope * scores + self.intercept, -self.limit, self.limit)


def fit_line(scores: Scores, same: np.ndarray, writers: Labels) -> Line:
    """Logistic regression at even odds. N trials cannot show odds beyond about N to 1, so ratios stop there."""
    if same.all() or not same.any():
        return Line(0.0, 0.0, 0.0)
    weights = np.where(same, 0.5 / same.sum(), 0.5 / (~same).sum())
    doubt = 1 / (min(same.sum(), 4 * len(np.unique(writers[same]))) + 2)
    targets, design = np.where(same, 1 - doubt, doubt), np.stack([scores, np.ones(len(scores))], axis=1)

    def loss(line: Scores) -> tuple[float, Scores]:
        logits = design @ line
        return weights @ (np.logaddexp(0, logits) - targets * logits), (weights * (expit(logits) - targets)) @ design

    slope, intercept = minimize(loss, np.zeros(2), jac=True, bounds=[(0, None), (None, None)]).x
    return Line(slope, intercept, float(np.log(same.sum() + 1)))


def runs(vectors: Scores, length: int) -> list[Scores]:
    return [direction(run) for run in np.array_split(vectors, max(len(vectors) // length, 1))]


def pooled_profile(vectors: Sequence[Scores], segments: int) -> Scores:
    pooled = np.concatenate(vectors)
    return direction(pooled[evenly(len(pooled), segments)])


def run_trials(
    reference: list[list[Scores]], probe_segments: int, profile_segments: int, seed: int
) -> tuple[Impostors, Trials]:
    """Each probe is tried against its author's other works, and against some other authors."""
    probes, writers, own_profiles = [], [], []
    for author, works in enumerate(reference):
        for at, work in enumerate(works):
            own_runs, others = runs(work, probe_segments), works[:at] + works[at + 1 :]
            chosen = [own_runs[run] for run in evenly(len(own_runs), _PROBES_PER_WORK)]
            probes += chosen
            writers += [author] * len(chosen)
            own_profiles += [pooled_profile(others, profile_segments) if others else None] * len(chosen)
    profiles = np.array([pooled_profile(works, profile_segments) for works in reference])
    impostors = Impostors(profiles, np.array(probes), np.array(writers))
    authors, random = impostors.probe_authors, np.random.default_rng(seed)
    paired = np.flatnonzero([profile is not None for profile in own_profiles])
    own = np.array([own_profiles[at] for at in paired]).reshape(len(paired), profiles.shape[1])
    batches = [(impostors.scores(impostors.probes[paired], own, authors[paired], authors[paired]), authors[paired])]
    for shift in random.permutation(np.arange(1, len(reference)))[:_RIVALS_PER_PROBE]:
        claimed = (authors + shift) % len(reference)
        batches.append((impostors.scores(impostors.probes, profiles[claimed], authors, claimed), authors))
    scores, by = map(np.concatenate, zip(*batches, strict=True))
    return impostors, Trials(scores, np.arange(len(scores)) < len(paired), by)


def cross_validated_ratios(trials: Trials) -> Scores:
    ratios = np.zeros(len(trials.scores))
    for fold in range(_FOLDS):
        held = trials.writers % _FOLDS == fold
        ratios[held] = fit_line(*(values[~held] for values in trials))(trials.scores[held])
    return ratios
