"""Fits linear one-against-the-rest classifiers. With two authors there is one row of weights, the second's."""

import warnings

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Ridge
from sklearn.svm import LinearSVC
from sklearn.utils.class_weight import compute_sample_weight
from sklearn.utils.sparsefuncs import mean_variance_axis

from stylo_tf.attribution.members.base import Labels, Scores

# In mean deviations. It keeps the rarest n-grams from counting as much as the common ones.
_DEVIATION_FLOOR = 4


def burstiness(counts: sparse.csr_matrix) -> Scores:
    """How many times more each column varies than chance would have it, and at least 1.

    Names and the words of a subject come in bursts; habits are spread evenly.
    """
    sizes = np.asarray(counts.sum(axis=1))[:, 0]
    rates = np.asarray(counts.sum(axis=0))[0] / max(sizes.sum(), 1)
    squares = np.bincount(counts.indices, counts.data**2, counts.shape[1])
    residuals = squares - 2 * rates * (sizes @ counts) + rates**2 * (sizes @ sizes)
    return np.maximum(residuals / np.maximum(rates * sizes.sum(), 1e-9), 1)


def fit_hinge(matrix: sparse.csr_matrix, labels: Labels, cost: float) -> tuple[Scores, Scores]:
    svm = LinearSVC(C=cost, class_weight="balanced", dual=True, tol=0.1, max_iter=100, random_state=0)
    with warnings.catch_warnings():
        # Only near-copies under different authors fail to converge, and the corpus audit names those.
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes")
        svm.fit(matrix, labels)
    return svm.coef_, svm.intercept_


def fit_least_squares(matrix: sparse.csr_matrix, labels: Labels, cost: float, bursts: Scores) -> tuple[Scores, Scores]:
    """Columns are standardised, and damped by `bursts`. That is folded into the weights, so scoring stays sparse."""
    deviation = np.sqrt(mean_variance_axis(matrix, axis=0)[1])
    scale = (deviation > 1e-6) / (deviation + _DEVIATION_FLOOR * deviation.mean() + 1e-9) / np.sqrt(bursts)
    scale /= max(float(np.linalg.norm(deviation * scale)), 1e-3)
    dense = matrix.astype(np.float32).toarray()
    dense *= scale.astype(np.float32)
    targets = np.where(labels[:, None] == np.arange(labels.max() + 1), 1, -1).astype(np.float32)
    ridge = Ridge(1 / (2 * cost), solver="cholesky", copy_X=False)
    ridge.fit(dense, targets[:, 1] if targets.shape[1] == 2 else targets, compute_sample_weight("balanced", labels))
    return np.atleast_2d(ridge.coef_) * scale, np.atleast_1d(ridge.intercept_).astype(np.float64)
