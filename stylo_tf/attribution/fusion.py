"""Learns how much each member counts at each length of text, so that their sum gives calibrated probabilities."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from stylo_tf.attribution.held_out import HeldOut
from stylo_tf.attribution.members.base import Labels, Scores, by_length

# Passages of one work err together, so a work is worth only a few independent trials.
_TRIALS_PER_WORK = 8
# Prior deviations, in log weight: of a member from the others, of its trend with length, and of the shared terms.
_MEMBER_PRIOR, _TREND_PRIOR, _SHARED_PRIORS = 0.15, 0.07, (3.0, 1.0, 0.2)


def centred(scores: Scores) -> Scores:
    return scores - np.nanmean(scores, axis=-1, keepdims=True)


def balanced_weights(*groupings: Labels) -> NDArray[np.float64]:
    """Weights that sum to 1 and give every combination of the groupings the same total."""
    _, cells, counts = np.unique(np.stack(groupings), axis=1, return_inverse=True, return_counts=True)
    return 1 / counts[cells.ravel()] / len(counts)


def independent_trials(held_out: HeldOut) -> int:
    return min(_TRIALS_PER_WORK * len(np.unique(held_out.families)), len(held_out.units) // 2 + 1)


def fit_offsets(held_out: HeldOut) -> Scores:
    """`(members, authors)`: how a member favours an author on other people's texts, as it does whoever has most text.

    The estimate shrinks by its own noise, which is judged from how an author's works differ.
    """
    scores = centred(held_out.known.scores)
    writers = np.unique(held_out.authors)
    means, noises = [], []
    for writer in writers:
        units = np.unique(held_out.units[held_out.authors == writer])
        by_unit = np.array([scores[held_out.units == unit].mean(axis=0) for unit in units])
        means.append(by_unit.mean(axis=0))
        noises.append(by_unit.var(axis=0) / max(len(units) - 1, 1))
    if len(writers) < 2:
        return np.zeros(scores.shape[1:])
    others = (writers[:, None] != np.arange(scores.shape[2]))[:, None]
    shares = others / others.sum(axis=0)
    offsets, noise = centred((shares * means).sum(axis=0)), (shares**2 * noises).sum(axis=0)
    trust = 1 - noise.mean(axis=1) / np.maximum((offsets**2).mean(axis=1), 1e-12)
    return offsets * np.maximum(trust, 0)[:, None]


def fit_weights(held_out: HeldOut, offsets: Scores, discounts: Scores, shares_before: Scores) -> tuple[Scores, Scores]:
    """Positive weights, `(lengths, members)`, that minimise the held-out log loss, and each member's share of the say.

    They are smooth in length, and stay near `shares_before`, since what suits the trials may not suit a new subject.
    Priors and softened labels keep a small corpus, on which no error was seen, from claiming certainty.
    """
    scores, lengths = centred(held_out.known.scores - offsets), np.unique(held_out.lengths)
    _, members, authors = scores.shape
    spreads = np.array([np.sqrt(np.mean(scores[held_out.lengths == length] ** 2, axis=(0, 2))) for length in lengths])
    spreads = np.maximum(spreads, 1e-6)
    scores = scores * discounts[:, :, None]
    mixes = by_length(lengths, np.eye(len(lengths)), held_out.known.words)
    trials = independent_trials(held_out)
    shares = balanced_weights(held_out.lengths, held_out.authors)[:, None] * trials
    doubt = 1 / (trials + 2)
    targets = np.eye(authors)[held_out.authors] * (1 - doubt) + doubt / authors

    x = np.log(lengths) - np.log(lengths).mean()
    terms = [np.outer(x**power, np.ones(members)) for power in range(3)]
    terms += [np.outer(x**power, own) for power in range(2) for own in np.eye(members)]
    design = np.stack(terms, axis=-1)
    priors = np.array([*_SHARED_PRIORS, *[_MEMBER_PRIOR] * members, *[_TREND_PRIOR] * members])

    def table(parameters: Scores) -> Scores:
        return np.exp(np.minimum(design @ parameters, 20)) / spreads * shares_before

    def loss(parameters: Scores) -> tuple[float, Scores]:
        weights = table(parameters)
        logs = log_softmax(np.einsum("nm,nma->na", mixes @ weights, scores), axis=1)
        slopes = mixes.T @ np.einsum("na,nma->nm", shares * (np.exp(logs) - targets), scores) * weights
        value = -(shares * targets * logs).sum() + 0.5 * ((parameters / priors) ** 2).sum()
        return value, np.einsum("lm,lmp->p", slopes, design) + parameters / priors**2

    fitted = table(minimize(loss, np.zeros(len(priors)), jac=True, method="L-BFGS-B").x)
    say = (fitted * spreads).sum(axis=0)
    return fitted, say / say.sum()
