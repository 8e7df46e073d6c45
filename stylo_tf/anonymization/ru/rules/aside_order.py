"""Moves parentheticals, forms of address and connectives into a clause or out to its edge."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.rules.moves import put_after, put_before
from stylo_tf.anonymization.ru.syntax.adverbials import adverbial_at, is_time
from stylo_tf.anonymization.ru.syntax.clauses import COORDINATORS, has_predicate, has_subordinator
from stylo_tf.anonymization.ru.syntax.constituents import (
    LEANING,
    alone,
    cases_of,
    heads_main_clause,
    is_subject,
    nominal_at,
    predicate_from,
    weak_pronoun_at,
)
from stylo_tf.anonymization.ru.syntax.seams import delete, insert_after, insert_before, quote

RULES = Rules(families.WORD_ORDER)

_ASIDES = {
    tuple(aside.split("_"))
    for aside in word_set(
        "конечно разумеется впрочем наверное наверно вероятно кажется казалось по-видимому видимо очевидно кстати "
        "пожалуй по-моему возможно похоже безусловно несомненно естественно право признаться следовательно "
        "может_быть должно_быть стало_быть к_сожалению к_счастью к_несчастью как_правило как_известно по_сути "
        "без_сомнения скорее_всего между_прочим честно_говоря как_видно таким_образом как_всегда как_обычно "
        "быть_может например"
    )
}
_ADDRESSES = word_set(
    "батюшка матушка сударь сударыня барин барыня голубчик голубушка братец брат дружок маменька папенька мама папа "
    "господа ребята друзья коллеги дядюшка тетушка князь граф доктор братцы"
)


def _is_aside(words: list[Word]) -> bool:
    return tuple(word.form for word in words) in _ASIDES


def _is_address(words: list[Word], clause: list[Word]) -> bool:
    """Names count only beside an order or a «ты», where they cannot be the subject."""
    people = all(word.form in _ADDRESSES or (word.is_name and word.has("anim")) for word in words)
    spoken_to = any(word.has("impr") or word.has("VERB", "2per") or word.form in ("ты", "вы") for word in clause)
    return people and spoken_to and len(words) <= 2 and all("nomn" in cases_of(word) for word in words)


def _opening_phrase(first: Word) -> Word | None:
    """The last word of a subject, a time or an «у меня» that a predicate follows."""
    pronoun, time, subject = weak_pronoun_at(first), adverbial_at(first), nominal_at(first)
    if subject and is_subject(subject, predicate_from(subject.last.after)):
        return subject.last if subject.head.form not in ("кто", "что") else None
    phrase = pronoun or (time if time and is_time(time) else None)
    after = phrase.last.after if phrase else first
    return (
        phrase.last if phrase and (predicate_from(after) or after.pos == "PRED" or after.is_subject_pronoun) else None
    )


@RULES.at(",")
def aside_into_clause(comma: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«К сожалению, поезд опоздал» becomes «Поезд, к сожалению, опоздал»."""
    if comma.before.is_mark or not _is_aside(aside := comma.before.clause()) or aside[0] is not sentence.first:
        return
    host = _opening_phrase(comma.after)
    if host and host.after.form not in LEANING:
        moved = quote(context.passage, aside[0], aside[-1])
        yield Proposal([delete(aside[0], comma), insert_after(host, f", {moved},")], 1.0)


@RULES.at(",")
def aside_to_head(comma: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Поезд, к сожалению, опоздал» becomes «К сожалению, поезд опоздал»."""
    if comma.before.is_mark or comma.after.is_mark:
        return
    opening, aside = comma.before.clause(), comma.after.clause()
    closing = aside[-1].after
    if closing.form != "," or closing.after.is_mark or not heads_main_clause(opening[0]) or len(opening) > 4:
        return
    rest = closing.after.clause()
    if has_predicate(opening) or has_subordinator([*opening, rest[0]]) or not has_predicate(rest):
        return
    if {opening[0].form, rest[0].form} & COORDINATORS or rest[0].pos in ("GRND", "PRTF"):
        return
    whole = opening[-1].pos in ("NOUN", "NPRO") and opening[0].pos not in ("PRCL", "INTJ", "CONJ", "GRND", "ADVB")
    subject = nominal_at(opening[0])
    if subject and subject.head.pos == "NOUN":
        whole &= (
            "-" not in opening[0].form and is_subject(subject, predicate_from(rest[0])) and subject.last is comma.before
        )
    # «Я, например, не пойду» singles out its subject, which «например» at the head would not.
    movable = (_is_aside(aside) and aside[0].form != "например") or _is_address(aside, [*opening, *rest])
    if whole and movable and not _is_address(opening, rest):
        moved = quote(context.passage, aside[0], aside[-1])
        yield Proposal([insert_before(opening[0], f"{moved},"), delete(comma, closing)], 1.0)


@RULES.at("пожалуйста")
def please_to_other_end(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Пожалуйста, откройте окно», «Откройте, пожалуйста, окно»."""
    before, after = word.before, word.after
    if word is sentence.first and after.form == "," and after.after.has("VERB", "impr"):
        pronoun = weak_pronoun_at(after.after.after)
        host = pronoun.last if pronoun else after.after
        if host.after.form not in LEANING | {"и"}:
            moved = ", пожалуйста" if host.after.is_mark else ", пожалуйста,"
            yield Proposal([delete(word, after), insert_after(host, moved)], 0.9)
    elif before.form == "," and not before.before.is_mark and after.is_mark:
        order = before.before.clause()
        if order[0] is sentence.first and order[0].has("VERB", "impr"):
            goes_on = after.form == "," and after.after.pos in ("NOUN", "ADJF", "PREP", "INFN", "NPRO")
            goes_on = goes_on and not has_predicate(after.after.clause())
            if (goes_on and len(order) <= 2 and not after.after.is_name) or after.form in (".", "!"):
                gone = delete(before, after if goes_on else word)
                yield Proposal([insert_before(order[0], "пожалуйста,"), gone], 0.9)


@RULES.at("ведь", "однако", "также")
def connective_across_subject(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Ведь он знал» and «Он ведь знал»; «Однако он молчал» becomes «Он, однако, молчал»."""
    before, after = word.before, word.after
    if after.is_subject_pronoun and before.is_mark and predicate_from(after.after) and after.after.form not in LEANING:
        if word.form == "ведь" or (word.form == "также" and word is sentence.first and after.form in ("я", "мы")):
            yield put_after(context, alone(word), after, 0.9)
        elif word.form == "однако" and word is sentence.first and not context.register.informal:
            yield Proposal([delete(word, word), insert_after(after, ", однако,")], 1.4)
    elif word.form == "ведь" and before.is_subject_pronoun and not after.is_mark:
        if before is sentence.first or before.before.form in ("а", "но", "да", ":", ";"):
            yield put_before(context, alone(word), before, 0.9)
