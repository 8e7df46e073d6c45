"""How much better or worse a sentence reads after an edit, in nats."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylo_tf.anonymization.engine.edits import Patch
from stylo_tf.anonymization.engine.sentence import Passage
from stylo_tf.anonymization.pricing.windows import around, spellings
from stylo_tf.briefs.plain import BORDER, model_words, plain_brief
from stylo_tf.models.rewriter.inference import Network
from stylo_tf.models.rewriter.scoring import Choice, score, shared_length
from stylo_tf.models.rewriter.vocabulary import MASK
from stylo_tf.text.typography import is_word

Margins = NDArray[np.float64]
_Ids = tuple[int, ...]

_TOKENS_AROUND = 4
_LONGEST_MASKED = 3
# This share of what the words score with no context is taken off, so that a rare word is not for that an odd one.
_RARITY_FORGIVEN = 0.7
# The writer's own wording is often several nats likelier than one that is just as good.
_WORST_MARGIN = -7.0
# Further on, the decoder copies its brief whichever wording it has just written.
_TOKENS_SCORED_AFTER = 2


class Rewording(NamedTuple):
    """A stretch of text in which `old` gives way to `new`, as the model spells it."""

    before: list[str]
    old: list[str]
    new: list[str]
    after: list[str]

    @classmethod
    def between(cls, old: list[str], new: list[str]) -> "Rewording":
        start = shared_length([old, new])
        end = shared_length([old[start:][::-1], new[start:][::-1]])
        return cls(old[:start], old[start : len(old) - end], new[start : len(new) - end], old[len(old) - end :])

    @property
    def is_reordering(self) -> bool:
        return sorted(self.old) == sorted(self.new)

    def brief(self, middle: list[str]) -> list[str]:
        return plain_brief([*self.before, *middle, *self.after])


def rewording(passage: Passage, patches: Sequence[Patch]) -> Rewording:
    words = passage.words
    # An insertion covers no word, and is held by its two neighbours.
    start = max(min(patches[0].first, patches[0].last - 1), 0)
    end = min(max(patches[-1].last - 1, patches[-1].first), len(words) - 1)
    first, last = around(words[start], words[end], _TOKENS_AROUND, _TOKENS_AROUND)
    window = words[first.index : last.index + 1]
    old = spellings(window)
    spelled, new = {word.form: spelling for word, spelling in zip(window, old, strict=True)}, list(old)
    for patch in reversed(patches):
        written = [spelled.get(form, form) for form in model_words(patch.text)]
        new[patch.first - first.index : patch.last - first.index] = written
    return Rewording.between(list(filter(None, old)), list(filter(None, new)))


def preferences(network: Network, rewordings: Sequence[Rewording], briefs: Sequence[list[str]]) -> Margins:
    """For each rewording, the log-probability of the new less that of the old, given its brief."""
    vocabulary = network.vocabulary
    # For each brief with its old text, the distinct texts to score, numbered.
    texts: dict[tuple[_Ids, _Ids], dict[_Ids, int]] = {}
    places = []
    for one, brief in zip(rewordings, briefs, strict=True):
        spell = vocabulary.pieces if len(one.after) >= _TOKENS_SCORED_AFTER else vocabulary.targets
        old, new = (
            tuple(spell([*one.before, *some, *one.after[:_TOKENS_SCORED_AFTER]])) for some in (one.old, one.new)
        )
        key = (tuple(vocabulary.inputs(brief)), old)
        numbered = texts.setdefault(key, {old: 0})
        places.append((key, numbered.setdefault(new, len(numbered))))
    choices = [Choice(inputs, list(numbered)) for (inputs, _), numbered in texts.items()]
    scores = dict(zip(texts, score(network, choices, relative=True), strict=True))
    return np.array([scores[key][new] - scores[key][0] for key, new in places])


def _questions(change: Rewording) -> Iterator[tuple[Rewording, list[str], float]]:
    """The preferences that make up a margin, each with its brief and its weight."""
    if change.is_reordering or max(len(change.old), len(change.new)) > _LONGEST_MASKED:
        # Each brief favours its own wording, and the two biases cancel.
        yield from ((change, change.brief(middle), 0.5) for middle in (change.old, change.new))
        return
    yield change, change.brief([MASK]), 1.0
    if all(words and all(map(is_word, words)) for words in (change.old, change.new)):
        bare = Rewording([BORDER], change.old, change.new, [BORDER])
        yield bare, bare.brief([MASK]), -_RARITY_FORGIVEN


def margins(network: Network, rewordings: Sequence[Rewording]) -> Margins:
    asked = [(number, *question) for number, change in enumerate(rewordings) for question in _questions(change)]
    if not asked:
        return np.zeros(0)
    numbers, changes, briefs, weights = zip(*asked, strict=True)
    return np.bincount(numbers, preferences(network, changes, briefs) * weights).astype(np.float64)


def unnatural(network: Network, rewordings: Sequence[Rewording]) -> NDArray[np.bool_]:
    return margins(network, rewordings) < _WORST_MARGIN
