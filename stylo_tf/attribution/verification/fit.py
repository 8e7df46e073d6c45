"""Whether the trials were like the case, and how much of the ratio is left where they were not."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.special import stdtr

from stylo_tf.attribution.verification.results import Fit
from stylo_tf.attribution.verification.samples import Pair, Text
from stylo_tf.attribution.verification.scale import Scale
from stylo_tf.attribution.verification.trials import hold_out

# The case is nearer in subject than the trials if it passes the same-author trials' median by this factor.
_NEARER = 1.25
# The reference's own texts shaped its middle, so any other text lies a little further out.
_MOST_ODDITY = 1.1
_OWN_TRIALS, _FEWEST_OWN_TRIALS = 8, 3
_UNCHECKED_SHARE = 0.5


def own_scores(scale: Scale, known: Sequence[Text]) -> tuple[float, ...]:
    """Of each known text against the rest, if there is enough of them."""
    held = hold_out("", [[text] for text in known], scale.lengths, _OWN_TRIALS)
    pairs = [Pair(probe, profile) for probe, profile in held.items() if profile]
    return tuple(scale.fuse(scale.measure(pairs)).tolist()) if len(pairs) >= _FEWEST_OWN_TRIALS else ()


def judge_fit(scale: Scale, pairs: Sequence[Pair], check_known: Callable[[], tuple[float, ...]]) -> Fit:
    subject, same, different = (
        scale.subject.scores(pairs).mean(),
        scale.subjects[scale.same],
        scale.subjects[~scale.same],
    )
    subject_fits = bool(subject <= max(_NEARER * np.median(same), np.quantile(different, 0.99)))
    oddity = scale.margin.oddity(list(dict.fromkeys(scale.seen(pair.probe) for pair in pairs)))
    style_fits = oddity <= _MOST_ODDITY
    return Fit(
        subject=float(subject),
        same_author_subject=float(np.median(same)),
        different_author_subject=float(np.median(different)),
        subject_fits=subject_fits,
        oddity=oddity,
        style_fits=style_fits,
        own_scores=() if subject_fits and style_fits else check_known(),
    )


def share_vouched_for(fit: Fit, score: float, ratio: float) -> float:
    """Of the ratio's logarithm.

    Where the case shares a subject or a genre that the reference lacks, no trial shows what a stranger would score.
    The known texts show what their own author scores, so support is kept only as far as the text matches that.
    """
    if fit.style_fits and (fit.subject_fits or ratio <= 0):
        return 1.0
    if ratio <= 0 or not fit.own_scores:
        return _UNCHECKED_SHARE
    own = np.array(fit.own_scores)
    spread = max(own.std(ddof=1), 1e-9) * np.sqrt(1 + 1 / len(own))
    return min(1.0, 2 * float(stdtr(len(own) - 1, (score - own.mean()) / spread)))


def fit_warnings(fit: Fit, share: float) -> list[str]:
    warnings = []
    if not fit.subject_fits:
        warnings.append(
            "The reference is further in subject than the case: the questioned and the known texts share a subject "
            "as no two reference authors do, so a stranger who wrote on it might score as high. Add reference texts "
            "on this subject."
        )
    if not fit.style_fits:
        warnings.append(
            "The questioned text is unlike every reference text. It may be of another genre or period, or disguised, "
            "and the trials do not cover such a text."
        )
    if share < 0.995:
        checked = fit.own_scores and share != _UNCHECKED_SHARE
        reason = (
            "The text scores lower than the known texts do against each other, so" if checked else "For that reason"
        )
        warnings.append(f"{reason} the log ratio is cut to {share:.0%} of what the trials give.")
    return warnings
