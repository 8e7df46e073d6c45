"""How much a text is like the writer's others, on a scale from other people (0) to the writer's own texts (1).

A text scores by whether it strays from other people's rates the way the writer does. Any text of the writer's genre
does so somewhat, so a score is read against those of the writer's own texts, each held out in turn.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Matrix = NDArray[np.floating]

_FOLDS = 8
_MOST_HELD_OUT = 120
_USUAL_SPREAD, _LEAST_SPREAD = 0.16, 0.04


class Position(NamedTuple):
    """`spread` is the standard deviation of the writer's own texts about 1."""

    value: float
    spread: float

    @property
    def shortfall(self) -> float:
        """By how many spreads the text is less like the writer than their own texts are.

        A narrow spread shows that genre takes up most of the scale. Strangers then stand nearer, so it counts for more.
        """
        return (1 - self.value) / self.spread * max(_USUAL_SPREAD / self.spread, 1) ** 0.5


class Scores(NamedTuple):
    """Of a text and of the writer's held-out samples, in units of the latter's spread."""

    text: float
    held_out: Matrix


def position(views: Sequence[Scores]) -> Position:
    held_out = np.sum([view.held_out for view in views], axis=0)
    unit = max(float(held_out.mean()), float(held_out.std()), 1e-6)
    # A few samples understate their spread.
    spread = max(held_out.std() / unit * (1 + 1.5 / len(held_out)), _LEAST_SPREAD)
    return Position(value=sum(view.text for view in views) / unit, spread=float(spread))


class View:
    """One family of features. `samples` are stretches of the writer's texts in order; `others` are pooled counts."""

    def __init__(self, samples: sparse.csr_array, others: Matrix) -> None:
        self._shares = (others / others.sum()).astype(np.float32)
        totals = samples.sum(axis=0)
        self._direction = self._direction_of(totals)
        held_out = []
        for rows in np.array_split(np.arange(samples.shape[0]), min(_FOLDS, samples.shape[0])):
            fold = samples[rows]
            tried = fold[:: 1 + samples.shape[0] // _MOST_HELD_OUT].toarray()
            held_out.append(self._strays(tried) @ self._direction_of(totals - fold.sum(axis=0)))
        self._held_out = np.concatenate(held_out)
        self._unit = float(self._held_out.std() + 0.02 * abs(self._held_out.mean())) + 1e-6

    def _direction_of(self, totals: Matrix) -> Matrix:
        expected = totals.sum() * self._shares
        direction = (totals - expected) / np.sqrt(totals + expected + 1)
        return direction / (np.linalg.norm(direction) + 1e-9)

    def _strays(self, counts: Matrix) -> Matrix:
        expected = counts.sum(axis=1, keepdims=True) * self._shares
        strays = (counts - expected) / np.sqrt(expected + counts / 2 + 0.3)
        return strays / (np.linalg.norm(strays, axis=1, keepdims=True) + 1e-9)

    def scores(self, counts: Matrix) -> Scores:
        """`counts` has a row for each stretch of a text, as long as the samples."""
        return Scores(float((self._strays(counts) @ self._direction).mean()) / self._unit, self._held_out / self._unit)
