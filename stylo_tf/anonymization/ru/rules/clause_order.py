"""Moves a gerund's phrase or a form of address to the other end of its clause."""

from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import (
    COORDINATORS,
    DASH,
    Context,
    Patch,
    Proposal,
    Proposals,
    Rules,
    Sentence,
    Word,
    beside_mark,
    delete,
    has_predicate,
    insert_after,
    insert_before,
    is_finite,
    is_subordinate,
    is_true_gerund,
    not_opening,
    outside_dialogue,
    quote,
    word_class,
    word_set,
)

RULES = Rules(families.CLAUSE_ORDER)

_POINTING_BACK = word_set("он она оно они его ее их это этот тот там туда тогда так тут такой")
_TIED_TO_CLAUSE = COORDINATORS | word_set("только даже уже еще лишь тем значит особенно ведь вот же")
_ADDRESSES = word_class("addresses")


def _to_head(head: Word, words: list[Word], context: Context) -> list[Patch]:
    """Moves words that a comma sets off at the end of a clause."""
    return [insert_before(head, f"{context.passage.between(words[0], words[-1])},"), delete(words[0].before, words[-1])]


@RULES.at("GRND", unless=[outside_dialogue])
def gerund_across_tag(gerund: Word, sentence: Sentence, context: Context) -> Proposals:
    """«— сказал он, улыбаясь» becomes «— улыбаясь, сказал он»."""
    phrase = gerund.clause()
    comma, end = phrase[0].before, phrase[-1].after
    if gerund.index not in sentence.tags or comma.form != "," or comma.before.is_mark or len(phrase) > 4:
        return
    tied = any(word.lemma in _POINTING_BACK or word.form in _TIED_TO_CLAUSE for word in phrase)
    opens = is_true_gerund(gerund) and gerund in phrase[:2] and phrase[0].pos in ("GRND", "ADVB", "PRCL")
    if tied or not opens or has_predicate(phrase) or is_subordinate(phrase):
        return
    tag = comma.before.clause()
    if (end.form == "." or end.after.form == DASH) and tag[0].before.form == DASH and is_finite(tag[0]):
        if 2 <= len(tag) <= 3:
            yield Proposal(_to_head(tag[0], phrase, context), 1.1)


def _is_address(words: list[Word]) -> bool:
    calls = all((word.is_name and word.has("anim", "nomn")) or word.form in _ADDRESSES for word in words)
    return calls and len(words) <= 2


def _speaks_to_someone(clause: list[Word]) -> bool:
    addressed = any(word.has("VERB", "impr") or word.lemma in ("ты", "вы") for word in clause)
    linked = clause[0].form in (*COORDINATORS, "ну", "так", "что", "вот")
    return addressed and has_predicate(clause) and 2 <= len(clause) <= 8 and not linked


@RULES.at(",", unless=[outside_dialogue, beside_mark])
def address_across_clause(comma: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Маша, иди сюда!» and «Иди сюда, Маша!»"""
    first, second = comma.before.clause(), comma.after.clause()
    end = second[-1].after
    ends = end.form in (".", "!", "?") or (end.after.after.index in sentence.tags and end.after.form == DASH)
    if not ends or not_opening(first[0], sentence) or first[0].before.form not in ("", DASH):
        return
    if _is_address(first) and _speaks_to_someone(second):
        moved = quote(context.passage, first[0], first[-1])
        yield Proposal([delete(first[0], comma), insert_after(second[-1], f", {moved}")], 1.0)
    elif _is_address(second) and _speaks_to_someone(first):
        yield Proposal(_to_head(first[0], second, context), 1.0)
