"""Other ways to write a passage's sentences, priced by the model, as edits."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, groupby

from stylo_tf.anonymization.engine.edits import Edit, Family
from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.pricing.asides import asides
from stylo_tf.anonymization.pricing.conjuncts import conjuncts
from stylo_tf.anonymization.pricing.judging import margins, rewording
from stylo_tf.anonymization.pricing.moves import Move, details_of, joint_cost, patches_for
from stylo_tf.anonymization.pricing.order_rules import movable_clauses
from stylo_tf.anonymization.pricing.phrases import HEADS, NOMINAL, clauses
from stylo_tf.anonymization.pricing.roles import Role, order_risk
from stylo_tf.anonymization.pricing.swaps import swaps
from stylo_tf.anonymization.pricing.wordings import likely_words, moved_with_other_words, vetted_swaps
from stylo_tf.anonymization.ru.context import Context
from stylo_tf.models.rewriter.inference import Network

FAMILY = Family("rewriter", claims="clause")

_MOST_PER_CLAUSE = 6
_LONGEST_MOVE = 24
_BASE_COST, _COST_PER_RISK, _COST_PER_NAT = 0.9, 1.5, 0.35
# The writer's own order is usually the likelier, however good the other is, and long moves are scored noisily.
_FREE_NATS_PER_TOKEN = 0.8
# No brief that the model was trained on had a phrase moved across one of these.
_BORDERS, _FREE_NATS_AT_BORDER = frozenset({",", "и", "или"}), 3.0
_MOST_PER_WORD = 0.03
_GLUED_STOP = re.compile(r"[а-яё]\.[а-яё]")


def _phrase_orders(sentence: Sentence, context: Context) -> Iterator[Move]:
    for clause in movable_clauses(sentence, context):
        phrases, details = clause.phrases, details_of(*clause.phrases)
        risks = [(order_risk(phrases, clause.roles, order, context.register.dated), order) for order in clause.orders()]
        for risk, order in sorted(risks)[:_MOST_PER_CLAUSE]:
            patches = tuple(patches_for(context.passage, phrases, order))
            moved = [clause.roles[number] for place, number in enumerate(order) if place != number]
            role = next((role for role in moved if role not in (Role.VERB, Role.INFINITIVE)), Role.INFINITIVE)
            # Some swaps suit only a word that opens its clause: «потом» and «а потом».
            displaced = phrases[0][:1] if order[0] and phrases[0][0].pos not in NOMINAL | HEADS else ()
            yield Move(role.name.lower().replace("_", " "), patches, risk, displaced, details)


def _lacks_its_marks(sentence: Sentence) -> bool:
    """Two verbs with nothing between them show a writer who leaves marks out. Then no clause's edges are known."""
    return any(sum(word.pos == "VERB" and word.lemma != "быть" for word in words) > 1 for words in clauses(sentence))


def _is_cut_short(sentence: Sentence, text: str) -> bool:
    """Whether a full stop with no space after it, as in «соц.сети», hides where a phrase begins or ends."""
    return bool(_GLUED_STOP.search(text, max(sentence.words[0].start - 2, 0), sentence.words[-1].end + 1))


def moves(context: Context) -> Iterator[Move]:
    """Every rearrangement that the rules allow."""
    for sentence in context.passage.sentences:
        if _lacks_its_marks(sentence) or _is_cut_short(sentence, context.passage.text):
            continue
        for source in (_phrase_orders, swaps, conjuncts, asides):
            for move in source(sentence, context):
                if move.patches[-1].last - move.patches[0].first <= _LONGEST_MOVE:
                    yield move


def _cost(risk: float, nats: float = 0.0) -> float:
    return _BASE_COST + _COST_PER_RISK * risk + _COST_PER_NAT * nats


def _priced(network: Network, context: Context, highest_cost: float) -> Iterator[Edit]:
    found = [move for move in moves(context) if _cost(move.risk) <= highest_cost]
    changes = [rewording(context.passage, move.patches, move.details) for move in found]
    for move, change, margin in zip(found, changes, margins(network, changes).tolist(), strict=True):
        crosses = not _BORDERS.isdisjoint(change.old + change.new)
        free = _FREE_NATS_PER_TOKEN * len(change.old) + _FREE_NATS_AT_BORDER * crosses
        cost = _cost(move.risk, max(-margin - free, 0))
        if cost <= highest_cost:
            yield Edit(FAMILY, f"move {move.kind}", move.patches, cost, move.relies_on, most_per_word=_MOST_PER_WORD)


def _paired(edits: Sequence[Edit], words: Sequence[Word]) -> Iterator[Edit]:
    """Each two moves of one clause that a word stands between, since the selector reshapes a clause only once."""
    in_order = sorted(edits, key=lambda edit: edit.patches[0].first)
    for _, some in groupby(in_order, lambda edit: words[min(edit.patches[0].first, len(words) - 1)].clause()[0]):
        for one, other in combinations(some, 2):
            if one.patches[-1].last < other.patches[0].first:
                patches, relies_on = one.patches + other.patches, one.relies_on + other.relies_on
                yield replace(one, patches=patches, cost=joint_cost(one, other), relies_on=relies_on)


def propose_edits(network: Network, context: Context, highest_cost: float) -> list[Edit]:
    single = list(_priced(network, context, highest_cost))
    offers = vetted_swaps(context)
    words = likely_words(network, context, offers)
    joint = *_paired(single, context.passage.words), *moved_with_other_words(context.passage, single, offers)
    return [edit for edit in (*single, *words, *joint) if edit.cost <= highest_cost]
