"""The shapes of edit that rules of several families propose, and the ways in which they read a place."""

from collections.abc import Iterable

from stylo_tf.anonymization.engine.edits import SPARINGLY, Patch
from stylo_tf.anonymization.engine.sentence import EDGE, Sentence, Word
from stylo_tf.anonymization.ru.context import Context
from stylo_tf.anonymization.ru.rules.rule import Proposal, Proposals
from stylo_tf.anonymization.ru.syntax.phrases import Phrase
from stylo_tf.anonymization.ru.syntax.seams import delete, insert_after, insert_before, quote, replace_mark
from stylo_tf.text.typography import DASH


def put_before(context: Context, phrase: Phrase, target: Word, cost: float) -> Proposal:
    """The words in between stay open to other edits."""
    moved = quote(context.passage, phrase.first, phrase.last)
    return Proposal([insert_before(target, moved), delete(phrase.first, phrase.last)], cost)


def put_after(context: Context, phrase: Phrase, target: Word, cost: float) -> Proposal:
    moved = quote(context.passage, phrase.first, phrase.last)
    return Proposal([delete(phrase.first, phrase.last), insert_after(target, moved)], cost)


def drop(word: Word, cost: float) -> Proposal:
    return Proposal([delete(word, word)], cost)


def sparingly(patch: Patch, cost: float) -> Proposal:
    """For a particle, which would become a tic if it came often."""
    return Proposal([patch], cost, most_per_word=SPARINGLY)


def lone_dash(mark: Word, sentence: Sentence, cost: float, text: str = DASH) -> Proposals:
    """Two dashes in a sentence read as a pair, so there must be no other, and each new one holds the last mark."""
    if not any(word.form == DASH for word in sentence.words[1:]) and mark.after.start > mark.end:
        yield Proposal([replace_mark(mark, text)], cost, (sentence.words[-1],))


def reads(first: Word, *phrases: str) -> Word:
    """The last word of whichever phrase begins here, or `EDGE`."""
    for phrase in phrases:
        word, last = first, EDGE
        for form in phrase.split():
            if word.form != form:
                break
            word, last = word.after, word
        else:
            return last
    return EDGE


def has_form(words: Iterable[Word], *forms: str) -> bool:
    return any(word.form in forms for word in words)
