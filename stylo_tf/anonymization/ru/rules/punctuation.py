"""Swaps the marks that separate clauses: comma, semicolon, colon and dash."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Patch, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.syntax.borders import (
    CONTRASTS,
    announces,
    border_at,
    finite_verbs,
    is_aside,
    is_main,
    is_subordinate,
    stands_alone,
    subject_of,
)
from stylo_tf.anonymization.ru.syntax.clauses import CONDITIONAL, NEGATIONS, has_own_subject, has_predicate, word_count
from stylo_tf.anonymization.ru.syntax.seams import replace
from stylo_tf.text.typography import DASH

RULES = Rules(families.PUNCTUATION)

_LINKS = word_set("а но однако зато потом затем поэтому да причем притом ибо потому хотя")
_SPEAKING = word_set(
    "сказать говорить думать подумать отвечать ответить спросить спрашивать писать написать кричать крикнуть слово "
    "заявить прибавить добавить повторять твердить шептать вопрос продолжать заметить объявить"
)


def as_mark(mark: Word, text: str) -> Patch:
    """Another mark in the place of this one, spaced as it should be."""
    return Patch(mark.before.end, mark.end, f" {text}" if text[0] == DASH else text, mark.index, mark.index + 1)


def lone_dash(mark: Word, sentence: Sentence, cost: float, text: str = DASH) -> Iterator[Proposal]:
    """Two dashes in a sentence read as a pair, so there must be no other, and each new one holds the last mark."""
    if not any(word.form == DASH for word in sentence.words[1:]) and mark.after.start > mark.end:
        yield Proposal([as_mark(mark, text)], cost, (sentence.words[-1],))


@RULES.at(";")
def semicolon_to_comma(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if not mark.after or not (border := border_at(mark, sentence)):
        return
    if mark.after.form in ("а", *CONTRASTS):
        yield Proposal([as_mark(mark, ",")], 0.4)
    elif border.left_ends_in_main and not border.has_any(":") and border.end.form != "?":
        fronted = is_subordinate(border.after[0]) and mark.after.form not in _LINKS
        # A gerund or an aside between two commas could belong to either clause.
        clear = is_main(border.after[0]) or mark.after.form in _LINKS
        if clear and not fronted and len(border.before) + len(border.after) <= 6:
            if mark.after.form != "и" or stands_alone(border.after[0]):
                yield Proposal([as_mark(mark, ",")], 0.7)


@RULES.at(";", ",")
def clause_border_to_colon(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """Or to a dash: where the second clause explains the first."""
    if not mark.after or mark.after.pos in ("CONJ", "GRND", "PRTF") or not (border := border_at(mark, sentence)):
        return
    if mark.form == "," and not (is_main(border.before[-1]) and len(border.before[-1]) >= 3):
        return
    if not any(map(stands_alone, border.before)):
        return
    first = mark.after.after if mark.after.form == "у" else mark.after
    refers = first.pos == "NPRO" if first is not mark.after else first.has("3per")
    refers = refers or first.form in ("это", "там", "я", "мы", "мне")
    if not refers or len(border.before) > 3 or len(border.after[0]) < 3:
        return
    parallel = any(word.form == mark.after.form for word in border.before[-1][:2]) and mark.form == ","
    if border.elaborates and not parallel and (border.explains or not announces(border.before[-1])):
        if border.explains and mark.after.form != "это" and not sentence.has_any({":"}):
            yield Proposal([as_mark(mark, ":")], 1.0, (sentence.words[-1],))
        yield from lone_dash(mark, sentence, 1.0)
    elif mark.after.form == "это" and border.left_is_whole and border.left_ends_in_main:
        if not is_subordinate(border.after[0]) and (mark.form == ";" or not announces(border.before[-1])):
            yield from lone_dash(mark, sentence, 1.0)


@RULES.at(";", ",")
def clause_border_to_and(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Дверь открылась, вошел слуга» becomes «Дверь открылась, и вошел слуга»."""
    if not mark.after or mark.after.pos in ("CONJ", "GRND", "PRTF") or not (border := border_at(mark, sentence)):
        return
    if border.is_sequel and is_main(border.before[-1]) and not any(map(is_main, border.after[1:])):
        if any(map(has_own_subject, border.before)) and not any(map(is_subordinate, border.before)):
            yield Proposal([as_mark(mark, ", и")], 1.1, (mark.after,))


@RULES.at(",")
def comma_to_semicolon(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if context.register.informal or mark.after.pos in ("GRND", "PRTF") or not (border := border_at(mark, sentence)):
        return
    if not mark.after or border.end.form == "?" or border.shorter_side < 3 or not border.left_is_whole:
        return
    link, last, opening = mark.after.form, border.before[-1], border.after[0]
    if link in (*CONTRASTS, "а", "и", "потом", "затем", "поэтому"):
        corrects = link == "а" and any(word.form in NEGATIONS for word in last)
        shares_subject = (
            link not in ("а", "и") and is_main(opening) and border.left_ends_in_main and border.shorter_side >= 5
        )
        whole = border.right_is_whole and (stands_alone(opening) or shares_subject)
        least = 8 if link == "и" else 5
        in_scope = not border.left_ends_in_main and (link not in CONTRASTS or border.has_any("что", "если", "чтобы"))
        bound = corrects or in_scope or link == last[0].form == "и"
        if context.register.dated and whole and not bound and word_count(border.left) >= least:
            yield Proposal([as_mark(mark, ";")], 0.7)
    elif border.parts_two_clauses and not any(map(is_subordinate, border.before)) and has_own_subject(opening):
        if is_main(last) and any(map(stands_alone, border.before)) and len(last) >= 3 and not announces(last):
            # One semicolon among three like clauses would group them.
            uneven = not context.register.dated and sum(map(is_main, (*border.before, *border.after))) > 2
            supposed = any(word.form in CONDITIONAL or word.has("futr") for word in last)
            if not uneven and not supposed and len(opening) >= 3:
                yield Proposal([as_mark(mark, ";")], 0.9 if context.register.literary else 1.4)


@RULES.at(",")
def comma_to_dash(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """Before «и», «а» or «но» that opens a clause."""
    link = mark.after.form
    if link not in ("и", "но", "а") or context.register.formal or not (border := border_at(mark, sentence)):
        return
    last, opening = border.before[-1], border.after[0]
    if not (border.left_is_whole and is_main(opening) and stands_alone(opening)) or border.shorter_side < 3:
        return
    # A bare dash before «и» tells of a swift result: one event, and then another.
    sudden = all(any(verb.has("perf") for verb in finite_verbs(part)) for part in (last, opening))
    sudden = sudden and (context.register.dated or border.is_one_episode)
    if is_main(last) and border.left_ends_in_main and (sudden if link == "и" else word_count(border.left) >= 5):
        yield from lone_dash(mark, sentence, 1.1 if link == "и" else 1.5)
    if context.register.dated and (border.left_ends_in_main or link == "но"):
        yield from lone_dash(mark, sentence, 1.1, f", {DASH}")


@RULES.at("ведь", "поэтому", "зато", "иначе", "значит")
def dash_before_inference(link: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он не придет, ведь уже поздно» becomes «Он не придет — ведь уже поздно»."""
    border = border_at(link.before, sentence) if link.before.form in (",", ";") else None
    if border and border.left_is_whole and is_main(border.before[-1]) and border.shorter_side >= 3:
        if border.right_is_whole and (link.form != "значит" or stands_alone(border.after[-1])):
            yield from lone_dash(link.before, sentence, 1.0)


@RULES.at(",")
def dash_after_condition(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Если устал, отдохни» becomes «Если устал — отдохни»."""
    opener = sentence.first.after if sentence.first.form in ("а", "и", "но") else sentence.first
    if opener.form not in ("если", "ежели", "коли", "когда", "раз") or context.register.formal or mark.before.is_mark:
        return
    if opener not in mark.before.clause() or not has_predicate(mark.before.clause()) or mark.after.is_mark:
        return
    main = mark.after.clause()
    if mark.after.form in ("то", "так"):
        if context.register.dated:
            yield from lone_dash(mark, sentence, 1.1, f", {DASH}")
    elif is_main(main) and mark.after.pos != "CONJ" and main[-1].after is sentence.words[-1]:
        # «Когда» with a past verb only dates an event.
        if opener.form != "когда" or (context.register.dated and not any(word.has("past") for word in main)):
            yield from lone_dash(mark, sentence, 1.3)


@RULES.at(",", ";")
def comma_and_dash_to_comma(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    dash = mark.after
    if dash.form != DASH or sentence.tags or sum(word.form == DASH for word in sentence.words[1:]) != 1:
        return
    first = dash.after
    if mark.before.is_mark or not first.text.islower() or first.pos == "VERB":
        return
    if first.form in ("и", "а", "но", "то", "так", "что", "как", "да", "потому") or first.is_subject_pronoun:
        yield Proposal([replace(mark, dash, mark.form)], 0.4)
    # A verb before its subject may be a speech tag.
    if mark.form == "," and is_main(mark.before.clause()) and subject_of(first.clause()) and is_main(first.clause()):
        yield Proposal([Patch(mark.before.end, dash.end, f" {DASH}", mark.index, dash.index + 1)], 0.5)


def _only_dash(dash: Word, sentence: Sentence) -> bool:
    spaced = dash.before.end < dash.start and dash.end < dash.after.start
    return spaced and not any(word.form == DASH and word is not dash for word in sentence.words[1:])


@RULES.at(DASH)
def dash_to_comma(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if not _only_dash(mark, sentence) or not (border := border_at(mark, sentence)) or not mark.after.text.islower():
        return
    # In «но — ведь» the dash is a pause, where no comma may stand.
    if mark.before.form in ("но", "а", "и", "зато"):
        return
    last, opening = border.before[-1], border.after[0]
    joins = mark.after.form == "и" and stands_alone(opening) and has_predicate(last)
    concludes = last[0].form in ("если", "когда", "ежели", "коли") and has_predicate(last) and is_main(opening)
    adds = mark.after.is_subject_pronoun and border.parts_two_clauses and is_main(last) and stands_alone(last)
    if joins or concludes or adds or mark.after.form in ("но", "а", "потому", "ведь", "зато"):
        yield Proposal([as_mark(mark, ",")], 0.6)


@RULES.at(DASH)
def dash_to_colon(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if _only_dash(mark, sentence) and not sentence.has_any({":"}) and (border := border_at(mark, sentence)):
        # «Нет денег — нет и забот» sets a condition.
        parallel = all(any(word.form in NEGATIONS for word in side) for side in (border.left, border.right))
        if border.explains and is_main(border.before[-1]) and stands_alone(border.before[-1]) and not parallel:
            if mark.after.form not in ("это", "значит") and not any(word.has("futr") for word in border.left):
                yield Proposal([as_mark(mark, ":")], 0.9)


@RULES.at(":")
def colon_to_dash(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if not mark.after.text.islower() or not (border := border_at(mark, sentence)) or border.end.form in ("?", ";"):
        return
    last = border.before[-1]
    if any(word.lemma in _SPEAKING for word in last) or not any(map(is_main, border.before)) or is_aside(last):
        return
    # A list may complete the verb itself, and then takes no dash.
    if is_main(border.after[0]) or (mark.before.pos in ("NOUN", "NPRO") and not has_predicate(border.right)):
        yield from lone_dash(mark, sentence, 0.8)


@RULES.at(":")
def colon_to_comma(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if not mark.after.text.islower() or not (border := border_at(mark, sentence)) or border.end.form == "?":
        return
    last = border.before[-1]
    if border.parts_two_clauses and not announces(last) and border.shorter_side >= 3 and border.end.form != ";":
        if border.left_ends_in_main and len(border.after) <= 2 and mark.after.pos in ("NPRO", "PREP"):
            yield Proposal([as_mark(mark, ",")], 1.0)
        if context.register.dated and has_own_subject(border.after[0]):
            yield Proposal([as_mark(mark, ";")], 1.1)
