"""How much better or worse a sentence reads after an edit, in nats."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylo_tf.anonymization.edits.base import Patch
from stylo_tf.anonymization.rewriter.brief import model_words, plain_brief
from stylo_tf.anonymization.rewriter.windows import around, spellings
from stylo_tf.anonymization.syntax.sentence import Passage
from stylo_tf.models.rewriter.inference import Network
from stylo_tf.models.rewriter.scoring import Choice, score, shared_length
from stylo_tf.models.rewriter.vocabulary import MASK

Margins = NDArray[np.float64]

_TOKENS_AROUND = 6
_LONGEST_MASKED = 3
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

    def brief(self, middle: list[str]) -> list[str]:
        return plain_brief([*self.before, *middle, *self.after])


def rewording(passage: Passage, patches: Sequence[Patch]) -> Rewording:
    words = passage.words
    edges = (min(patches[0].first, patches[0].last - 1), max(patches[-1].last - 1, patches[-1].first))
    first, last = around(*(words[min(max(edge, 0), len(words) - 1)] for edge in edges), _TOKENS_AROUND, _TOKENS_AROUND)
    window = words[first.index : last.index + 1]
    old = spellings(window)
    spelled, new = {word.form: spelling for word, spelling in zip(window, old, strict=True)}, list(old)
    for patch in reversed(patches):
        written = [spelled.get(form, form) for form in model_words(patch.text)]
        new[patch.first - first.index : patch.last - first.index] = written
    return Rewording.between(*([word for word in some if word] for some in (old, new)))


def preferences(network: Network, rewordings: Sequence[Rewording], briefs: Sequence[list[str]]) -> Margins:
    """For each rewording, the log-probability of the new less that of the old, given its brief."""
    vocabulary = network.vocabulary
    # For each distinct brief, its distinct texts, numbered.
    texts: dict[tuple[str, ...], dict[tuple[int, ...], int]] = {}
    places = []
    for one, brief in zip(rewordings, map(tuple, briefs), strict=True):
        numbered = texts.setdefault(brief, {})
        spell = vocabulary.pieces if len(one.after) >= _TOKENS_SCORED_AFTER else vocabulary.targets
        pair = (
            tuple(spell([*one.before, *middle, *one.after[:_TOKENS_SCORED_AFTER]])) for middle in (one.old, one.new)
        )
        places.append((brief, *(numbered.setdefault(text, len(numbered)) for text in pair)))
    choices = [Choice(vocabulary.inputs(brief), list(numbered)) for brief, numbered in texts.items()]
    scores = dict(zip(texts, score(network, choices, relative=True), strict=True))
    return np.array([scores[brief][new] - scores[brief][old] for brief, old, new in places])


def margins(network: Network, rewordings: Sequence[Rewording]) -> Margins:
    """A short change is masked in the brief. A long one is scored from both briefs, so that copying cancels out."""
    asked = [
        (number, one, one.brief(middle))
        for number, one in enumerate(rewordings)
        for middle in ([[MASK]] * 2 if max(len(one.old), len(one.new)) <= _LONGEST_MASKED else [one.old, one.new])
    ]
    found = preferences(network, [one for _, one, _ in asked], [brief for _, _, brief in asked])
    return found.reshape(-1, 2).mean(axis=1)
