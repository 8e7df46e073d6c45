"""Fits linear one-against-the-rest classifiers to any rows of one matrix. Weights are `(features, authors)`."""

import warnings

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC
from sklearn.utils.sparsefuncs import mean_variance_axis

from stylo_tf.attribution.members.base import Labels, Scores

Weights = tuple[NDArray[np.float32], Scores]

# In mean deviations. It keeps the rarest n-grams from counting as much as the common ones.
_DEVIATION_FLOOR = 4


def burstiness(counts: sparse.csr_matrix) -> Scores:
    """How many times more each column varies than chance would have it, and at least 1.

    Names and the words of a subject come in bursts; habits are spread evenly.
    """
    sizes = np.asarray(counts.sum(axis=1), np.float64)[:, 0]
    rates = np.bincount(counts.indices, counts.data, counts.shape[1]) / max(sizes.sum(), 1)
    squares = np.bincount(counts.indices, counts.data**2, counts.shape[1])
    residuals = squares - 2 * rates * (sizes @ counts) + rates**2 * (sizes @ sizes)
    return np.maximum(residuals / np.maximum(rates * sizes.sum(), 1e-9), 1)


class Hinge:
    def __init__(self, matrix: sparse.csr_matrix, cost: float) -> None:
        self._matrix, self._cost = matrix, cost

    def fit(self, rows: Labels, labels: Labels) -> Weights:
        svm = LinearSVC(C=self._cost, class_weight="balanced", dual=True, tol=0.1, max_iter=100, random_state=0)
        with warnings.catch_warnings():
            # Only near-copies under different authors fail to converge, and the corpus audit names those.
            warnings.simplefilter("ignore", ConvergenceWarning)
            warnings.filterwarnings("ignore", "The number of unique classes")
            svm.fit(self._matrix[rows], labels)
        # With two authors there is one row of weights, the second's.
        signs = np.array([-1, 1] if len(svm.classes_) == 2 else [1])
        return np.ascontiguousarray((svm.coef_ * signs[:, None]).T, np.float32), svm.intercept_ * signs


class LeastSquares:
    """Ridge regression in its dual form, so that all fits share the rows' inner products, which are most of the work.

    Columns are standardised, and damped by `bursts`. That is folded into the weights, so scoring stays sparse.
    """

    def __init__(self, matrix: sparse.csr_matrix, cost: float, bursts: Scores) -> None:
        self._mean, variance = mean_variance_axis(matrix, axis=0)
        deviation = np.sqrt(variance)
        scale = (deviation > 1e-6) / (deviation + _DEVIATION_FLOOR * deviation.mean() + 1e-9) / np.sqrt(bursts)
        self._scale = (scale / max(float(np.linalg.norm(deviation * scale)), 1e-3)).astype(np.float32)
        self._dense = matrix.toarray()
        self._dense -= self._mean
        self._dense *= self._scale
        self._products, self._penalty = self._dense @ self._dense.T, 1 / (2 * cost)

    def fit(self, rows: Labels, labels: Labels) -> Weights:
        """Every author weighs the same."""
        _, authors, counts = np.unique(labels, return_inverse=True, return_counts=True)
        system = self._products[rows].take(rows, axis=1)
        system[np.diag_indices(len(rows))] += self._penalty * counts[authors] / counts.mean()
        # The last column, of ones, gives the intercepts, which bear no penalty.
        targets = np.where(authors[:, None] == np.arange(len(counts) + 1), 1, -1).astype(np.float32)
        targets[:, -1] = 1
        factor = linalg.cho_factor(system.T, overwrite_a=True, check_finite=False)
        solved = linalg.cho_solve(factor, targets, check_finite=False).astype(np.float64)
        intercepts = solved[:, :-1].sum(axis=0) / solved[:, -1].sum()
        duals = np.zeros((len(self._dense), len(counts)), np.float32)
        duals[rows] = solved[:, :-1] - solved[:, -1:] * intercepts
        weights = (self._dense.T @ duals) * self._scale[:, None]
        return weights, intercepts - self._mean.astype(np.float64) @ weights
