"""Counts n-grams of numbered symbols in NumPy. An n-gram is packed into one integer, so nothing collides."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Keys = NDArray[np.int64]
Counted = tuple[Keys, NDArray[np.int32]]

_KEY_BITS = 63
_ENTRIES_PER_MERGE = 4_000_000


class NgramCode:
    """Packs n-grams of `orders[0]` to `orders[1]` symbols. Symbols count from 1."""

    def __init__(self, orders: tuple[int, int]) -> None:
        self.shortest, self.longest = orders
        if not 1 <= self.shortest <= self.longest <= 6:
            raise ValueError(f"`orders` must be a range within 1 to 6. Received: orders={orders}")
        self.bits = min(_KEY_BITS // self.longest, 31)
        self.largest_symbol = 2**self.bits - 1

    def by_order(self, symbols: NDArray[np.integer]) -> Iterator[tuple[int, Keys]]:
        """Each order, with the key of the n-gram that starts at each position."""
        keys = symbols.astype(np.int64)
        for order in range(1, self.longest + 1):
            if order > 1:
                keys = keys[:-1] << self.bits | symbols[order - 1 :]
            if order >= self.shortest:
                yield order, keys

    def count(self, symbols: NDArray[np.integer]) -> Counted:
        keys, counts = np.unique(np.concatenate([keys for _, keys in self.by_order(symbols)]), return_counts=True)
        return keys, counts.astype(np.int32)

    def symbols(self, key: int) -> list[int]:
        unpacked = [key >> self.bits * place & self.largest_symbol for place in range(self.longest)]
        return [symbol for symbol in reversed(unpacked) if symbol]


def _merge(keys: Keys, texts: Keys, waiting: list[Keys]) -> tuple[Keys, Keys]:
    fresh, fresh_texts = np.unique(np.concatenate([keys[:0], *waiting]), return_counts=True)
    merged, places = np.unique(np.concatenate([keys, fresh]), return_inverse=True)
    return merged, np.bincount(places, np.concatenate([texts, fresh_texts]), len(merged)).astype(np.int64)


def most_widespread(counted: Iterable[Counted], most: int) -> tuple[Keys, Keys]:
    """The sorted keys of the `most` n-grams that occur in the most texts, and in how many."""
    keys, texts = np.zeros(0, np.int64), np.zeros(0, np.int64)
    waiting: list[Keys] = []
    entries = 0
    for own, _ in counted:
        waiting.append(own)
        entries += len(own)
        if entries > _ENTRIES_PER_MERGE:
            keys, texts = _merge(keys, texts, waiting)
            waiting, entries = [], 0
    keys, texts = _merge(keys, texts, waiting)
    kept = np.sort(np.argsort(-texts, kind="stable")[:most])
    return keys[kept], texts[kept]


def count_matrix(counted: Iterable[Counted], keys: Keys) -> sparse.csr_matrix:
    """`(texts, keys)`. `keys` is sorted."""
    columns, values, ends = [], [], [0]
    for own, counts in counted:
        places = np.minimum(np.searchsorted(keys, own), len(keys) - 1)
        known = keys[places] == own
        columns.append(places[known].astype(np.int32))
        values.append(counts[known])
        ends.append(ends[-1] + len(values[-1]))
    data = np.concatenate(values).astype(np.float64)
    return sparse.csr_matrix((data, np.concatenate(columns), ends), shape=(len(values), len(keys)))
