"""A loose brief: a plain one with synonyms and phrases out of order, or with words masked."""

import random
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from stylo_tf.briefs.grammemes import ATTRIBUTES, agree, case_of, same_form
from stylo_tf.briefs.plain import plain_brief
from stylo_tf.briefs.word_lists import CONNECTIVES, ENCLITICS, LEANING_FORWARD, OPTIONAL_PARTICLES, RELATIVE_LEMMAS
from stylo_tf.models.rewriter.vocabulary import MASK
from stylo_tf.text.morphology import Morphology, Parse
from stylo_tf.text.typography import is_word

_MASKED_SHARE, _TOKENS_PER_MASK, _MASK_LENGTHS = 0.45, 8, (0, 1, 1, 1, 1, 1, 1, 2, 2, 3)
_SYNONYM_SHARE, _DROPPED_PARTICLE_SHARE = 0.25, 0.3
_LOOSENED_SHARE, _PHRASE_SCATTER, _TURNED_ATTRIBUTE_SHARE = 0.9, 2.0, 0.15


class LooseBriefer:
    """Draws loose briefs. `synonyms` maps a lemma to those that may stand for it.

    A brief either has its phrases out of order, which teaches word order, or has words masked, which teaches what fits
    a context.
    """

    def __init__(self, morphology: Morphology, synonyms: Mapping[str, Sequence[str]]) -> None:
        self._readings = lru_cache(maxsize=500_000)(morphology.parse)
        self._paradigm = lru_cache(maxsize=None)(morphology.paradigm)
        self._synonyms = synonyms

    def __call__(self, words: Sequence[str], chance: random.Random) -> list[str]:
        if chance.random() < _MASKED_SHARE:
            return plain_brief(_masked(words, chance))
        kept = [word for word in words if word not in OPTIONAL_PARTICLES or chance.random() > _DROPPED_PARTICLE_SHARE]
        brief: list[str] = []
        for fixed, run in groupby(plain_brief(kept), self.keeps_its_place):
            brief += run if fixed else [self._synonym(word, chance) for word in self._loosened(list(run), chance)]
        return brief

    def _best(self, word: str) -> Parse:
        return self._readings(word)[0]

    def keeps_its_place(self, word: str) -> bool:
        return not is_word(word) or word in CONNECTIVES or self._best(word).lemma in RELATIVE_LEMMAS

    def _synonym(self, word: str, chance: random.Random) -> str:
        reading = self._best(word)
        if reading.lemma not in self._synonyms or chance.random() > _SYNONYM_SHARE:
            return word
        forms = self._paradigm(chance.choice(self._synonyms[reading.lemma]))
        return next((form.word for form in forms if same_form(form, reading)), word)

    def _modifies(self, attribute: str, noun: str) -> bool:
        return self._best(attribute).pos in ATTRIBUTES and any(
            agree(one, other)
            for one in self._readings(attribute)
            for other in self._readings(noun)
            if one.pos in ATTRIBUTES and other.pos in ("NOUN", *ATTRIBUTES)
        )

    def _holds(self, left: str, right: str) -> bool:
        first, second = self._best(left), self._best(right)
        if left in LEANING_FORWARD or right in ENCLITICS or first.pos in ("PREP", "NUMR") or left[0].isdigit():
            return True
        genitive = first.pos == "NOUN" and second.pos in ("NOUN", *ATTRIBUTES) and case_of(second) == "gent"
        return genitive or self._modifies(left, right) or (first.pos == "NOUN" and self._modifies(right, left))

    def phrases(self, words: list[str], chance: random.Random | None = None) -> Iterator[list[str]]:
        """With a `chance`, some attributes change sides with their nouns."""
        phrase = words[:1]
        for left, right in pairwise(words):
            if not self._holds(left, right):
                yield phrase
                phrase = []
            phrase.append(right)
            turns = len(phrase) > 1 and {self._best(left).pos, self._best(right).pos} == {"ADJF", "NOUN"}
            if turns and chance and chance.random() < _TURNED_ATTRIBUTE_SHARE:
                phrase[-2:] = phrase[:-3:-1]
        yield phrase

    def _loosened(self, words: list[str], chance: random.Random) -> list[str]:
        if chance.random() > _LOOSENED_SHARE:
            return words
        places = [(chance.gauss(at, _PHRASE_SCATTER), some) for at, some in enumerate(self.phrases(words, chance))]
        return [word for _, phrase in sorted(places) for word in phrase]


def _masked(words: Sequence[str], chance: random.Random) -> list[str]:
    brief = list(words)
    for start in range(0, len(words), _TOKENS_PER_MASK)[::-1]:
        end = min(start + _TOKENS_PER_MASK, len(words))
        place = chance.randrange(start, end)
        brief[place : min(place + chance.choice(_MASK_LENGTHS), end)] = [MASK]
    return brief
