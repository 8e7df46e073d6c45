"""The turns of grammar that weigh most in LambdaG, for and against the known author, with lines that show them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from stylo_tf.attribution.verification.grammar import Grammar, Symbols
from stylo_tf.attribution.verification.results import TellingFeature
from stylo_tf.attribution.verification.samples import Crowd, Sample
from stylo_tf.corpus.concordance import Example, example
from stylo_tf.corpus.documents import Document
from stylo_tf.corpus.loading import Entry
from stylo_tf.corpus.sampling import evenly

_SIZES = (2, 3)
_FOR, _AGAINST, _CANDIDATES, _EXAMPLES = 10, 5, 100, 2
# A common turn piles up weight by chance, though the known author uses it about as others do.
_LEAST_CONTRAST = 1.5

Pattern = tuple[int, ...]


class _Searchable:
    def __init__(self, grammar: Grammar, documents: Sequence[Document]) -> None:
        # A 0 after each text keeps a match inside it.
        texts = [np.append(grammar.symbols(document), 0) for document in documents]
        self._symbols = np.concatenate([*texts, np.zeros(max(_SIZES), np.int64)])
        self._starts = np.cumsum([0, *map(len, texts)])
        self._words = sum(document.word_count for document in documents)

    def _find(self, pattern: Pattern) -> Symbols:
        firsts = np.flatnonzero(self._symbols == pattern[0])
        return firsts[(sliding_window_view(self._symbols, len(pattern))[firsts] == pattern).all(axis=1)]

    def rate(self, pattern: Pattern) -> float:
        return 1000 * len(self._find(pattern)) / self._words

    def examples(self, pattern: Pattern, entries: Sequence[Entry]) -> tuple[Example, ...]:
        found = self._find(pattern)
        chosen = found[evenly(len(found), _EXAMPLES)]
        texts = np.searchsorted(self._starts, chosen, side="right") - 1
        places = zip(texts.tolist(), (chosen - self._starts[texts]).tolist(), strict=True)
        return tuple(example(entries[text], first, first + len(pattern)) for text, first in places)


def _weights(grammar: Grammar, probes: Sequence[Sample], profiles: Sequence[Sample]) -> dict[Pattern, float]:
    """A pattern weighs what its last token does, after those before it."""
    weights: defaultdict[Pattern, float] = defaultdict(float)
    for probe, ratios in zip(probes, grammar.token_ratios(probes, profiles), strict=True):
        symbols = grammar.symbols(probe.document).tolist()
        for size in _SIZES:
            for last, ratio in enumerate(ratios[size - 1 :].tolist(), start=size):
                weights[tuple(symbols[last - size : last])] += ratio / len(probes)
    return {pattern: weight for pattern, weight in weights.items() if any(map(grammar.is_spelled, pattern))}


def telling_features(
    grammar: Grammar,
    crowd: Crowd,
    samples: tuple[Sequence[Sample], Sequence[Sample]],
    questioned: Sequence[Entry],
    known: Sequence[Entry],
) -> Iterator[TellingFeature]:
    """`samples` are the case's probes and profiles."""
    weights = _weights(grammar, *samples)
    in_questioned, in_known = (_Searchable(grammar, [entry.document for entry in side]) for side in (questioned, known))
    in_reference = _Searchable(grammar, [profile.document for profile in crowd.profiles])
    for sign, wanted in ((1, _FOR), (-1, _AGAINST)):
        shown: list[Pattern] = []
        for pattern in sorted(weights, key=lambda pattern: -sign * weights[pattern])[:_CANDIDATES]:
            if len(shown) == wanted or sign * weights[pattern] <= 0:
                break
            known_rate, reference_rate = in_known.rate(pattern), in_reference.rate(pattern)
            repeats = any(pattern[-2:] == earlier[-2:] for earlier in shown)
            more, less = (known_rate, reference_rate)[::sign]
            if more > _LEAST_CONTRAST * less and not repeats and (rate := in_questioned.rate(pattern)):
                shown.append(pattern)
                yield TellingFeature(
                    pattern=" ".join(grammar.symbol_names[symbol] for symbol in pattern),
                    weight=weights[pattern],
                    questioned_rate=rate,
                    known_rate=known_rate,
                    reference_rate=reference_rate,
                    questioned_examples=in_questioned.examples(pattern, questioned),
                    known_examples=in_known.examples(pattern, known),
                )
