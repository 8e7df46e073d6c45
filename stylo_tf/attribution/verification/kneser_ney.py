"""An interpolated Kneser-Ney model of sentences of symbols, on hashed n-grams."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]

END = 1
_DISCOUNT = 0.75
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Ngrams(NamedTuple):
    """`(order, tokens)`: the n-gram that ends at each token, and the same without that token."""

    whole: Hashes
    contexts: Hashes

    @classmethod
    def of(cls, symbols: NDArray[np.integer], order: int) -> "Ngrams":
        """Every sentence closes with `END`, and the other symbols are above it. No n-gram reaches across one."""
        whole, contexts = np.zeros((2, order, len(symbols)), np.uint64)
        for level in range(order):
            if level:
                contexts[level, 1:] = np.where(symbols[:-1] == END, np.uint64(0), whole[level - 1, :-1])
            whole[level] = (contexts[level] + symbols.astype(np.uint64)) * _MULTIPLIER
            whole[level] ^= whole[level] >> np.uint64(29)
        return cls(whole, contexts)


class _Level(NamedTuple):
    """Sorted n-grams with their discounted shares, and sorted contexts with what each leaves to the order below."""

    ngrams: Hashes
    shares: NDArray[np.float64]
    contexts: Hashes
    leftovers: NDArray[np.float64]


def _find(table: Hashes, keys: Hashes) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    places = np.minimum(np.searchsorted(table, keys), len(table) - 1)
    return places, table[places] == keys


@dataclass(frozen=True, eq=False)
class KneserNey:
    levels: list[_Level]
    symbol_count: int

    @classmethod
    def learn(cls, text: Ngrams, symbol_count: int) -> "KneserNey":
        levels = []
        # The highest order counts tokens. Each lower one counts the different n-grams of the order above.
        counted = np.arange(text.whole.shape[1])
        for whole, contexts in zip(text.whole[::-1], text.contexts[::-1], strict=True):
            ngrams, firsts, counts = np.unique(whole[counted], return_index=True, return_counts=True)
            counted = counted[firsts]
            known, context_of, followers = np.unique(contexts[counted], return_inverse=True, return_counts=True)
            totals = np.bincount(context_of, counts)
            shares = (counts - _DISCOUNT) / totals[context_of]
            levels.append(_Level(ngrams, shares, known, _DISCOUNT * followers / totals))
        return cls(levels[::-1], symbol_count)

    def log_probabilities(self, text: Ngrams) -> NDArray[np.float64]:
        """Of each token, in base 10."""
        probabilities = np.full(text.whole.shape[1], 1 / self.symbol_count)
        live = np.arange(len(probabilities))
        for level, whole, contexts in zip(self.levels, text.whole, text.contexts, strict=True):
            # A context that was never seen is in no longer one, so ever fewer tokens are looked up.
            places, seen = _find(level.contexts, contexts[live])
            live = live[seen]
            rows, found = _find(level.ngrams, whole[live])
            probabilities[live] = probabilities[live] * level.leftovers[places[seen]] + level.shares[rows] * found
        return np.log10(probabilities)
