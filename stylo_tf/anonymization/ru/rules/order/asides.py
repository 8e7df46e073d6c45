"""Moves a parenthetical into its clause, or out to its head."""

from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import (
    CONTRASTS,
    LEANING,
    Context,
    Proposal,
    Proposals,
    Rules,
    Sentence,
    Word,
    beside_mark,
    delete,
    has_subordinator,
    insert_after,
    insert_before,
    is_subject,
    nominal_at,
    predicate_from,
    quote,
    word_class,
)

RULES = Rules(families.WORD_ORDER)

# «Я, например, не пойду» singles out its subject, which «например» at the head would not.
_ASIDES = word_class("parentheticals") - {"например"}


def _is_aside(words: list[Word]) -> bool:
    return "_".join(word.form for word in words) in _ASIDES


def _among_several_claims(comma: Word, sentence: Sentence) -> bool:
    """At the head an aside covers every clause that follows, and further in only its own."""
    return any(word.form in ("а", *CONTRASTS) for word in comma.following())


@RULES.at(",", unless=[beside_mark, _among_several_claims], modern=True)
def aside_into_clause(comma: Word, sentence: Sentence, context: Context) -> Proposals:
    """«К сожалению, поезд опоздал» becomes «Поезд, к сожалению, опоздал»."""
    aside, subject = comma.before.clause(), nominal_at(comma.after)
    if aside[0] is not sentence.first or not _is_aside(aside) or not subject or subject.head.form in ("кто", "что"):
        return
    if is_subject(subject, predicate_from(subject.last.after)) and subject.last.after.form not in LEANING:
        moved = quote(context.passage, aside[0], aside[-1])
        yield Proposal([delete(aside[0], comma), insert_after(subject.last, f", {moved},")], 1.0)


@RULES.at(",", unless=[beside_mark, _among_several_claims], modern=True)
def aside_to_head(comma: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Поезд, к сожалению, опоздал» becomes «К сожалению, поезд опоздал»."""
    aside, subject = comma.after.clause(), nominal_at(sentence.first)
    closing = aside[-1].after
    if not _is_aside(aside) or closing.form != "," or not subject or subject.last is not comma.before:
        return
    if is_subject(subject, predicate_from(closing.after)) and not has_subordinator(subject.words):
        moved = quote(context.passage, aside[0], aside[-1])
        yield Proposal([insert_before(subject.first, f"{moved},"), delete(comma, closing)], 1.0)
