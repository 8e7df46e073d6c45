"""Swaps a mark for another of its functional group: those that end, separate or set off."""

from collections.abc import Iterator

from stylo_tf.anonymization.edits.base import Context, Patch, Proposal, Rules, replace
from stylo_tf.anonymization.syntax.clauses import has_own_subject, has_predicate, is_enclosed, word_count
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
    breaks_off = last.pos not in ("NOUN", "VERB", "INFN", "ADJS", "PRTS", "ADVB") or last.has("tran")
    if not breaks_off and has_predicate(last.clause()) and word_count(last.clause()) >= 3:
        yield from _calm_ending(mark, sentence, 0.6)


@RULES.at("!")
def exclamation_to_full_stop(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    words = sentence.words
    exclaims = any(word.lemma in _EXCLAIMING or word.pos == "INTJ" or word.has("impr") for word in words)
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


@RULES.at(",")
def comma_to_semicolon(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if context.register.dated and mark.after.form == "но" and not is_enclosed(mark) and not sentence.tags:
        left = list(mark.preceding())
        concedes = any(word.form in ("хотя", "хоть", "только", "если", ";") for word in left)
        if not concedes and word_count(left) >= 6 and has_predicate(left) and has_own_subject(mark.after.clause()):
            yield Proposal([replace(mark, mark, ";")], 0.7)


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
    if (
        closing.form == ")"
        and amid_words
        and len(inside) >= 3
        and inside[0].text.islower()
        and not sentence.has_any({DASH})
    ):
        yield Proposal([replace(mark, mark, f"{DASH} "), replace(closing, closing, f" {DASH}")], 0.8)
