"""How much a text is like the writer's others, on a scale from other people (0) to the writer's own texts (1)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Vector = NDArray[np.floating]

_FOLDS = 8
_PRIOR_COUNT = 2.0


class Position(NamedTuple):
    """`spread` is that of the writer's own texts about 1, each judged by a model that has not seen it."""

    value: float
    spread: float


def _weights(counts: Vector, shares: Vector) -> Vector:
    """How many times likelier each feature is with the writer, as a logarithm, less its mean with other people."""
    weights = np.log((counts + _PRIOR_COUNT) / (counts.sum() * shares + _PRIOR_COUNT))
    return weights - weights @ shares


class Resemblance:
    """`samples` has a row of counts for each stretch of the writer's texts, in order. `others` are pooled counts."""

    def __init__(self, samples: sparse.csr_array, others: Vector) -> None:
        shares, totals = (others + 0.5) / (others + 0.5).sum(), samples.sum(axis=0)
        self._weights = _weights(totals, shares)
        held_out = []
        for rows in np.array_split(np.arange(samples.shape[0]), min(_FOLDS, samples.shape[0])):
            fold = samples[rows]
            held_out += list(fold @ _weights(totals - fold.sum(axis=0), shares) / fold.sum(axis=1).clip(min=1))
        self._unit = max(float(np.mean(held_out)), 1e-3)
        self._spread = float(np.std(held_out)) / self._unit

    def position(self, counts: Vector) -> Position:
        return Position(float(counts @ self._weights / max(counts.sum(), 1)) / self._unit, self._spread)
