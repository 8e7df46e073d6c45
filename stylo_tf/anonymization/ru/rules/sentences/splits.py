"""Splits a sentence in two."""

from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import (
    CONDITIONAL,
    CONTRASTS,
    DASH,
    NEGATIONS,
    Border,
    Context,
    Proposal,
    Proposals,
    Rules,
    Sentence,
    Word,
    beside_mark,
    border_at,
    capitalised,
    has_form,
    has_predicate,
    in_reach_of_source,
    is_aside,
    is_main,
    replace,
    stands_alone,
    word_class,
    word_set,
)

RULES = Rules(families.SENTENCES)

_SEQUELS = word_set("а и потом затем поэтому причем притом ведь оттого тогда иначе")
_ASKING = word_class("question_words") | word_set("ли разве какой")


def _cut(mark: Word, sentence: Sentence) -> Border | None:
    """The border at a mark, if a sentence may end there."""
    border = border_at(mark, sentence)
    if not border or border.shorter_side < 3 or not border.left_is_whole or border.end.form == "?":
        return None
    exclaims = border.end.form == "!" and any(word.lemma in _ASKING for word in border.before[0])
    between_dashes = has_form(border.left, DASH) and has_form(border.right, DASH)
    return None if exclaims or between_dashes else border


def _full_stop(mark: Word, next_word: Word, cost: float) -> Proposal:
    return Proposal(
        [replace(mark, next_word, f". {capitalised(next_word.text)}")._replace(start=mark.before.end)], cost
    )


@RULES.at(";", unless=[beside_mark, in_reach_of_source])
def split_at_semicolon(mark: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Мы долго ждали поезда; на улице шел дождь»."""
    border, first = border_at(mark, sentence), mark.after
    if not border or border.shorter_side < 2 or not any(map(is_main, border.before)) or first.form == "то":
        return
    in_list = has_form(mark.preceding(), ":") and not stands_alone(border.after[0])
    asks = border.end.form == "?" and any(word.lemma in _ASKING for word in border.before[0])
    in_period = sentence.first.form in ("если", "ежели", "когда") and not border.left_is_whole
    # «Он был добрый человек; весельчак, немного плешив» goes on describing.
    describes = first.pos in ("NOUN", "ADJF") and len(border.after[0]) == 1 and not first.is_name
    whole = border.right_is_whole or (first.form in (*CONTRASTS, "а") and has_predicate(border.right))
    if whole and not (describes or in_list or asks or in_period):
        yield _full_stop(mark, first, 0.4)


def _contrast_stands_apart(border: Border, clause: list[Word]) -> bool:
    reported = not border.left_ends_in_main and has_form(border.left, "что", "чтобы", "если")
    # «Как она ни старалась, но…» is one construction, and «не пугает, но учит» one statement.
    concedes = has_form(border.before[-1], "ни", "хотя", "хоть")
    corrects = border.next.after.pos == "VERB" and border.mark.before.before.form == "не"
    shares_subject = border.left_ends_in_main and clause is border.after[0] and is_main(border.before[-1])
    independent = stands_alone(clause) or (shares_subject and not corrects and border.shorter_side >= 4)
    return independent and not (reported or concedes)


def _sequel_stands_apart(border: Border, clause: list[Word]) -> bool:
    link, last = border.next.form, border.before[-1]
    corrects = link == "а" and has_form(last, *NEGATIONS)
    in_contrast = has_form(border.left[1:], *CONTRASTS) or border.left[0].form == "то"
    # «Позови, и он придет».
    supposes = any(word.has("impr") or word.form in CONDITIONAL for word in border.left)
    in_series = link == last[0].form or has_form(last, "сперва", "сначала")
    return border.left_ends_in_main and stands_alone(clause) and not (corrects or in_contrast or supposes or in_series)


@RULES.at(",", unless=[beside_mark, in_reach_of_source])
def split_before_conjunction(mark: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Я долго искал ключи, но они лежали в кармане»."""
    link = mark.after
    if link.form not in CONTRASTS | _SEQUELS or link.after.form == "," or not (border := _cut(mark, sentence)):
        return
    clause = next((part for part in border.after if has_predicate(part) and not is_aside(part)), None)
    stands_apart = _contrast_stands_apart if link.form in CONTRASTS else _sequel_stands_apart
    if clause and border.right_is_whole and stands_apart(border, clause):
        yield _full_stop(mark, link, 0.7)


@RULES.at(",", unless=[beside_mark, in_reach_of_source])
def split_between_clauses(mark: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Я тайком уехал от отца, он запрещал мне учиться»."""
    border = _cut(mark, sentence) if mark.after.pos not in ("CONJ", "GRND", "PRTF") else None
    if not border or not border.parts_two_statements:
        return
    # In a series, the last conjunction ties all the clauses together.
    in_series = any(part[0].form in ("и", "а") for part in border.after[1:2])
    if not in_series:
        yield _full_stop(mark, mark.after, 1.0)
