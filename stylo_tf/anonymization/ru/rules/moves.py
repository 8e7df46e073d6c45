"""What the rules of word order share: proposals to move a phrase, and where a marked order is at home."""

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules.kit import Context, Proposal
from stylo_tf.anonymization.ru.syntax.constituents import Phrase
from stylo_tf.anonymization.ru.syntax.seams import capitalised, move_after, move_before, opens_sentence, quote, replace

# Out of reach of the standard strength.
MARKED = 2.2


def put_before(context: Context, phrase: Phrase, target: Word, cost: float) -> Proposal:
    return Proposal(move_before(context.passage, phrase.first, phrase.last, target), cost)


def put_after(context: Context, phrase: Phrase, target: Word, cost: float) -> Proposal:
    return Proposal(move_after(context.passage, phrase.first, phrase.last, target), cost)


def exchange(context: Context, left: Phrase, right: Phrase, cost: float) -> Proposal:
    """What stands between the two stays there."""
    old, new = (quote(context.passage, phrase.first, phrase.last) for phrase in (left, right))
    new = capitalised(new) if opens_sentence(left.first) else new
    return Proposal([replace(left.first, left.last, new), replace(right.first, right.last, old)], cost)


def if_dated(context: Context, cost: float) -> float:
    """For an order that old fiction uses freely and today's prose avoids."""
    return cost if context.register.dated else MARKED


def if_spoken(context: Context, sentence: Sentence, cost: float) -> float:
    """For an order of old fiction that lives on in speech and in casual writing."""
    return cost if context.register.dated or context.register.informal or sentence.in_dialogue else MARKED
