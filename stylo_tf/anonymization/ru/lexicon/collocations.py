"""Whether a synonym keeps the company that the word had, by the background corpus."""

import math
from collections.abc import Iterable

from stylo_tf.anonymization.engine.statistics.usage import PAIR_WINDOW, Usage

_LEAST_PAIRS = 4
# How many times more often than by chance two words must meet to count as bound.
_BOUND = 60.0
_CHANCE_NEIGHBOURS = 1.5 * PAIR_WINDOW


def collocation_cost(usage: Usage, old: str, new: str, neighbours: Iterable[str]) -> float:
    """Extra cost of putting the lemma `new` for `old` among these lemmas; infinite if it breaks a collocation."""
    old_count, new_count = usage.lemma(old) + 1, usage.lemma(new) + 1
    cost = 0.0
    for neighbour in neighbours:
        together = usage.pair(old, neighbour)
        if together < _LEAST_PAIRS:
            continue
        expected, found = together * new_count / old_count, usage.pair(new, neighbour)
        lift = together * usage.words / (_CHANCE_NEIGHBOURS * old_count * (usage.lemma(neighbour) + 1))
        if found == 0 and (lift > _BOUND or (expected > 4 and lift > 3)):
            return math.inf
        if lift > 3 and expected > 8 and found < expected / 12:
            return math.inf
        if lift > 3 and found < expected / 3:
            cost += 0.4
    return cost
