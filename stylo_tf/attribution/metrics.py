"""How good probabilities and likelihood ratios are."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import roc_curve

from stylo_tf.attribution.members.base import Scores

_BINS = 10


@dataclass(frozen=True)
class ReliabilityBin:
    """Answers given with about this `confidence` were right with this `accuracy`."""

    confidence: float
    accuracy: float
    count: int


def reliability(confidence: Scores, correct: NDArray[np.bool_]) -> tuple[ReliabilityBin, ...]:
    bins = np.minimum((confidence * _BINS).astype(int), _BINS - 1)
    members = (bins == number for number in np.unique(bins))
    return tuple(
        ReliabilityBin(float(confidence[own].mean()), float(correct[own].mean()), int(own.sum())) for own in members
    )


def calibration_error(bins: tuple[ReliabilityBin, ...]) -> float:
    """The expected calibration error."""
    return sum(own.count * abs(own.confidence - own.accuracy) for own in bins) / sum(own.count for own in bins)


def cllr(same: Scores, different: Scores) -> float:
    """The cost of natural-log likelihood ratios, in bits: 0 is perfect, and 1 is what saying nothing costs."""
    return float((np.logaddexp(0, -same).mean() + np.logaddexp(0, different).mean()) / 2 / np.log(2))


def equal_error_rate(same: Scores, different: Scores) -> float:
    truth = np.concatenate([np.ones(len(same)), np.zeros(len(different))])
    false_alarms, hits, _ = roc_curve(truth, np.concatenate([same, different]), drop_intermediate=False)
    return float(np.interp(0, false_alarms - (1 - hits), false_alarms))
