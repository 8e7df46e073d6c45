"""Why a text got its name: the parts, the sentences and the patterns behind the answer."""

from dataclasses import dataclass

import numpy as np

from stylo_tf.attribution.model import Attributor
from stylo_tf.attribution.rolling import Rolling, roll
from stylo_tf.corpus.concordance import Example, example, quote
from stylo_tf.corpus.documents import MASK
from stylo_tf.corpus.loading import Entry
from stylo_tf.corpus.sampling import evenly
from stylo_tf.text.typography import is_word

_SENTENCES, _PATTERNS_PER_MEMBER, _EXAMPLES = 8, 4, 2
_PATTERNS_TO_CHOOSE_FROM = 12
_MILESTONE = "xmilestone"
_OPENING_TOKENS, _FEWEST_TOKENS_TO_QUOTE = 12, 5


@dataclass(frozen=True)
class WeightySentence:
    """`attention` is 1 for an even share of its window. `number` counts from 1."""

    number: int
    attention: float
    text: str


@dataclass(frozen=True)
class TellingPattern:
    """`weight` is in its member's own units, so it compares only within one member."""

    member: str
    pattern: str
    weight: float
    occurrences: int
    examples: tuple[Example, ...]


@dataclass(frozen=True, eq=False)
class Evidence:
    """`patterns` favour the top candidate over `rival`, the second. `openings` are the first words of each stretch.

    `milestones` count the words before each "xmilestone", with which users of R's stylo mark places in a text.
    """

    rival: str
    rolling: Rolling
    openings: tuple[str, ...]
    sentences: tuple[WeightySentence, ...]
    patterns: tuple[TellingPattern, ...]
    milestones: tuple[int, ...]


def _weighty_sentences(model: Attributor, entry: Entry) -> tuple[WeightySentence, ...]:
    if model.network is None:
        return ()
    attention, bounds = model.network.attention(entry.document), entry.document.bounds
    ranked = np.argsort(-attention, kind="stable")
    chosen = ranked[np.diff(bounds)[ranked] >= _FEWEST_TOKENS_TO_QUOTE][:_SENTENCES].tolist()
    return tuple(
        WeightySentence(at + 1, float(attention[at]), quote(entry, bounds[at], bounds[at + 1]).rstrip())
        for at in chosen
    )


def _telling_patterns(model: Attributor, entry: Entry, author: int, rival: int) -> tuple[TellingPattern, ...]:
    """Several n-grams and members often point at the same words, which are shown once."""
    patterns: list[TellingPattern] = []
    shown: set[object] = set()
    for name, member in model.members.items():
        enough = len(patterns) + _PATTERNS_PER_MEMBER
        for pattern in member.patterns(entry.document, author, rival, _PATTERNS_TO_CHOOSE_FROM):
            if len(patterns) < enough and (pattern.places or pattern.name) not in shown:
                shown.add(pattern.places or pattern.name)
                examples = tuple(example(entry, *pattern.places[at]) for at in evenly(len(pattern.places), _EXAMPLES))
                patterns.append(TellingPattern(name, pattern.name, pattern.weight, len(pattern.places), examples))
    return tuple(patterns)


def _milestones(entry: Entry) -> tuple[int, ...]:
    text = entry.tokens or entry.document
    marks = np.array([form.lower() == _MILESTONE for form in text.vocabulary], bool)[text.ids]
    words = np.array([form == MASK or is_word(form) for form in text.vocabulary], bool)[text.ids]
    return tuple((np.cumsum(words)[marks] - 1).tolist())


def gather_evidence(
    model: Attributor, entry: Entry, author: int, rival: int, window_words: int | None, closed_set: bool
) -> Evidence:
    document, patterns = entry.document, _telling_patterns(model, entry, author, rival)
    rolling = roll(model, document, window_words, closed_set)
    firsts = document.bounds[np.searchsorted(document.word_bounds, [own.first_word for own in rolling.stretches])]
    openings = tuple(quote(entry, first, first + _OPENING_TOKENS).rstrip() for first in firsts)
    return Evidence(
        rival=model.authors[rival],
        rolling=rolling,
        openings=openings,
        sentences=_weighty_sentences(model, entry),
        patterns=patterns,
        milestones=_milestones(entry),
    )
