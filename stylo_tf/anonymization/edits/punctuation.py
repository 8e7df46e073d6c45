"""Swaps a mark for another of its functional group: those that end, separate or set off."""

from collections.abc import Iterator

from stylo_tf.anonymization.edits.base import Context, Patch, Proposal, Rules, replace
from stylo_tf.anonymization.syntax.clauses import (
    has_own_subject,
    has_predicate,
    has_subordinator,
    is_enclosed,
    word_count,
)
from stylo_tf.anonymization.syntax.sentence import Sentence, Word
from stylo_tf.text.tokens import STOPS
from stylo_tf.text.typography import DASH, ELLIPSIS

RULES = Rules("punctuation")

_EXCLAIMING = {
    "как",
    "какой",
    "каков",
    "что",
    "сколько",
    "такой",
    "так",
    "ну",
    "вот",
    "экий",
    "ведь",
    "разве",
    "неужели",
}
_EXCLAIMING |= {"кто", "где", "куда", "зачем", "почему", "ли", "бы", "же", "здравствовать", "уважаемый", "дорогой"}
_OUTCRIES = {"ах", "ох", "эх", "боже", "господи", "помилуйте", "прекрасно", "отлично", "вздор"}
_EXPLAINING = {"он", "она", "они", "оно", "это", "я", "мы", "все", "там", "у", "в", "на", "ему", "ей", "мне"}


def _ends_speech(mark: Word, sentence: Sentence) -> bool:
    return mark.after.form == DASH and mark.after.after.index in sentence.tags


def _calm_ending(mark: Word, sentence: Sentence, cost: float) -> Iterator[Proposal]:
    if not mark.before.is_mark and mark.before.form[-1] != ".":
        if not mark.after and (not sentence.following or sentence.following.first.text[:1].isupper()):
            yield Proposal([Patch(mark.before.end, mark.end, ".", mark.index, mark.index + 1)], cost)
        elif _ends_speech(mark, sentence):
            yield Proposal([Patch(mark.before.end, mark.end, ",", mark.index, mark.index + 1)], cost)


@RULES.at(ELLIPSIS)
def ellipsis_to_full_stop(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    last = mark.before
    dangling = last.pos in ("PREP", "CONJ", "PRCL", "INTJ", "UNKN") or last.has("tran") or last.has("ADJF", "Apro")
    if not dangling and has_predicate(last.clause()) and word_count(last.clause()) >= 2:
        yield from _calm_ending(mark, sentence, 0.6)
    if not dangling and mark.after.form in ("а", "но", "потому") and mark.after.text.islower():
        yield Proposal([replace(mark, mark, ",")], 0.8)


@RULES.at("!")
def exclamation_to_full_stop(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    words = sentence.words
    exclaims = any(word.lemma in _EXCLAIMING or word.pos == "INTJ" for word in words if word.index < mark.index)
    if not exclaims and has_predicate(mark.preceding()) and word_count(mark.preceding()) >= 3:
        yield from _calm_ending(mark, sentence, 1.1)


@RULES.at("?", "!")
def single_closing_mark(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«?..», «?!» and «!..» become one mark."""
    if mark.before.form not in STOPS and mark.after.form in STOPS and mark.after.after.form not in STOPS:
        yield Proposal([replace(mark, mark.after, "?" if "?" in (mark.form, mark.after.form) else "!")], 0.4)


@RULES.at(";")
def semicolon_to_comma(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if mark.after.form in ("а", "но", "однако", "зато") and not mark.before.is_mark:
        yield Proposal([replace(mark, mark, ",")], 0.4)
    elif mark.after.is_subject_pronoun and sum(word.is_mark for word in sentence.words[1:]) <= 3:
        if has_own_subject(mark.after.clause()) and has_own_subject(mark.before.clause()):
            yield Proposal([replace(mark, mark, ",")], 0.8)


def _parts_two_clauses(comma: Word, sentence: Sentence) -> bool:
    """Whether a comma stands between two main clauses, the second with its own subject."""
    left, right = list(comma.preceding()), comma.after.clause()
    if is_enclosed(comma) or sentence.tags or comma.before.is_mark or comma.after.is_mark:
        return False
    concedes = any(word.form in ("хотя", "хоть", "только", "если", "когда", "ежели", ";", ":") for word in left)
    return not concedes and word_count(left) >= 4 and has_predicate(left) and has_own_subject(right)


@RULES.at(",")
def comma_to_semicolon(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if not context.register.literary or not _parts_two_clauses(mark, sentence):
        return
    left, right = list(mark.preceding()), mark.after.clause()
    if mark.after.form in ("но", "а") and context.register.dated and word_count(left) >= 6:
        if mark.after.form == "но" or not any(word.form == "не" for word in mark.before.clause()):
            yield Proposal([replace(mark, mark, ";")], 0.7)
    elif mark.after.pos in ("NOUN", "NPRO", "PREP", "ADJF") and not has_subordinator([*left, *right]):
        whole = has_own_subject(mark.before.clause()) and len(mark.before.clause()) >= 3
        if whole and mark.after.lemma not in ("тот", "весь", "все") and not any(word.pos == "GRND" for word in left):
            yield Proposal([replace(mark, mark, ";")], 0.9)


@RULES.at(",")
def comma_to_dash(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """Before «и» or «но» that opens a clause, and before the «то» of a condition."""
    if any(word.form == DASH for word in sentence.words[1:]) or context.register.formal:
        return
    closes_aside = mark.before.clause()[0].before.form == ","
    if mark.after.form in ("и", "но") and _parts_two_clauses(mark, sentence):
        if not closes_aside and mark.after.form == "и":
            yield Proposal([replace(mark, mark, f" {DASH}")], 1.1)
        if context.register.dated:
            yield Proposal([replace(mark, mark, f", {DASH}")], 1.1)
    elif (
        mark.after.form in ("то", "так") and sentence.first.form in ("если", "ежели", "коли") and context.register.dated
    ):
        yield Proposal([replace(mark, mark, f", {DASH}")], 1.1)


def _trails_off_well(mark: Word, sentence: Sentence, context: Context) -> bool:
    reflective = context.register.dated or (sentence.in_dialogue and not context.register.formal)
    return (
        reflective
        and not mark.before.is_mark
        and not mark.after
        and not sentence.tags
        and not sentence.has_any({ELLIPSIS})
    )


@RULES.at(".")
def full_stop_to_ellipsis(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """In fiction only, where the two differ by no more than a pause."""
    ends_paragraph = not sentence.following or sentence.following.opens_paragraph
    if (
        _trails_off_well(mark, sentence, context)
        and (sentence.in_dialogue or ends_paragraph)
        and len(sentence.words) > 4
    ):
        yield Proposal([replace(mark, mark, ELLIPSIS)], 1.8)


@RULES.at(".", ",")
def exclamation_after_appeal(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """A spoken command or an interjection reads the same with either mark."""
    spoken = [word for word in mark.preceding() if word.index not in sentence.tags]
    ends = _ends_speech(mark, sentence) or (mark.form == "." and not mark.after and not sentence.tags)
    carries_on = mark.form == "," and sum(word.form == DASH for word in mark.following()) > 1
    if sentence.in_dialogue and ends and not carries_on and not mark.before.is_mark and not sentence.is_question:
        if word_count(spoken) <= 6 and any(word.has("VERB", "impr") or word.form in _OUTCRIES for word in spoken):
            yield Proposal([replace(mark, mark, "!")], 1.2)


@RULES.at("?", "!")
def closing_mark_with_ellipsis(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if context.register.dated and sentence.in_dialogue and _trails_off_well(mark, sentence, context):
        yield Proposal([replace(mark, mark, f"{mark.form}..")], 1.5)


@RULES.at(",")
def comma_and_dash_to_comma(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    dash = mark.after
    alone = sum(word.form == DASH for word in sentence.words[1:]) == 1
    if (
        dash.form == DASH
        and alone
        and not sentence.tags
        and dash.after.form in ("и", "а", "но", "то", "так", "что", "как")
    ):
        yield Proposal([replace(mark, dash, ",")], 0.4)


@RULES.at(DASH)
def dash_to_comma(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if mark.before.is_mark or sum(word.form == DASH for word in sentence.words[1:]) > 1:
        return
    joins_clauses = (
        mark.after.form == "и" and has_own_subject(mark.after.clause()) and has_own_subject(mark.before.clause())
    )
    if joins_clauses or mark.after.form in ("но", "а"):
        yield Proposal([Patch(mark.before.end, mark.end, ",", mark.index, mark.index + 1)], 0.6)


@RULES.at(":")
def colon_to_dash(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    reports_speech = mark.before.pos in ("VERB", "GRND", "INFN") or mark.before.before.has("VERB", "tran")
    explains = mark.after.form in _EXPLAINING and mark.after.text.islower() and has_predicate(mark.after.clause())
    if explains and not reports_speech and not mark.before.is_mark and not sentence.has_any({DASH, "?"}):
        yield Proposal([Patch(mark.before.end, mark.end, f" {DASH}", mark.index, mark.index + 1)], 0.8)


@RULES.at("(")
def brackets_to_dashes(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    inside = mark.after.clause()
    closing = inside[-1].after
    amid_words = not mark.before.is_mark and not closing.after.is_mark and mark.start > mark.before.end
    describes = inside[0].pos in ("NOUN", "ADJF") and inside[0].text.islower() and len(inside) >= 3
    counts = any(word.pos == "NUMB" for word in inside)
    if closing.form == ")" and amid_words and describes and not counts and not sentence.has_any({DASH}):
        yield Proposal([replace(mark, mark, f"{DASH} "), replace(closing, closing, f" {DASH}")], 0.8)
