"""Distances between rows of frequencies, as R's stylo defines them, and the maps that show them."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import eigh
from scipy.spatial.distance import pdist, squareform

from stylo_tf.exploration.counting import Matrix


def z_scores(frequencies: Matrix) -> Matrix:
    """A feature that is the same in every text scores 0."""
    deviation = frequencies.std(axis=0, ddof=1)
    return (frequencies - frequencies.mean(axis=0)) / np.where(np.ptp(frequencies, axis=0) > 0, deviation, np.inf)


def distance_table(frequencies: Matrix, distance: str) -> Matrix:
    """`(texts, texts)`. Eder's Delta weighs the columns by rank, so the most frequent must come first."""
    if distance == "minmax":
        # With d the Manhattan distance and s the sum of both rows, the minima sum to (s - d) / 2.
        apart, sums = squareform(pdist(frequencies, "cityblock")), frequencies.sum(axis=1)
        return 2 * apart / np.maximum(sums[:, None] + sums + apart, 1e-300)
    scores, count = z_scores(frequencies), frequencies.shape[1]
    if distance == "cosine":
        directions = scores / np.maximum(np.linalg.norm(scores, axis=1, keepdims=True), 1e-300)
        return squareform(squareform(np.maximum(1 - directions @ directions.T, 0), checks=False))
    weights = (1 + np.arange(count, 0, -1)) / count if distance == "eder" else 1 / count
    return squareform(pdist(scores * weights, "cityblock"))


def _signs(axes: Matrix) -> Matrix:
    """An axis has no direction of its own. Its furthest point decides, so that every machine draws the same map."""
    return np.where(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])] < 0, -1.0, 1.0)


def _two_largest(gram: Matrix) -> tuple[Matrix, Matrix]:
    """The first two eigenvalues, and the coordinates along their vectors."""
    values, vectors = eigh(gram, subset_by_index=[len(gram) - 2, len(gram) - 1])
    values, vectors = np.maximum(values[::-1], 0), vectors[:, ::-1]
    return values, vectors * _signs(vectors) * np.sqrt(values)


@dataclass(frozen=True, eq=False)
class Components:
    """The first two of a PCA on z-scores. `loadings` are each feature's correlations with them."""

    coordinates: Matrix
    explained_variance: Matrix
    loadings: Matrix


def principal_components(frequencies: Matrix) -> Components:
    scores = z_scores(frequencies)
    variances, coordinates = _two_largest(scores @ scores.T)
    return Components(
        coordinates=coordinates,
        explained_variance=variances / (scores**2).sum(),
        loadings=scores.T @ coordinates / np.sqrt(np.maximum(variances, 1e-12) * (len(scores) - 1)),
    )


def classical_scaling(distances: Matrix) -> Matrix:
    """MDS, as R's `cmdscale`."""
    squares = distances**2
    return _two_largest((squares.mean(axis=0) + squares.mean(axis=1, keepdims=True) - squares - squares.mean()) / 2)[1]
