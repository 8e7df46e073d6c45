"""The fast correlation-based filter of Yu and Liu (2003), as the second paper uses it."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import entr
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data


def _entropies(codes: NDArray[np.int64]) -> NDArray[np.float64]:
    """Of each column of small whole numbers."""
    levels = int(codes.max(initial=0)) + 1
    counts = np.bincount((codes + levels * np.arange(codes.shape[1])).ravel(), minlength=levels * codes.shape[1])
    return entr(counts.reshape(-1, levels) / len(codes)).sum(axis=1)


def symmetrical_uncertainty(columns: NDArray[np.int64], other: NDArray[np.int64]) -> NDArray[np.float64]:
    """2 I(X; Y) / (H(X) + H(Y)) between each column X and Y = `other`: 0 if independent, 1 if equivalent."""
    separate = _entropies(columns) + _entropies(other[:, None])
    joint = _entropies(columns * (other.max() + 1) + other[:, None])
    return 2 * (separate - joint) / np.maximum(separate, 1e-12)


class FastCorrelationFilter(SelectorMixin, BaseEstimator):
    """Keeps the features that tell the labels apart and that no better feature makes redundant.

    Args:
        bins: Each feature is cut at its quantiles into at most this many levels.
        threshold: The symmetrical uncertainty with the labels that a feature must exceed.

    Attributes:
        scores_: Each feature's symmetrical uncertainty with the labels.
    """

    def __init__(self, bins: int = 4, threshold: float = 0.0) -> None:
        self.bins = bins
        self.threshold = threshold

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        if self.bins < 2:
            raise ValueError(f"`bins` must be at least 2. Received: bins={self.bins}")
        values, labels = validate_data(self, X, y)
        edges = np.quantile(values, np.linspace(0, 1, self.bins + 1)[1:-1], axis=0)
        # An edge at the maximum would put every value below it.
        above = [np.where(edge < values.max(axis=0), values > edge, values >= edge) for edge in edges]
        levels = np.sum(above, axis=0)
        self.scores_ = symmetrical_uncertainty(levels, np.unique(labels, return_inverse=True)[1])
        waiting = np.argsort(-self.scores_, kind="stable")
        waiting = waiting[self.scores_[waiting] > self.threshold + 1e-12]
        self.support_ = np.zeros(values.shape[1], bool)
        while len(waiting):
            best, waiting = waiting[0], waiting[1:]
            self.support_[best] = True
            redundancy = symmetrical_uncertainty(levels[:, waiting], levels[:, best])
            waiting = waiting[redundancy < self.scores_[waiting] - 1e-12]
        return self

    def _get_support_mask(self) -> NDArray[np.bool_]:
        check_is_fitted(self)
        return self.support_

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags
