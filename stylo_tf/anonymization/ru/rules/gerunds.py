"""Trades gerunds for finite verbs and clauses of time, and back."""

from collections.abc import Iterator
from typing import NamedTuple

from stylo_tf.anonymization.engine.sentence import EDGE, Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Patch, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.syntax.borders import finite_verbs, is_subordinate
from stylo_tf.anonymization.ru.syntax.clauses import (
    CONDITIONAL,
    NEGATIONS,
    agrees_as_subject,
    is_finite,
    is_full_verb,
)
from stylo_tf.anonymization.ru.syntax.inflection import form_of
from stylo_tf.anonymization.ru.syntax.seams import (
    capitalised,
    delete,
    in_case_of,
    insert_after,
    insert_before,
    quote,
    replace,
)

RULES = Rules(families.PARTICIPLES)

# These gerunds have become prepositions or adverbs, or give a reason.
FROZEN_GERUNDS = word_set(
    "судя начиная смотря исходя считая включая исключая говоря молча шутя кончая являясь стоя сидя лежа погодя будучи "
    "спустя благодаря учитывая имея зная желая быв став смогши"
)
POSTURES = word_set("сидеть стоять лежать идти ходить ехать молчать бродить шагать бежать слушать смотреть глядеть")
_MOMENTS = word_set(
    "войти выйти прийти приехать вернуться возвратиться увидеть увидать услышать услыхать узнать подойти проснуться "
    "кончить окончить закончить дойти доехать прочитать прочесть получить заметить очнуться остаться подъехать"
)
# A gesture that goes with words, by both of its aspects.
_GESTURES = dict(
    pair.split(":")
    for pair in word_set(
        "улыбаться:улыбнуться усмехаться:усмехнуться вздыхать:вздохнуть пожимать:пожать кивать:кивнуть качать:покачать "
        "смеяться:засмеяться краснеть:покраснеть хмуриться:нахмуриться кланяться:поклониться зевать:зевнуть "
        "вставать:встать садиться:сесть указывать:указать показывать:показать протягивать:протянуть махать:махнуть "
        "подходить:подойти поднимать:поднять опускать:опустить целовать:поцеловать обнимать:обнять подавать:подать "
        "оборачиваться:обернуться отворачиваться:отвернуться подниматься:подняться бледнеть:побледнеть"
    )
)
# These only start a movement, which a past gerund would put before the next event.
_SETTING_OFF = word_set("пойти поехать побежать повести понести повезти полететь поплыть помчаться потащить погнать")
_VERBAL = ("VERB", "GRND", "PRTF", "PRTS")
_BLOCKING = frozenset({*NEGATIONS, *CONDITIONAL, "было", "ли", "только", "лишь", "уже", "еще"})
_CLOSING = (".", ";", "!", "…")


def _only_verb(words: list[Word]) -> Word:
    verbs = [word for word in words if word.pos in _VERBAL]
    return verbs[0] if len(verbs) == 1 and not any(word.form in _BLOCKING for word in words) else EDGE


def _opens_clause(word: Word, sentence: Sentence) -> bool:
    return word is sentence.first or word.before.form == ";"


def _subject_from(first: Word) -> list[Word]:
    """A pronoun, a name of up to three words, or a person's noun."""
    if first.is_subject_pronoun:
        return [first]
    words = [first] if first.has("NOUN", "anim", "nomn") or (first.is_name and first.relation == "nsubj") else []
    while words and words[-1].after.is_name and len(words) < 3:
        words.append(words[-1].after)
    return words


def _verb_of(subject: list[Word], first: Word) -> Word:
    """The subject's verb, at `first` or past an adverb or a pronoun."""
    verb = first.after if first.pos in ("ADVB", "NPRO") and not first.is_subject_pronoun else first
    fits = subject and is_full_verb(verb) and agrees_as_subject(subject[0], verb)
    return verb if fits and not any(word.form in _BLOCKING for word in first.clause()) else EDGE


def _finite(lemma: str, verb: Word, context: Context) -> str | None:
    form = context.inflector.like(lemma, verb.readings) if verb.has("indc") else None
    return form.word if form and context.attested(form.word) else None


def _gerund(lemma: str, tense: str, context: Context) -> str | None:
    form = context.inflector.inflect(lemma, {"GRND", tense})
    if not form or form.word in FROZEN_GERUNDS or form.word.endswith("ши"):
        return None
    usual = context.usage.form(form.word) >= 20 if tense == "pres" else context.attested(form.word)
    return form.word if usual else None


def _and_before(verb: Word) -> str:
    """A comma, where «и» is still to come before a later verb."""
    later = (word for word in verb.clause() if word.index > verb.index)
    goes_on = verb.clause()[-1].after.form == "," and is_finite(verb.clause()[-1].after.after)
    return "," if goes_on or any(word.form == "и" for word in later) else " и"


class _Fronted(NamedTuple):
    """A gerund's phrase that comes before the main verb, on either side of the subject."""

    phrase: list[Word]
    subject: list[Word]
    verb: Word

    @property
    def comma(self) -> Word:
        return self.phrase[-1].after

    @property
    def leads(self) -> bool:
        return self.phrase[0].index < self.subject[0].index


def _fronted(gerund: Word, sentence: Sentence) -> _Fronted | None:
    phrase = gerund.clause()
    comma, opening = phrase[-1].after, gerund.before
    if phrase[0] is not gerund or _only_verb(phrase) is not gerund or comma.form != "," or is_subordinate(phrase):
        return None
    if not gerund.sure or gerund.form in FROZEN_GERUNDS or comma.after.is_mark:
        return None
    if _opens_clause(gerund, sentence):
        subject = _subject_from(comma.after)
        verb = _verb_of(subject, subject[-1].after) if subject else EDGE
    elif opening.form == "," and not opening.before.is_mark and _opens_clause(opening.before.clause()[0], sentence):
        subject = opening.before.clause()
        verb = _verb_of(subject, comma.after) if subject == _subject_from(subject[0]) else EDGE
    else:
        return None
    return _Fronted(phrase, subject, verb) if verb else None


@RULES.at("GRND")
def opening_gerund_to_verb(gerund: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Закрыв дверь, он ушел» and «Он, закрыв дверь, ушел» become «Он закрыл дверь и ушел»."""
    found = _fronted(gerund, sentence)
    if not found or not (gerund.has("perf") and found.verb.has("perf")):
        return
    if form := _finite(gerund.lemma, found.verb, context):
        link, subject = _and_before(found.verb), found.subject
        if found.leads:
            opening = in_case_of(gerund, f"{context.passage.between(subject[0], subject[-1])} {form}")
            patches = [replace(gerund, gerund, opening), replace(found.comma, subject[-1], link)]
        else:
            patches = [replace(gerund.before, gerund, f" {form}"), replace(found.comma, found.comma, link)]
        yield Proposal(patches, 1.0, (found.verb,))


@RULES.at("GRND")
def gerund_across_subject(gerund: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Закрыв дверь, он ушел» and «Он, закрыв дверь, ушел»."""
    found = _fronted(gerund, sentence)
    if not found or not gerund.has("perf") or len(found.phrase) > 7:
        return
    if any(word.has("3per") or word.lemma == "это" for word in found.phrase):
        return
    first, last = found.subject[0], found.subject[-1]
    subject = quote(context.passage, first, last)
    if found.leads:
        yield Proposal([insert_before(gerund, f"{subject},"), delete(first, last)], 1.1, (found.verb,))
    else:
        patches = [replace(first, gerund, in_case_of(first, gerund.text)), insert_after(found.comma, subject)]
        if first is sentence.first:
            yield Proposal(patches, 0.9, (found.verb,))


@RULES.at("GRND")
def gerund_to_time_clause(gerund: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Войдя в дом, он увидел брата» becomes «Когда он вошел в дом, то увидел брата»."""
    found = _fronted(gerund, sentence)
    if found and found.leads and gerund.lemma in _MOMENTS and found.verb.has("past", "perf"):
        if (form := _finite(gerund.lemma, found.verb, context)) and not sentence.has_any({"когда", "то"}):
            subject = context.passage.between(found.subject[0], found.subject[-1])
            opening = replace(gerund, gerund, in_case_of(gerund, f"когда {subject} {form}"))
            yield Proposal([opening, replace(found.subject[0], found.subject[-1], "то")], 1.3, (found.verb,))


@RULES.at("когда")
def time_clause_to_gerund(when: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Когда он вошел в дом, он увидел брата» becomes «Войдя в дом, он увидел брата»."""
    clause, subject, verb = when.clause(), when.after, when.after.after
    comma = clause[-1].after
    if not _opens_clause(when, sentence) or not subject.is_subject_pronoun or _only_verb(clause) is not verb:
        return
    again = comma.after
    if comma.form != "," or again.form not in (subject.form, "то") or not verb.has("VERB", "past", "perf"):
        return
    main = _verb_of([subject], again.after)
    if main and main.has("past") and not any(word.relation == "nsubj" for word in again.clause()[1:]):
        if form := _gerund(verb.lemma, "past", context):
            yield Proposal(
                [replace(when, verb, in_case_of(when, form)), replace(again, again, subject.form)], 1.0, (main,)
            )


@RULES.at("GRND")
def inner_gerund_to_verb(gerund: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Встал и, взяв шляпу, вышел» becomes «встал, взял шляпу и вышел»."""
    link, phrase = gerund.before.before, gerund.clause()
    comma = phrase[-1].after
    if gerund.before.form != "," or link.form != "и" or link.before.is_mark or comma.form != ",":
        return
    verb = comma.after.after if comma.after.pos == "ADVB" else comma.after
    earlier = finite_verbs(link.clause())
    if _only_verb(phrase) is not gerund or not gerund.has("perf") or gerund.form in FROZEN_GERUNDS or not gerund.sure:
        return
    if (
        earlier
        and is_full_verb(verb)
        and verb.has("perf")
        and form_of(earlier[-1].readings[0]) == form_of(verb.readings[0])
    ):
        if earlier[-1].has("perf") and (form := _finite(gerund.lemma, verb, context)):
            opening = Patch(link.before.end, gerund.end, f", {form}", link.index, gerund.index + 1)
            yield Proposal([opening, replace(comma, comma, _and_before(verb))], 1.0, (verb,))


@RULES.at("GRND")
def closing_gerund_to_verb(gerund: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Сидел, глядя в окно» becomes «сидел и глядел в окно»; «сказал он, вздыхая» becomes «сказал он и вздохнул»."""
    phrase = gerund.clause()
    comma = phrase[0].before
    if comma.form != "," or comma.before.is_mark or phrase[-1].after.form not in _CLOSING or not gerund.sure:
        return
    if phrase[0] is not gerund and (phrase[1] is not gerund or phrase[0].pos != "ADVB"):
        return
    main = comma.before.clause()
    verb = _only_verb(main)
    if (
        not is_full_verb(verb)
        or _only_verb(phrase) is not gerund
        or gerund.form in FROZEN_GERUNDS
        or is_subordinate(main)
    ):
        return
    if any(word.form == "и" or word.pos == "INFN" for word in main) or any(word.form == "и" for word in phrase):
        return
    lemma = gerund.lemma
    if verb.has("perf"):
        lemma = _GESTURES.get(lemma, lemma)
        if verb.index not in sentence.tags or lemma not in _GESTURES.values():
            return
    elif gerund.has("perf") or verb.lemma not in (*POSTURES, "говорить", "шептать", "кричать", "плакать", "думать"):
        # After other verbs the gerund may tell how or why: «рисковал жизнью, перенося письма».
        return
    if form := _finite(lemma, verb, context):
        yield Proposal([replace(comma, comma, " и"), replace(gerund, gerund, form)], 1.2, (verb,))


@RULES.at("VERB")
def first_verb_to_gerund(verb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он закрыл дверь и ушел» becomes «Закрыв дверь, он ушел» or «Он, закрыв дверь, ушел»."""
    if not verb.has("perf", "past") or sentence.in_dialogue or verb.lemma in _SETTING_OFF:
        return
    clause = verb.clause()
    subject = _subject_from(clause[0])
    if not subject or subject[-1].after is not verb or not _opens_clause(clause[0], sentence):
        return
    link = next((word for word in clause if word.form == "и"), clause[-1].after)
    phrase = [word for word in clause if verb.index <= word.index < link.index]
    second = _verb_of(subject, link.after) if link.form in ("и", ",") and not link.after.is_mark else EDGE
    if not second.has("perf", "past") or _only_verb(phrase) is not verb or _verb_of(subject, verb) is not verb:
        return
    rest = [word for word in second.clause() if word.index > link.index]
    if any(word.relation == "nsubj" for word in (*phrase, *rest)) or link.after.form in ("потом", "затем"):
        return
    # «Взял и ушел» has no object of its own, and «хотел» or «начал» leads no separate action.
    if any(word.pos == "INFN" for word in phrase) or (verb.has("tran") and len(phrase) == 1) or is_subordinate(phrase):
        return
    if form := _gerund(verb.lemma, "past", context):
        cost = 1.6 if context.register.informal else 1.1
        comma = Patch(link.before.end, link.end, ",", link.index, link.index + 1)
        if clause[0] is sentence.first:
            moved = comma._replace(text=f", {quote(context.passage, subject[0], subject[-1])}")
            yield Proposal([replace(subject[0], verb, capitalised(form)), moved], cost, (second,))
        if len(phrase) > 1:
            yield Proposal(
                [replace(verb, verb, f", {form}")._replace(start=verb.before.end), comma], cost + 0.4, (second,)
            )


@RULES.at("и")
def second_verb_to_gerund(link: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Сидел и слушал» becomes «сидел, слушая»; «сказал он и вздохнул» becomes «сказал он, вздохнув»."""
    clause = link.clause()
    place = clause.index(link)
    first, second = _only_verb(clause[:place]), _only_verb(clause[place + 1 :])
    if not is_finite(first) or not is_finite(second) or clause[-1].after.form not in _CLOSING:
        return
    if second is not link.after and (second is not link.after.after or link.after.pos != "ADVB"):
        return
    if form_of(first.readings[0]) != form_of(second.readings[0]) or any(w.relation == "nsubj" for w in clause[place:]):
        return
    in_tag = first.index in sentence.tags
    if in_tag and second.lemma in _GESTURES.values():
        form = _gerund(second.lemma, "past", context)
    elif first.lemma in POSTURES and second.has("impf") and second is not clause[-1] and in_tag == sentence.in_dialogue:
        form = _gerund(second.lemma, "pres", context)
    else:
        return
    if form and second.has("indc"):
        comma = Patch(link.before.end, link.end, ",", link.index, link.index + 1)
        yield Proposal([comma, replace(second, second, form)], 1.0, (first,))
