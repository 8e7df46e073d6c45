"""Swaps the marks inside a sentence: comma, semicolon, colon and dash."""

from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import (
    CONTRASTS,
    COORDINATORS,
    DASH,
    NEGATIONS,
    Border,
    Context,
    Proposal,
    Proposals,
    Rules,
    Sentence,
    Word,
    announces,
    beside_mark,
    border_at,
    finite_verbs,
    has_form,
    has_own_subject,
    has_predicate,
    is_aside,
    is_main,
    lone_dash,
    replace_mark,
    stands_alone,
    word_class,
    word_count,
    word_set,
)

RULES = Rules(families.PUNCTUATION)

_LINKS = CONTRASTS | word_set("а потом затем поэтому да причем притом ибо потому хотя")
_SPEAKING = word_class("speech_verbs") | word_set(
    "спросить спрашивать писать написать кричать крикнуть слово заявить повторять твердить вопрос объявить"
)


@RULES.at(";", unless=[beside_mark])
def semicolon_to_comma(mark: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Мы ждали долго; но поезд не пришел»."""
    if not (border := border_at(mark, sentence)):
        return
    link, opening = mark.after.form, border.after[0]
    if link in ("а", *CONTRASTS):
        yield Proposal([replace_mark(mark, ",")], 0.4)
    elif border.left_ends_in_main and not border.has_any(":") and border.end.form != "?":
        # A gerund or an aside between two commas could belong to either clause.
        clear = link in _LINKS or (is_main(opening) and (link != "и" or stands_alone(opening)))
        if clear and len(border.before) + len(border.after) <= 6:
            yield Proposal([replace_mark(mark, ",")], 0.7)


def _parts_linked_clauses(border: Border) -> bool:
    link, last, opening = border.next.form, border.before[-1], border.after[0]
    corrects = link == "а" and has_form(last, *NEGATIONS)
    in_scope = not border.left_ends_in_main and (link not in CONTRASTS or border.has_any("что", "если", "чтобы"))
    if corrects or in_scope or link == last[0].form == "и" or word_count(border.left) < (8 if link == "и" else 5):
        return False
    shares_subject = (
        link not in ("а", "и") and is_main(opening) and border.left_ends_in_main and border.shorter_side >= 5
    )
    return border.right_is_whole and (stands_alone(opening) or shares_subject)


@RULES.at(",", unless=[beside_mark])
def comma_to_semicolon(mark: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Сестра долго читала книгу; брат смотрел в окно»."""
    border = border_at(mark, sentence) if mark.after.pos not in ("GRND", "PRTF") else None
    if not border or border.end.form == "?" or border.shorter_side < 3 or not border.left_is_whole:
        return
    if mark.after.form in (*CONTRASTS, "а", "и", "потом", "затем", "поэтому"):
        if _parts_linked_clauses(border):
            yield Proposal([replace_mark(mark, ";")], 0.7)
    elif border.parts_two_statements:
        yield Proposal([replace_mark(mark, ";")], 0.9)


@RULES.at(",", unless=[beside_mark])
def comma_to_dash(mark: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Гости разошлись — и мы легли спать», «…, — но было поздно»."""
    link = mark.after.form
    if link not in ("и", "но", "а") or not (border := border_at(mark, sentence)) or border.shorter_side < 3:
        return
    last, opening = border.before[-1], border.after[0]
    if not (border.left_is_whole and is_main(opening) and stands_alone(opening)):
        return
    # A bare dash before «и» tells of a swift result: one event, and then another.
    sudden = all(any(verb.has("perf") for verb in finite_verbs(part)) for part in (last, opening))
    if link == "и" and sudden and is_main(last) and border.left_ends_in_main:
        yield from lone_dash(mark, sentence, 1.1)
    if border.left_ends_in_main or link == "но":
        yield from lone_dash(mark, sentence, 1.1, f", {DASH}")


@RULES.at(":", unless=[beside_mark])
def colon_to_dash(mark: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Я вошел в спальню — там горел свет»."""
    if not mark.after.text.islower() or not (border := border_at(mark, sentence)) or border.end.form in ("?", ";"):
        return
    last = border.before[-1]
    if any(word.lemma in _SPEAKING for word in last) or not any(map(is_main, border.before)) or is_aside(last):
        return
    # A list may complete the verb itself, and then takes no dash.
    lists = mark.before.pos in ("NOUN", "NPRO") and not has_predicate(border.right)
    if (is_main(border.after[0]) or lists) and mark.after.form not in COORDINATORS:
        yield from lone_dash(mark, sentence, 0.8)


@RULES.at(":", unless=[beside_mark])
def colon_to_comma(mark: Word, sentence: Sentence, context: Context) -> Proposals:
    """Or to a semicolon, where the first clause announces nothing."""
    if not mark.after.text.islower() or not (border := border_at(mark, sentence)) or border.end.form in ("?", ";"):
        return
    if border.parts_two_clauses and not announces(border.before[-1]) and border.shorter_side >= 3:
        if border.left_ends_in_main and len(border.after) <= 2 and mark.after.pos in ("NPRO", "PREP"):
            yield Proposal([replace_mark(mark, ",")], 1.0)
        if has_own_subject(border.after[0]):
            yield Proposal([replace_mark(mark, ";")], 1.1)
