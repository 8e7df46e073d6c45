"""Writes a sentence anew from briefs that hide its word order.

A case or a preposition that the model got wrong would be a changed meaning that no check sees. So only the order of
the phrases is taken from what it writes, and only where it clearly prefers that order to the writer's.
"""

import random
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise

from stylo_tf.briefs.compressed import PROPER, is_russian
from stylo_tf.briefs.loose import LooseBriefer
from stylo_tf.briefs.plain import model_word, plain_brief
from stylo_tf.briefs.writing import joined
from stylo_tf.models.rewriter.decoding import greedy
from stylo_tf.models.rewriter.inference import Network
from stylo_tf.models.rewriter.scoring import Choice, score
from stylo_tf.text.morphology import Morphology
from stylo_tf.text.tokens import STOPS, tokenize

_SHORTEST, _LONGEST = 5, 30
_MARKS = frozenset({",", "—", ":", ";"})
_COORDINATORS = frozenset({"и", "или", "либо", "да", "что", "как", "чем"})
_BRIEFS = 2
# In nats.
_LEAST_PREFERENCE = 2.0
# For each stretch between marks and connectives, its phrases, as places in the sentence.
Stretches = list[list[range]]


def _as_typed(sentence: str) -> tuple[list[str], list[str]] | None:
    """The tokens and the model's words for them; None unless this is plain prose that the tokens give back whole."""
    tokens = tokenize(sentence)
    typed = [sentence[start:end] for start, end in zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True)]
    words = list(map(model_word, tokens.forms()))
    plain = all(word in _MARKS or is_russian(word) or word.isdecimal() for word in words[:-1])
    whole = _SHORTEST <= len(words) <= _LONGEST and words[-1] in STOPS and joined(typed) == sentence
    return (typed, words) if plain and whole else None


def _order_in(written: list[str], words: list[str], stretches: Stretches) -> tuple[int, ...] | None:
    """The places of `words`, with the phrases in the order of `written`. None if that lacks or repeats one."""
    order: list[int] = []
    for phrases in stretches:
        found = {}
        for phrase in phrases if len(phrases) > 1 else ():
            wanted = words[phrase.start : phrase.stop]
            places = [at for at in range(len(written)) if written[at : at + len(wanted)] == wanted]
            if len(places) != 1:
                return None
            found[phrase] = places[0]
        order += [place for phrase in sorted(phrases, key=lambda phrase: found.get(phrase, 0)) for place in phrase]
    return tuple(order)


def _is_one_move(order: Sequence[int]) -> bool:
    """Whether two neighbouring runs of words have changed places. The model's bolder orders are mostly bad ones."""
    return sum(right != left + 1 for left, right in pairwise([-1, *order])) == 3


class Restater:
    def __init__(self, network: Network, morphology: Morphology) -> None:
        self._network, self._morphology, self._briefer = network, morphology, LooseBriefer(morphology, {})

    def _stretches(self, words: list[str]) -> Stretches:
        stretches: Stretches = []
        for fixed, group in groupby(words, self._briefer.keeps_its_place):
            run = list(group)
            phrases = [run] if fixed else self._briefer.phrases(run)
            bounds = accumulate(map(len, phrases), initial=stretches[-1][-1].stop if stretches else 0)
            spans = [range(start, stop) for start, stop in pairwise(bounds)]
            # A phrase beside a conjunction may be joined to the one across it.
            first = int(spans[0].start > 1 and words[spans[0].start - 1] in _COORDINATORS)
            last = len(spans) - (not _COORDINATORS.isdisjoint(words[spans[-1].stop :][:1]))
            stretches += filter(None, (spans[:first], spans[first:last], spans[max(first, last) :]))
        return stretches

    def _brief(self, words: list[str], stretches: Stretches, chance: random.Random) -> list[int]:
        shuffled = [
            place for phrases in stretches for phrase in chance.sample(phrases, len(phrases)) for place in phrase
        ]
        return self._network.vocabulary.inputs(plain_brief([words[place] for place in shuffled]))

    def _reordered(self, typed: list[str], words: list[str], order: Sequence[int]) -> str | None:
        readings = self._morphology.parse(words[0])
        is_common = readings[0].known and not any(reading.grammemes & PROPER for reading in readings)
        # A capital that may be a name's can be neither kept nor dropped.
        if order[0] != 0 and not is_common:
            return None
        first = typed[0][0].lower() + typed[0][1:] if typed[0][1:] == typed[0][1:].lower() else typed[0]
        return joined([typed[place] if place else first for place in order])

    def _preferences(self, pairs: Sequence[tuple[list[str], list[str]]]) -> list[float]:
        """How much likelier the second wording is. Each is scored from the other's brief, so copying gains nothing."""
        vocabulary = self._network.vocabulary
        ways = [way for pair in pairs for way in (pair, pair[::-1])]
        choices = [Choice(vocabulary.inputs(plain_brief(brief)), [vocabulary.targets(text)]) for brief, text in ways]
        scores = [only for (only,) in score(self._network, choices)]
        return [there - back for there, back in zip(scores[::2], scores[1::2], strict=True)]

    def __call__(self, sentences: Sequence[str]) -> list[list[str]]:
        """For each sentence, the orders that the model prefers, the best first. They depend on the sentence alone."""
        plans, inputs = {}, []
        for number, sentence in enumerate(sentences):
            if (tokens := _as_typed(sentence)) and max(map(len, stretches := self._stretches(tokens[1]))) > 1:
                plans[number], chance = (*tokens, stretches), random.Random(0)
                inputs += [self._brief(tokens[1], stretches, chance) for _ in range(_BRIEFS)]
        written = (self._network.vocabulary.words(found.pieces) for found in greedy(self._network, inputs, 10))
        offers = {}
        for number, (typed, words, stretches) in plans.items():
            for order in [_order_in(next(written), words, stretches) for _ in range(_BRIEFS)]:
                if order and _is_one_move(order) and (text := self._reordered(typed, words, order)):
                    offers[number, text] = words, [words[place] for place in order]
        restated: list[list[str]] = [[] for _ in sentences]
        ranked = sorted(zip(self._preferences(list(offers.values())), offers, strict=True), reverse=True)
        for preference, (number, text) in ranked:
            if preference >= _LEAST_PREFERENCE:
                restated[number].append(text)
        return restated
