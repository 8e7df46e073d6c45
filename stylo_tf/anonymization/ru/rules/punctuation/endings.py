"""Swaps the marks that end a sentence. Today's prose is levelled to full stops, so these serve old fiction alone."""

from itertools import takewhile

from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import (
    DASH,
    ELLIPSIS,
    STOPS,
    Context,
    Proposal,
    Proposals,
    Rules,
    Sentence,
    Word,
    border_at,
    has_form,
    has_predicate,
    in_question,
    is_main,
    is_subordinate,
    outside_dialogue,
    replace,
    replace_mark,
    word_class,
    word_count,
    word_set,
)

RULES = Rules(families.PUNCTUATION)

_EXCLAIMING = word_class("question_words") | word_set(
    "какой каков каково такой так экий разве ли бы здравствовать уважаемый дорогой черт побрать проклятый"
)
_OUTCRIES = word_set("ах ох эх боже господи помилуйте помилуй прекрасно отлично вздор ей-богу слава спасибо браво")
_INSISTING = word_set("ведь вот же никогда непременно конечно разумеется")
_SHOUTING = word_set("воскликнуть вскричать закричать крикнуть кричать вскрикнуть восклицать заорать завопить")


def _follows_mark(mark: Word, sentence: Sentence) -> bool:
    return mark.before.is_mark or mark.before.form.endswith(".")


def _breaks_off(mark: Word, sentence: Sentence) -> bool:
    last = mark.before
    wants_object = last.has("tran") and not any(word.pos in ("NOUN", "NPRO") for word in last.clause()[1:])
    return last.pos in ("PREP", "CONJ", "PRCL", "INTJ", "UNKN") or wants_object or last.has("ADJF", "Apro")


def _is_shouted(mark: Word, sentence: Sentence) -> bool:
    return any(word.lemma in _SHOUTING for word in sentence.words if word.index in sentence.tags)


def _cannot_trail_off(mark: Word, sentence: Sentence) -> bool:
    return bool(mark.after or sentence.tags) or sentence.has_any({ELLIPSIS})


def _ends_speech(mark: Word, sentence: Sentence) -> bool:
    return mark.after.form == DASH and mark.after.after.index in sentence.tags


def _utterance(mark: Word, sentence: Sentence) -> list[Word]:
    """The words since the last stop, nearest first, without the speech tag."""
    words = takewhile(lambda word: word.form not in STOPS, mark.preceding())
    return [word for word in words if word.index not in sentence.tags]


def _calm_ending(mark: Word, sentence: Sentence, cost: float) -> Proposals:
    if not mark.after and (not sentence.following or sentence.following.first.text[:1].isupper()):
        yield Proposal([replace_mark(mark, ".")], cost)
    elif _ends_speech(mark, sentence):
        yield Proposal([replace_mark(mark, ",")], cost)


@RULES.at(ELLIPSIS, unless=[_follows_mark, _breaks_off])
def ellipsis_to_full_stop(mark: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Мы долго молчали…»"""
    clause = mark.before.clause()
    nominal = mark.before.pos == "NOUN" and (len(clause) >= 3 or has_predicate(_utterance(mark, sentence)))
    nominal = nominal and not is_subordinate(clause) and clause[0].pos != "CONJ"
    if nominal or (has_predicate(clause) and len(clause) >= 2):
        yield from _calm_ending(mark, sentence, 0.6)


@RULES.at(ELLIPSIS, unless=[_breaks_off])
def ellipsis_to_comma(mark: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Мы ждали долго… но поезд не пришел»."""
    if mark.after.text.islower() and (border := border_at(mark, sentence)):
        linked = mark.after.form in ("а", "но", "потому", "ведь", "хотя", "зато") and len(border.after[0]) > 1
        if linked or (is_main(border.before[-1]) and is_main(border.after[0]) and mark.after.form != "и"):
            yield Proposal([replace(mark, mark, "," if mark.after.start > mark.end else ", ")], 0.7)


@RULES.at("!", unless=[_follows_mark, _is_shouted])
def exclamation_to_full_stop(mark: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Он приехал через два дня!»"""
    words = _utterance(mark, sentence)
    if not has_predicate(words) or word_count(words) < 2 or has_form(words, "кто", "разве", "неужели", "ли"):
        return
    # Past the main clause, «что» and «как» are conjunctions.
    end = next(word for word in reversed(words) if has_predicate([word])).clause()[-1]
    if not any((word.lemma in _EXCLAIMING or word.pos == "INTJ") and word.index <= end.index for word in words):
        yield from _calm_ending(mark, sentence, 1.1)


@RULES.at("?", "!")
def single_closing_mark(mark: Word, sentence: Sentence, context: Context) -> Proposals:
    """«?..», «?!» and «!..» become one mark."""
    if mark.before.form not in STOPS and mark.after.form in STOPS and mark.after.after.form not in STOPS:
        yield Proposal([replace(mark, mark.after, "?" if "?" in (mark.form, mark.after.form) else "!")], 0.4)


@RULES.at(".", unless=[_follows_mark, _cannot_trail_off])
def full_stop_to_ellipsis(mark: Word, sentence: Sentence, context: Context) -> Proposals:
    """In speech or at the end of a scene the two differ by no more than a pause. An order must not turn hesitant."""
    following = sentence.following
    ends_scene = not following or (following.opens_paragraph and not following.in_dialogue)
    if (sentence.in_dialogue or ends_scene) and len(sentence.words) > 4:
        if not any(word.has("impr") for word in sentence.words):
            yield Proposal([replace(mark, mark, ELLIPSIS)], 1.8)


@RULES.at("?", "!", unless=[outside_dialogue, _follows_mark, _cannot_trail_off])
def closing_mark_with_ellipsis(mark: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Где он живет?..»"""
    yield Proposal([replace(mark, mark, f"{mark.form}..")], 1.5)


def _may_be_in_tag(mark: Word, sentence: Sentence) -> bool:
    """A tag may run on past what was recognised of it: «— Иди, — тихим, ровным голосом сказал он.»"""
    dashes = [word for word in mark.preceding() if word.form == DASH and word.before]
    return mark.before.index in sentence.tags or (len(dashes) == 1 and dashes[0].before.form == ",")


@RULES.at(".", ",", unless=[outside_dialogue, in_question, _follows_mark, _may_be_in_tag])
def exclamation_after_appeal(mark: Word, sentence: Sentence, context: Context) -> Proposals:
    """A spoken command, a cry or an insistent word reads the same with either mark."""
    carries_on = mark.form == "," and sum(word.form == DASH for word in mark.following()) > 1
    if carries_on or not (_ends_speech(mark, sentence) or (mark.form == "." and not mark.after)):
        return
    tag, spoken = [word for word in sentence.words if word.index in sentence.tags], _utterance(mark, sentence)
    quiet = any(word.pos in ("ADVB", "GRND") or "шеп" in word.form for word in tag)
    urges = any(word.has("VERB", "impr") or word.form in _OUTCRIES for word in spoken)
    insists = any(word.form in _INSISTING and word.before.lemma not in ("тот", "то", "такой") for word in spoken)
    if _is_shouted(mark, sentence) or (not quiet and word_count(spoken) <= 9 and (urges or insists)):
        yield Proposal([replace(mark, mark, "!")], 1.2 if urges else 1.5)
