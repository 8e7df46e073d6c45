"""Trades «и» for a comma, and a comma for «и»."""

from itertools import takewhile

from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import (
    CONDITIONAL,
    ELLIPSIS,
    ENDS,
    NEGATIONS,
    Context,
    Proposal,
    Proposals,
    Rules,
    Sentence,
    Word,
    agree_in_form,
    agrees_as_subject,
    beside_mark,
    finite_verbs,
    form_of,
    has_form,
    has_predicate,
    has_subordinator,
    in_question,
    is_full_verb,
    noun_from,
    only_verb,
    replace_mark,
    word_set,
)

RULES = Rules(families.CONNECTIVES)

# Colours, and qualities that tell kinds of a thing apart: «горячая и холодная вода».
_KINDS = word_set(
    "белый черный красный синий зеленый желтый серый голубой розовый рыжий бурый ржавый медный золотой серебряный "
    "горячий холодный малый средний крупный мелкий старый новый высший низший верхний нижний левый правый внутренний "
    "внешний частный общий личный прямой обратный устный письменный летний зимний дневной ночной"
)


def _between_clauses(link: Word, sentence: Sentence) -> bool:
    """In «день был теплый, яркий свет заливал двор» the first adjective is the predicate of its own clause."""
    earlier = (word for word in link.before.clause() if word.index < link.index)
    return has_predicate(earlier) and has_predicate(word for word in link.after.clause() if word.index > link.index)


def _is_quality(word: Word) -> bool:
    kind = word.lemma in _KINDS or word.lemma.endswith(("ский", "овый", "евый", "оватый"))
    return word.has("ADJF", "Qual") and word.sure and not (word.has("Apro") or word.is_name or kind)


@RULES.at("и", ",", unless=[beside_mark, _between_clauses])
def toggle_link_between_adjectives(link: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Тихий и ровный голос» and «тихий, ровный голос». In the plural they may tell of two things."""
    first, second, before = link.before, link.after, link.before.before
    if not (_is_quality(first) and _is_quality(second) and first.lemma != second.lemma):
        return
    bound = before.pos in ("ADJF", "ADVB", "PRTF") or before.form in (",", "и", "не", "ни", "между")
    if noun_from(second).has("sing") and second.after.pos == "NOUN" and agree_in_form(first, second) and not bound:
        yield Proposal([replace_mark(link, "," if link.form == "и" else " и")], 0.8, (first, second))


def _in_step(first: Word, second: Word) -> bool:
    same_form = form_of(first.readings[0]) == form_of(second.readings[0]) and first.has("perf") == second.has("perf")
    return first.has("past") and is_full_verb(first) and is_full_verb(second) and same_form


def _outside_narration(link: Word, sentence: Sentence) -> bool:
    """Whether more than plain facts are told, from the last semicolon to the end of the clause after this link."""
    words = [*takewhile(lambda word: word.form not in ENDS, link.preceding()), *link.after.clause()]
    return bool(sentence.tags) or has_subordinator(words) or has_form(words, *NEGATIONS, *CONDITIONAL, "то", "было")


@RULES.at("и", unless=[beside_mark, in_question, _outside_narration])
def last_verb_without_conjunction(link: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Встал, оделся и вышел из дому» becomes «встал, оделся, вышел из дому»."""
    clause = link.clause()
    first, second = clause[0], link.after
    if first.before.form != "," or finite_verbs(clause) != [first, second] or second is clause[-1] or first.has("impf"):
        return
    if _in_step(first, second) and any(_in_step(word, first) for word in first.preceding()):
        if sum(word.form == "и" for word in clause) == 1:
            yield Proposal([replace_mark(link, ",")], 1.0)


@RULES.at(",", unless=[beside_mark, in_question, _outside_narration])
def last_verb_with_conjunction(comma: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Он встал, вышел на улицу» becomes «Он встал и вышел на улицу»."""
    left, right = comma.before.clause(), comma.after.clause()
    first, second = only_verb(left), only_verb(right)
    if second is not comma.after or not _in_step(first, second) or first.lemma == second.lemma:
        return
    has_subject = any(word.relation == "nsubj" or agrees_as_subject(word, second) for word in right)
    has_subject |= second.has("intr") and second.after.pos == "NOUN"
    if (
        right[-1].after.form in (".", ";", ELLIPSIS)
        and not has_subject
        and not has_form(left + right, "и", "да", "или")
    ):
        yield Proposal([replace_mark(comma, " и")], 0.9)
