"""Beam search over the orders that a clause allows.

The decoder may spell only the clause's own phrases, each once. So no candidate can lose, invent or repeat a word, or
take a phrase apart, however badly the model is trained. The original is decoded too: a rival branches off it, and ends
where the two have placed the same phrases.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from stylo_tf.anonymization.rewriter.brief import plain_brief
from stylo_tf.anonymization.rewriter.order_rules import Clause
from stylo_tf.anonymization.rewriter.windows import spellings
from stylo_tf.anonymization.syntax.sentence import Word
from stylo_tf.models.rewriter.batches import by_length
from stylo_tf.models.rewriter.inference import CachedDecoder, Network
from stylo_tf.models.rewriter.vocabulary import Vocabulary

_BEAM_WIDTH = 4
_BATCH = 64
# A rival is followed while it is no further than this below the lowest margin that would be taken.
_SLACK = 1.0


class Reordering(NamedTuple):
    """`order` lists all of the clause's phrases. `margin` is its log-probability less the original's."""

    clause: Clause
    order: tuple[int, ...]
    margin: float


class Window:
    """A stretch of a sentence as pieces, with the clauses in it that may change."""

    def __init__(self, words: Sequence[Word], clauses: Sequence[Clause], vocabulary: Vocabulary) -> None:
        spelled = spellings(words)
        pieces = [vocabulary.spell(word) for word in spelled]
        offsets = dict(zip(words, accumulate(map(len, pieces), initial=0), strict=False))
        self.inputs = vocabulary.inputs(plain_brief([word for word in spelled if word]))
        self.targets = vocabulary.targets(spelled)
        self.spelling: dict[Clause, list[tuple[int, ...]]] = {}
        # For a position in `targets`: the clause that has a phrase starting there, and that phrase's number.
        self.phrase_at: dict[int, tuple[Clause, int]] = {}
        self.length = 0
        for clause in clauses:
            spans = [
                (offsets[some[0]], offsets[some[-1]] + len(pieces[words.index(some[-1])])) for some in clause.phrases
            ]
            if all(start < end for start, end in spans):
                self.spelling[clause] = [tuple(self.targets[start:end]) for start, end in spans]
                self.phrase_at |= {start: (clause, number) for number, (start, _) in enumerate(spans)}
                self.length = spans[-1][1] + 1


@dataclass(frozen=True, slots=True)
class _Rival:
    """`row` is its place in the decoder, and `pending` the pieces left of its last phrase."""

    row: int
    clause: Clause
    order: tuple[int, ...]
    pending: tuple[int, ...]
    margin: float

    @property
    def has_rejoined(self) -> bool:
        return not self.pending and max(self.order) == len(self.order) - 1


class _Search:
    """One window's hypotheses. Row `original` of the decoder spells the text as it stands."""

    def __init__(self, window: Window, row: int, lowest_margin: float) -> None:
        self.window, self.original, self.lowest_margin = window, row, lowest_margin
        self.rivals: list[_Rival] = []
        self.found: list[Reordering] = []

    def _openings(self, rival: _Rival) -> Iterator[_Rival]:
        for number in rival.clause.may_follow(rival.order):
            pending = self.window.spelling[rival.clause][number]
            yield _Rival(rival.row, rival.clause, (*rival.order, number), pending, rival.margin)

    def _finish(self, rival: _Rival, margin: float) -> None:
        placed, count = len(rival.order), len(rival.clause.phrases)
        if margin >= self.lowest_margin and (placed == count or placed in rival.clause.may_follow(rival.order)):
            self.found.append(Reordering(rival.clause, (*rival.order, *range(placed, count)), margin))

    def advance(self, position: int, decoder: CachedDecoder, branches: dict[tuple[int, int], int]) -> None:
        """Scores the piece at `position` for each hypothesis, and enters in `branches` those that go on."""
        scores, piece = decoder.log_probabilities, self.window.targets[position]
        baseline = float(scores[self.original, piece])
        going: list[_Rival] = []
        if position in self.window.phrase_at:
            clause, number = self.window.phrase_at[position]
            start = _Rival(self.original, clause, tuple(range(number)), (), 0.0)
            going += [rival for rival in self._openings(start) if rival.order[-1] != number]
        for rival in self.rivals:
            if rival.has_rejoined:
                self._finish(rival, rival.margin + float(scores[rival.row, piece]) - baseline)
            else:
                going += [rival] if rival.pending else self._openings(rival)
        margins = [rival.margin + float(scores[rival.row, rival.pending[0]]) - baseline for rival in going]
        best = sorted(zip(margins, going, strict=True), key=lambda pair: -pair[0])[:_BEAM_WIDTH]
        self.rivals = [
            _Rival(
                branches.setdefault((one.row, one.pending[0]), len(branches)),
                one.clause,
                one.order,
                one.pending[1:],
                margin,
            )
            for margin, one in best
            if margin >= self.lowest_margin - _SLACK
        ]
        if position + 1 < self.window.length:
            self.original = branches.setdefault((self.original, piece), len(branches))


def _search(network: Network, windows: Sequence[Window], lowest_margin: float) -> list[list[Reordering]]:
    decoder = CachedDecoder(network, [window.inputs for window in windows])
    searches = [_Search(window, row, lowest_margin) for row, window in enumerate(windows)]
    for position in range(max(window.length for window in windows)):
        branches: dict[tuple[int, int], int] = {}
        for search in searches:
            if position < search.window.length:
                search.advance(position, decoder, branches)
        if branches:
            decoder.extend(*zip(*branches, strict=True))
    return [search.found for search in searches]


def reorderings(network: Network, windows: Sequence[Window], lowest_margin: float) -> dict[Clause, list[Reordering]]:
    """For each clause, the other orders that the model finds, the likeliest first."""
    windows = [window for window in windows if window.length]
    found = by_length(windows, lambda one: one.length, _BATCH, lambda batch: _search(network, batch, lowest_margin))
    by_clause = defaultdict(list)
    for reordering in sorted((one for some in found for one in some), key=lambda one: -one.margin):
        by_clause[reordering.clause].append(reordering)
    return by_clause
