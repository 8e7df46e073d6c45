"""Samples that mix several like authors, for statistics in which no row may profile one living person."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

_COMPARED_FORMS = 200


def group_alike(form_counts: NDArray[np.floating], size: int) -> list[list[int]]:
    """Groups of at least `size` authors. The most unusual author left takes the nearest, so that groups stay unlike."""
    rates = np.sqrt(form_counts[:, :_COMPARED_FORMS] / form_counts.sum(axis=1, keepdims=True))
    points = (rates - rates.mean(axis=0)) / (rates.std(axis=0) + 1e-9)
    left, groups = np.arange(len(points)), []
    while len(left) >= 2 * size:
        unusual = points[left[np.linalg.norm(points[left], axis=1).argmax()]]
        nearest = np.argsort(-(points[left] @ unusual) / (np.linalg.norm(points[left], axis=1) + 1e-9))[:size]
        groups.append(left[nearest].tolist())
        left = np.delete(left, nearest)
    return [*groups, left.tolist()]


def mix_samples(pieces: Sequence[sparse.csr_array], size: int, count: int) -> NDArray[np.float32]:
    """`count` rows, each the sum of a piece by each of `size` authors. `pieces` holds each author's rows."""
    mixed = np.zeros((count, pieces[0].shape[1]), np.float32)
    for row in range(count):
        for member in range(row, row + size):
            rows = pieces[member % len(pieces)]
            mixed[row] += rows[[row * rows.shape[0] // count]].toarray()[0]
    return mixed
