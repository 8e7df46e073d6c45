"""What `verify` returns. Every ratio is a base-10 logarithm, and above 0 for the same author."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from stylo_tf.corpus.concordance import Example
from stylo_tf.corpus.loading import Source
from stylo_tf.notebook import Displayed

# The scale of Marquis et al. (2016), by the ratio at which each step begins.
_SCALE = ((4, "extremely strong"), (3, "very strong"), (2, "strong"), (1, "moderate"), (np.log10(2), "weak"))
_REPORT = "stylo_tf.reports.verification.case"


def verbal_label(log_ratio: float) -> str:
    side = "the same author" if log_ratio > 0 else "different authors"
    return next(
        (f"{word} support for {side}" for start, word in _SCALE if abs(log_ratio) >= start), "no support either way"
    )


@dataclass(frozen=True)
class MethodResult:
    """One method alone: its raw score, the ratio that this would give, and its Cllr in the trials."""

    name: str
    score: float
    log_likelihood_ratio: float
    cllr: float


@dataclass(frozen=True)
class Trial:
    """`scores` are the methods' raw scores, and `score` their fusion. The ratio's calibration never saw the writer."""

    same: bool
    questioned_author: str
    questioned_files: tuple[str, ...]
    known_author: str
    known_files: tuple[str, ...]
    scores: tuple[float, ...]
    score: float
    log_likelihood_ratio: float


@dataclass(frozen=True)
class Fit:
    """Whether the trials were like the case.

    `subject` is how near the questioned and the known texts are in subject, from 0 to 1, beside the medians of the
    trials. `oddity` is above 1 if the text lies further from the reference's middle than any of its own texts.
    `own_scores` are those of each known text against the rest, where these were needed and long enough.
    """

    subject: float
    same_author_subject: float
    different_author_subject: float
    subject_fits: bool
    oddity: float
    style_fits: bool
    own_scores: tuple[float, ...]


@dataclass(frozen=True)
class TellingFeature:
    """A run of function words, marks and tags. `weight` is its part of LambdaG, and rates are for 1,000 words."""

    pattern: str
    weight: float
    questioned_rate: float
    known_rate: float
    reference_rate: float
    questioned_examples: tuple[Example, ...]
    known_examples: tuple[Example, ...]


@dataclass(frozen=True)
class Verification(Displayed):
    """`log_likelihood_ratio` never passes `limit`. `interval` is its 95% interval, by resampling the trials' authors.

    `score` is the methods' fused score, and `calibrated_ratio` what the trials make of it. The final ratio is nearer to
    0 where they do not `fit` the case or the methods disagree, as the warnings then say. `cllr`, `cllr_min` and
    `equal_error_rate` come from the trials, of `probe_words` against `profile_words`. `sources` are the questioned
    texts, then the known texts, the reference and the calibration set.
    """

    report = _REPORT

    file: str
    known: str
    words: int
    known_words: int
    log_likelihood_ratio: float
    interval: tuple[float, float]
    label: str
    limit: float
    score: float
    calibrated_ratio: float
    methods: tuple[MethodResult, ...]
    impostor_wins: float
    fit: Fit
    features: tuple[TellingFeature, ...]
    cllr: float
    cllr_min: float
    equal_error_rate: float
    reference_authors: int
    trial_authors: int
    probe_words: int
    profile_words: int
    warnings: tuple[str, ...]
    trials: tuple[Trial, ...] = field(repr=False)
    seed: int
    settings: dict[str, Any]
    versions: dict[str, str]
    sources: tuple[Source, ...] = field(repr=False)

    def posterior(self, prior: float) -> float:
        """The probability of the same author, for somebody who gave it `prior` before seeing the texts."""
        favour = prior * 10**self.log_likelihood_ratio
        return favour / (favour + 1 - prior)


class Verifications(tuple[Verification, ...], Displayed):
    """The results of several cases, in order."""

    report = _REPORT
