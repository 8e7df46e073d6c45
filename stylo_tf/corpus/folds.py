"""Splits a corpus for cross-validation, by work wherever there are works to split by."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stylo_tf.corpus.documents import Document

NEVER_HELD_OUT = -1
_PARTS_OF_AN_ONLY_WORK = 3


@dataclass(frozen=True, eq=False)
class Units:
    """What is held out whole. `works` gives each unit's work; units with the same `families` number stay together.

    Unless `by_work`, most authors had one work, and that was held out in parts. `wholes` numbers the separate works
    even then.
    """

    documents: list[Document]
    labels: NDArray[np.intp]
    works: NDArray[np.intp]
    families: NDArray[np.intp]
    wholes: NDArray[np.intp]
    by_work: bool

    def family_counts(self) -> NDArray[np.intp]:
        """For each author, how many independent units there are."""
        return _family_counts(self.labels, self.families)

    def fold_count(self, most: int) -> int:
        counts = self.family_counts()
        return int(np.clip(np.median(counts[counts > 1]), 2, most)) if counts.max() > 1 else 0

    def folds(self, count: int) -> NDArray[np.intp]:
        """Each unit's fold. Every author is in every training set, so an only unit is never held out.

        Neighbours share a fold, since consecutive files are often parts of one text.
        """
        folds = np.full(len(self.labels), NEVER_HELD_OUT)
        taken = 0
        for author in np.unique(self.labels):
            own = self.labels == author
            families, ranks = np.unique(self.families[own], return_inverse=True)
            if len(families) > 1:
                used = min(count, len(families))
                folds[own] = (ranks * used // len(families) + taken) % count
                taken += used
        return folds


def _family_counts(labels: NDArray[np.intp], families: NDArray[np.intp]) -> NDArray[np.intp]:
    return np.bincount(np.unique(np.stack([labels, families]), axis=1)[0])


def find_units(
    documents: Sequence[Document],
    labels: NDArray[np.intp],
    families: NDArray[np.intp],
    pieces: NDArray[np.intp] | None = None,
) -> Units:
    """Works that share text have the same number in `families`. So, in `pieces`, have the pieces of one work."""
    wholes = families if pieces is None else pieces
    if (_family_counts(labels, wholes) > 1).sum() >= max((labels.max() + 1) / 2, 2):
        return Units(list(documents), labels, np.arange(len(documents)), wholes, wholes, by_work=True)
    several = _family_counts(labels, families) > 1
    rows = []
    for work, document in enumerate(documents):
        words = None if several[labels[work]] else max(document.word_count // _PARTS_OF_AN_ONLY_WORK, 1)
        rows += [(part, work, place) for place, part in enumerate(document.split(words))]
    works, places = np.array([row[1:] for row in rows]).T
    parts = families[works] * (places.max() + 1) + places
    return Units([row[0] for row in rows], labels[works], works, parts, wholes[works], by_work=False)
