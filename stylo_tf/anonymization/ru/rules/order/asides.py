"""Moves a parenthetical into its clause."""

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
    insert_after,
    is_subject,
    nominal_at,
    predicate_from,
    quote,
    word_class,
)

RULES = Rules(families.WORD_ORDER)

# «Я, например, не пойду» would single out its subject.
_ASIDES = word_class("parentheticals") - {"например"}


def _among_several_claims(comma: Word, sentence: Sentence) -> bool:
    """At the head an aside covers every clause that follows, and further in only its own."""
    return any(word.form in ("а", *CONTRASTS) for word in comma.following())


@RULES.at(",", unless=[beside_mark, _among_several_claims], modern=True)
def aside_into_clause(comma: Word, sentence: Sentence, context: Context) -> Proposals:
    """«К сожалению, поезд опоздал» becomes «Поезд, к сожалению, опоздал»."""
    aside, subject = comma.before.clause(), nominal_at(comma.after)
    opens = aside[0] is sentence.first and "_".join(word.form for word in aside) in _ASIDES
    if not opens or not subject or subject.head.form in ("кто", "что"):
        return
    if is_subject(subject, predicate_from(subject.last.after)) and subject.last.after.form not in LEANING:
        moved = quote(context.passage, aside[0], aside[-1])
        yield Proposal([delete(aside[0], comma), insert_after(subject.last, f", {moved},")], 1.0)
