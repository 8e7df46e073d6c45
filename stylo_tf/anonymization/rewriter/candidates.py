"""The model's other ways to write a passage's sentences, as edits."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby

from stylo_tf.anonymization.edits.base import Context, Edit, Patch
from stylo_tf.anonymization.rewriter.inversions import is_marked
from stylo_tf.anonymization.rewriter.judging import preferences, rewording
from stylo_tf.anonymization.rewriter.moves import patches_for
from stylo_tf.anonymization.rewriter.order_rules import Clause, movable_clauses
from stylo_tf.anonymization.rewriter.search import Reordering, Window, reorderings
from stylo_tf.anonymization.rewriter.windows import around
from stylo_tf.models.rewriter.inference import Network

FAMILY = "rewriter"

_WINDOW_TOKENS, _TOKENS_BEFORE, _TOKENS_AFTER = 22, 5, 5
_LONGEST_CLAUSE = 28
_MOST_PER_CLAUSE = 4
_BASE_COST, _COST_PER_NAT = 1.0, 0.6
# The most that a candidate is forgiven for differing from the brief.
_COPYING_NATS = 5.0
_INVERSION_NATS, _DATED_INVERSION_NATS = 1.8, 0.8


def _windows(context: Context, network: Network) -> Iterator[Window]:
    for sentence in context.passage.sentences:
        groups: list[list[Clause]] = []
        for clause in movable_clauses(sentence, context):
            end = clause.phrases[-1][-1].index
            if groups and end - groups[-1][0].phrases[0][0].index < _WINDOW_TOKENS:
                groups[-1].append(clause)
            elif end - clause.phrases[0][0].index < _LONGEST_CLAUSE:
                groups.append([clause])
        for group in groups:
            first, last = around(group[0].phrases[0][0], group[-1].phrases[-1][-1], _TOKENS_BEFORE, _TOKENS_AFTER)
            yield Window(context.passage.words[first.index : last.index + 1], group, network.vocabulary)


def _reconsidered(network: Network, context: Context, found: Sequence[Reordering]) -> Iterator[Reordering]:
    """The search's margins favour the order that the brief has. Asking again with the other brief evens that out."""
    changes = [rewording(context.passage, _patches(context, one.clause, one.order)) for one in found]
    reverse = preferences(network, changes, [change.brief(change.new) for change in changes])
    for one, other in zip(found, reverse.tolist(), strict=True):
        margin = min((one.margin + other) / 2, one.margin + _COPYING_NATS)
        if is_marked(one.clause.phrases, one.order):
            margin = min(margin, 0) - (_DATED_INVERSION_NATS if context.register.dated else _INVERSION_NATS)
        yield one._replace(margin=margin)


def _patches(context: Context, clause: Clause, order: Sequence[int]) -> tuple[Patch, ...]:
    return tuple(patches_for(context.passage, clause.phrases, order))


def _cost(margin: float) -> float:
    return _BASE_COST + _COST_PER_NAT * max(-margin, 0)


def _moved(order: Sequence[int]) -> list[int]:
    return [place for place, number in enumerate(order) if place != number]


def _priced_orders(found: Sequence[Reordering]) -> Iterator[tuple[tuple[int, ...], float]]:
    """Each order, and each two that a phrase stands between, since the selector reshapes a clause only once."""
    yield from ((one.order, _cost(one.margin)) for one in found)
    for one, other in combinations(sorted(found, key=lambda one: _moved(one.order)), 2):
        joint = _moved(other.order)[0]
        if _moved(one.order)[-1] + 1 < joint:
            yield one.order[:joint] + other.order[joint:], _cost(one.margin) + _cost(other.margin)


def propose_edits(network: Network, context: Context, highest_cost: float) -> Iterator[Edit]:
    lowest_margin = (_BASE_COST - highest_cost) / _COST_PER_NAT - _COPYING_NATS
    searched = reorderings(network, list(_windows(context, network)), lowest_margin)
    found = _reconsidered(network, context, [one for some in searched.values() for one in some[:_MOST_PER_CLAUSE]])
    for clause, some in groupby(found, lambda one: one.clause):
        for order, cost in _priced_orders(list(some)):
            if cost <= highest_cost:
                yield Edit(FAMILY, "word order", _patches(context, clause, order), cost, most_per_word=0.1)
