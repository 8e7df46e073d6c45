"""Which reading each word of a sentence has."""

import math
from collections.abc import Sequence
from functools import lru_cache

from stylo_tf.briefs.grammemes import ATTRIBUTES, PERSONS, PREDICATES, agree, case_of, subject_agrees
from stylo_tf.briefs.word_lists import CASES_AFTER, PAUCAL_NUMERALS
from stylo_tf.text.morphology import Morphology, Parse

_NOMINAL = ATTRIBUTES | {"NOUN", "NPRO"}
# In nats, like the logarithm of a reading's score.
_FAULT, _FIT, _HINT = -4.0, 2.0, 1.0
_LEAST_SCORE = 0.01
_MOST_READINGS = 8


@lru_cache(maxsize=2**16)
def _fit(left: Parse, right: Parse) -> float:
    """Positive if the readings of two neighbours go together, and negative if they hardly can."""
    case = case_of(right)
    if left.pos == "PREP" and left.word in CASES_AFTER:
        if right.pos in _NOMINAL:
            return _FIT if case in CASES_AFTER[left.word] else _FAULT
        return _FAULT if right.pos in ("VERB", "INFN", "GRND", "CONJ", "PRCL") else 0.0
    if left.pos in ATTRIBUTES and right.pos in ("NOUN", *ATTRIBUTES):
        if agree(left, right):
            return _FIT
        # Participles and «который» have objects, and two attributes may belong to different nouns.
        return _FAULT if left.pos == "ADJF" and right.pos == "NOUN" and left.lemma != "который" else 0.0
    if left.word in PAUCAL_NUMERALS and right.pos == "NOUN":
        return _FIT if case == "gent" and "sing" in right.grammemes else 0.0
    if left.pos in ("NOUN", "NUMR") and right.pos in ("NOUN", *ATTRIBUTES) and case == "gent":
        return _HINT
    if left.pos in ("NOUN", "NPRO") and case_of(left) == "nomn" and right.pos in PREDICATES:
        if subject_agrees(left, right):
            return _HINT
        return _FAULT if left.pos == "NPRO" and left.grammemes & PERSONS else 0.0
    return 0.0


def readings_in_context(words: Sequence[str], morphology: Morphology) -> list[Parse]:
    """The likeliest reading of each word, given its neighbours."""
    paths: list[tuple[float, tuple[Parse, ...]]] = [(0.0, ())]
    for word in words:
        longer = []
        for reading in morphology.parse(word)[:_MOST_READINGS]:
            merits = ((merit + (_fit(path[-1], reading) if path else 0.0), path) for merit, path in paths)
            merit, path = max(merits, key=lambda scored: scored[0])
            longer.append((merit + math.log(max(reading.score, _LEAST_SCORE)), (*path, reading)))
        paths = longer
    return list(max(paths, key=lambda scored: scored[0])[1])
