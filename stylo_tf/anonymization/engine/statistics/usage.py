"""How often the background corpus uses a word form, a lemma, or two lemmas side by side."""

import zlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

# Words count as a pair when they stand this near, in either order, with no mark between them.
PAIR_WINDOW = 2
_MIXER = 0x9E3779B1


def form_key(form: str) -> int:
    return zlib.crc32(form.encode())


def lemma_key(lemma: str) -> int:
    return zlib.crc32(f"={lemma}".encode())


def pair_keys(first: NDArray[np.uint64], second: NDArray[np.uint64]) -> NDArray[np.uint32]:
    """From lemma keys."""
    return (np.minimum(first, second) * np.uint64(_MIXER) + np.maximum(first, second)).astype(np.uint32)


class Usage:
    """Counts under sorted 32-bit hashes, which are a tenth of the size of the words and load at once."""

    def __init__(self, keys: NDArray[np.uint32], counts: NDArray[np.uint32], words: int) -> None:
        self.keys, self.counts, self.words = keys, counts, words

    @classmethod
    def merge(
        cls, parts: Iterable[tuple[NDArray[np.uint32], NDArray[np.integer]]], words: int, least_users: int
    ) -> "Usage":
        """Sums the authors' counts, less what is too rare to tell anything or has fewer than `least_users`."""
        keys, counts = map(np.concatenate, zip(*parts, strict=True))
        distinct, places = np.unique(keys, return_inverse=True)
        totals = np.bincount(places, counts).astype(np.uint32)
        kept = (totals >= 2) & (np.bincount(places) >= least_users)
        return cls(distinct[kept], totals[kept], words)

    def _count(self, key: int) -> int:
        place = self.keys.searchsorted(np.uint32(key))
        return int(self.counts[place]) if place < len(self.keys) and self.keys[place] == key else 0

    def form(self, form: str) -> int:
        return self._count(form_key(form))

    def lemma(self, lemma: str) -> int:
        return self._count(lemma_key(lemma))

    def pair(self, first: str, second: str) -> int:
        low, high = sorted((lemma_key(first), lemma_key(second)))
        return self._count((low * _MIXER + high) & 0xFFFFFFFF)
