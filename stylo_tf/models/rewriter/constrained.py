"""Beam search that must write one word from each of a row of slots, and may add only the words of a given list."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from stylo_tf.models.rewriter.batches import by_length
from stylo_tf.models.rewriter.inference import CachedDecoder, Floats, Network
from stylo_tf.models.rewriter.vocabulary import Vocabulary

_MOST_FILLERS_IN_A_ROW = 3
_MARGIN = 6.0
_BRIEFS_AT_ONCE = 16


class Choices:
    """Some words, in the order of their spellings."""

    def __init__(self, words: Iterable[str], vocabulary: Vocabulary) -> None:
        self.words = sorted(words, key=vocabulary.spell)
        self.root = _Node(list(map(vocabulary.spell, self.words)), slice(0, len(self.words)), 0)


class _Node:
    """The `span` of words whose first `depth` pieces are the same. If one ends here, it is the first."""

    def __init__(self, spellings: list[tuple[int, ...]], span: slice, depth: int) -> None:
        self._spellings, self.span, self._depth = spellings, span, depth
        self.ends_a_word = len(spellings[span.start]) == depth

    @cached_property
    def children(self) -> dict[int, "_Node"]:
        longer = [place for place in range(self.span.start, self.span.stop) if self._spellings[place][self._depth :]]
        children = {}
        for piece, group in groupby(longer, lambda place: self._spellings[place][self._depth]):
            places = list(group)
            children[piece] = _Node(self._spellings, slice(places[0], places[-1] + 1), self._depth + 1)
        return children

    @cached_property
    def pieces_and_starts(self) -> NDArray[np.intp]:
        return np.array([(piece, child.span.start) for piece, child in self.children.items()]).T


class Judge(Protocol):
    """A second opinion on each word. `slot` is None for a word that is added."""

    @property
    def start(self) -> Any:
        """The state before the first word."""

    def costs(self, state: Any, slot: int | None) -> Floats:
        """In nats, for each of the slot's words. A large negative cost would mislead the pruning."""

    def after(self, state: Any, slot: int | None, choice: int) -> Any:
        """The state once that word is written."""


@dataclass(frozen=True)
class Constraint:
    inputs: Sequence[int]
    slots: Sequence[Choices]
    fillers: Choices
    judge: Judge


class Written(NamedTuple):
    """`words` come with the slot that each fills. `score` is the weighted log-probability less the judge's costs."""

    score: float
    words: tuple[tuple[str, int | None], ...]


class _Spelling(NamedTuple):
    """A word that is under way. `owed` is the least that the judge will ask for it."""

    slot: int | None
    node: _Node
    costs: Floats
    owed: float = 0.0


class _Partial(NamedTuple):
    score: float
    state: Any
    words: tuple[tuple[str, int | None], ...] = ()
    filled: int = 0
    fillers: int = 0
    spelling: _Spelling | None = None


class _Offer(NamedTuple):
    partial: _Partial
    row: int
    piece: int


class _Search:
    """One brief's hypotheses. They compete only with those that have filled as many slots."""

    def __init__(self, constraint: Constraint, width: int, weight: float) -> None:
        self._constraint, self._width, self._weight = constraint, width, weight
        self._best_scores: defaultdict[int, list[float]] = defaultdict(list)
        self._offers: list[_Offer] = []
        self.finished: list[Written] = []

    def _choices(self, slot: int | None) -> Choices:
        return self._constraint.fillers if slot is None else self._constraint.slots[slot]

    def _new_words(self, partial: _Partial) -> Iterator[_Spelling]:
        for slot in [partial.filled, None] if partial.fillers < _MOST_FILLERS_IN_A_ROW else [partial.filled]:
            yield _Spelling(slot, self._choices(slot).root, self._constraint.judge.costs(partial.state, slot))

    def extend(self, partial: _Partial, row: int, log_probabilities: Floats) -> None:
        for slot, parent, costs, paid in [partial.spelling] if partial.spelling else self._new_words(partial):
            pieces, starts = parent.pieces_and_starts
            gross = partial.score + paid + self._weight * log_probabilities[pieces]
            hopes = gross - np.minimum.reduceat(costs[: parent.span.stop], starts)
            for place in np.argsort(-hopes)[: self._width + 1].tolist():
                if hopes[place] < self._bar(partial.filled + 1):
                    break
                piece, score = int(pieces[place]), float(gross[place])
                node = parent.children[piece]
                if node.children:
                    owed = float(costs[node.span.start + node.ends_a_word : node.span.stop].min())
                    longer = partial._replace(score=score - owed, spelling=_Spelling(slot, node, costs, owed))
                    self._offers.append(_Offer(longer, row, piece))
                if node.ends_a_word:
                    choice = node.span.start
                    self._offers.append(
                        _Offer(self._with_word(partial, slot, choice, score - float(costs[choice])), row, piece)
                    )

    def _with_word(self, partial: _Partial, slot: int | None, choice: int, score: float) -> _Partial:
        return _Partial(
            score=score,
            state=self._constraint.judge.after(partial.state, slot, choice),
            words=(*partial.words, (self._choices(slot).words[choice], slot)),
            filled=partial.filled + (slot is not None),
            fillers=partial.fillers + 1 if slot is None else 0,
        )

    def _bar(self, filled: int) -> float:
        """Scores hardly rise, so a hypothesis that is below this will not be among the best to fill so many slots."""
        best = self._best_scores[filled]
        return max(best[0] - _MARGIN, best[-1] if len(best) == self._width else -np.inf) if best else -np.inf

    def survivors(self) -> list[_Offer]:
        offers, self._offers = sorted(self._offers, key=lambda offer: -offer.partial.score), []
        kept: defaultdict[tuple[int, bool], list[_Offer]] = defaultdict(list)
        for offer in offers:
            partial = offer.partial
            if not partial.spelling and not partial.fillers:
                if partial.score < self._bar(partial.filled):
                    continue
                best = self._best_scores[partial.filled]
                best[:] = sorted([*best, partial.score], reverse=True)[: self._width]
            if partial.filled == len(self._constraint.slots):
                self.finished.append(Written(partial.score, partial.words))
                continue
            # A rare word is dear to spell, so those who have begun it do not compete with those who put it off.
            rivals = kept[partial.filled, bool(partial.spelling and partial.spelling.slot is not None)]
            near_the_best = not rivals or partial.score > rivals[0].partial.score - _MARGIN
            if len(rivals) < self._width and near_the_best and partial.score >= self._bar(partial.filled + 1):
                rivals.append(offer)
        return [offer for rivals in kept.values() for offer in rivals]


def constrained_search(
    network: Network, constraints: Sequence[Constraint], width: int = 4, weight: float = 1.0
) -> list[list[Written]]:
    """At least one text for each constraint, the best first. `weight` is the network's, beside the judge's 1."""

    def decode(batch: list[Constraint]) -> list[list[Written]]:
        decoder = CachedDecoder(network, [constraint.inputs for constraint in batch])
        searches = [_Search(constraint, width, weight) for constraint in batch]
        live = [(row, _Partial(0.0, constraint.judge.start)) for row, constraint in enumerate(batch)]
        while True:
            for row, partial in live:
                searches[decoder.sources[row]].extend(partial, row, decoder.log_probabilities[row])
            # A whole word and the start of a longer one may have the same pieces, and so share a row.
            rows: dict[tuple[int, int], int] = {}
            offers = [offer for search in searches for offer in search.survivors()]
            live = [(rows.setdefault((offer.row, offer.piece), len(rows)), offer.partial) for offer in offers]
            if not live:
                return [sorted(search.finished, key=lambda written: -written.score) for search in searches]
            decoder.extend(*zip(*rows, strict=True))

    return by_length(constraints, lambda constraint: len(constraint.inputs), _BRIEFS_AT_ONCE, decode)
