"""Reorders a predicate and its subject, copula or complements."""

import re
from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.rules.moves import MARKED, if_dated, if_spoken, put_after, put_before
from stylo_tf.anonymization.ru.rules.speech import SAYING
from stylo_tf.anonymization.ru.syntax.adverbials import TIME_ADVERBS, is_manner, is_manner_adverb, is_place, is_time
from stylo_tf.anonymization.ru.syntax.clauses import (
    SUBORDINATORS,
    agrees_as_subject,
    is_finite,
    is_full_verb,
    verb_after,
    with_negation,
)
from stylo_tf.anonymization.ru.syntax.constituents import (
    BINDING,
    LEANING,
    Phrase,
    alone,
    cases_of,
    ends_clause,
    heads_clause,
    heads_main_clause,
    nominal_at,
    predicate_from,
    prepositional_at,
    subject_ending_at,
    weak_pronoun_at,
)

RULES = Rules(families.WORD_ORDER)

_DIRECTIONS = {"в": "accs", "во": "accs", "на": "accs", "за": "accs", "под": "accs", "к": "datv", "ко": "datv"}
_SOURCES = word_set("из из-за из-под у от с со")
_PLACING = re.compile(
    "(?:по|в|у|вы|пере)ложить|класть|(?:по|в)?ставить|(?:вы|за)?брос[иа]ть|(?:за|в)?сунуть|повесить|спрятать"
    "|послать|посылать|(?:при|в|от|вы)(?:нести|носить|везти|возить)|(?:на|в|вы)лить|(?:на|в|вы)сыпать"
    "|отправ(?:ить|лять)|подать|кинуть|надеть"
)
_EVENTS = word_set("родиться умереть скончаться погибнуть состояться произойти случиться пройти появиться открыться")
_ABSTRACT = ("ие", "ость", "ство", "ье", "ция")
# A verb and noun that the corpus pairs this often, such as «обратить внимание», are an idiom with its own order.
_IDIOM = 150


@RULES.at("я", "ты", "он", "она", "мы", "вы", "они")
def subject_before_verb(pronoun: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Долго ждал он письма» becomes «Долго он ждал письма»."""
    verb, after = pronoun.before, pronoun.after
    if not is_finite(verb) or verb.has("impr") or verb.is_name or not agrees_as_subject(pronoun, verb):
        return
    start, opening = with_negation(verb), verb.clause()[0]
    after_speech = opening is not sentence.first and any(word.form in ("—", "”") for word in opening.preceding())
    if (
        after_speech
        or after.form in LEANING | {"и", "с", "себе", "как-то"}
        or start.before.form in BINDING
        or after.is_mark
    ):
        return
    # «Не успел он войти, как…», «пошел ты», «плевал я» and a tag after a comma live by their order.
    barely = start is not verb and any(word.form == "как" and word.before.form == "," for word in after.following())
    scorns = verb.lemma in ("плевать", "чихать", "видать") or (verb.lemma == "пойти" and pronoun.form in ("ты", "вы"))
    if barely or scorns or (verb.before.form == "," and verb.lemma in SAYING):
        return
    if heads_clause(start) or start.before.pos in ("ADVB", "NOUN") or start.before.lemma == "который":
        if start.before.form not in SUBORDINATORS and (verb.has("past") or not start.before.is_mark):
            yield put_before(context, alone(pronoun), start, 1.1)


def _is_fronted(word: Word) -> bool:
    """Whether this word ends an adverbial that opens its clause."""
    opening = word.clause()[0]
    opening = opening.after if opening.form in ("и", "но") else opening
    if opening is word:
        return word.form in TIME_ADVERBS | {"долго", "часто"} or is_manner_adverb(word)
    phrase = prepositional_at(opening)
    return bool(phrase and phrase.last is word and word.pos == "NOUN")


@RULES.at("я", "он", "она", "мы", "они")
def subject_after_verb(pronoun: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """The storyteller's order: «Долго он ждал письма» becomes «Долго ждал он письма»."""
    verb, after = pronoun.after, pronoun.after.after
    if not is_full_verb(verb) or not verb.has("past") or not agrees_as_subject(pronoun, verb) or pronoun.before.is_mark:
        return
    if after.pos in ("PREP", "NOUN", "ADJF") and after.form not in LEANING and _is_fronted(pronoun.before):
        yield put_after(context, alone(pronoun), verb, if_dated(context, 1.5))


@RULES.at("VERB")
def noun_subject_across_verb(verb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Вдруг дверь открылась» becomes «Вдруг открылась дверь»."""
    if not is_full_verb(verb):
        return
    subject = subject_ending_at(verb.before, verb) if ends_clause(verb) else None
    if subject and subject.head.pos == "NOUN" and subject.head is subject.last and verb.after.is_mark:
        link = subject.first.before
        relative = link.lemma == "который" and "nomn" not in cases_of(link) - {"accs"} and subject.head.has("anim")
        event = link.form in ("когда", "пока", "вдруг", "вскоре", "наконец", "внезапно") and subject.head.has("inan")
        if relative or ((link.form in ("как", "где", "куда", "откуда") or event) and verb.has("intr")):
            yield put_before(context, alone(verb), subject.first, 1.3)


def _complement(first: Word, verb: Word) -> tuple[str, Phrase] | None:
    """A phrase that the verb governs, and its role."""
    phrase = prepositional_at(first) or nominal_at(first)
    if not phrase or phrase.head.pos != "NOUN" or is_time(phrase) or phrase.size > 4:
        return None
    if phrase.head.head is not verb and first.before is not verb:
        return None
    cases, head = cases_of(phrase.head), phrase.head
    if first.pos == "PREP":
        if _DIRECTIONS.get(first.form) in cases and "loct" not in cases:
            return "goal", phrase
        if first.form in _SOURCES and cases == {"gent"}:
            return "source", phrase
        if first.form in ("с", "со") and cases == {"ablt"} and head.has("anim"):
            return "partner", phrase
        if first.form in ("о", "об", "про"):
            return "topic", phrase
        return ("place", phrase) if is_place(phrase) else ("manner", phrase) if is_manner(phrase) else None
    if cases == {"datv"} and head.has("anim"):
        return "recipient", phrase
    if cases == {"ablt"} and head.has("inan"):
        return "means", phrase
    return ("object", phrase) if head.relation == "obj" and verb.has("tran") and "accs" in cases else None


# The roles that may change places, in the order found. A noun's own «из», «о» or «в» must not leave it.
_EXCHANGES = {
    **dict.fromkeys([("object", "goal"), ("goal", "object"), ("recipient", "object"), ("object", "recipient")], 1.2),
    **dict.fromkeys([("source", "object"), ("means", "object"), ("place", "object")], 1.4),
    **dict.fromkeys([("partner", "goal"), ("goal", "partner"), ("partner", "topic"), ("place", "partner")], 1.6),
    **dict.fromkeys([("object", "means"), ("object", "place"), ("goal", "means"), ("partner", "place")], MARKED),
}


@RULES.at("VERB", "GRND", "INFN")
def swap_complements(verb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Положил книгу на стол» and «положил на стол книгу»."""
    pronoun = weak_pronoun_at(verb.after)
    left = (
        _complement(pronoun.last.after if pronoun else verb.after, verb) if verb.sure and verb.lemma != "быть" else None
    )
    right = left and _complement(left[1].last.after, verb)
    cost = left and right and _EXCHANGES.get((left[0], right[0]))
    if not left or not right or not cost or not ends_clause(right[1].last) or abs(left[1].size - right[1].size) > 2:
        return
    for role, phrase in (left, right):
        idiom = context.usage.pair(verb.lemma, phrase.head.lemma) >= _IDIOM
        if (role == "object" and idiom) or (role in ("object", "goal") and phrase.head.lemma.endswith(_ABSTRACT)):
            return
    # In «отдал на суд отца» the last noun may be a genitive.
    if right[0] == "object" and "gent" in cases_of(right[1].head):
        return
    if (left[0], right[0]) == ("object", "goal"):
        # «Взял за руку» and «поднял на смех» are the news of their clause, where a mere destination need not be.
        if not _PLACING.fullmatch(verb.lemma) or right[1].first.form == "за" or left[1].head.has("anim"):
            return
    if not any(word.lemma in ("его", "ее", "их", "он", "она", "они", "другой", "тот") for word in right[1].words):
        yield put_before(context, right[1], left[1].first, cost)


@RULES.at("NOUN")
def object_noun_after_verb(noun: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Я письмо получил» becomes «Я получил письмо»."""
    verb = verb_after(noun)
    if noun.relation != "obj" or noun.head is not verb or not verb.has("tran") or not ends_clause(verb):
        return
    first = noun
    while first.before.pos == "ADJF" and first.before.lemma != "который":
        first = first.before
    host, phrase = first.before, nominal_at(first)
    governed = verb.pos == "INFN" and (host.pos in ("VERB", "PRED") or host.form == "чтобы") and not host.has("tran")
    if phrase and (governed or (is_full_verb(verb) and host.is_subject_pronoun and agrees_as_subject(host, verb))):
        if not first.lemma.startswith(("как", "чей")) and not weak_pronoun_at(verb.after):
            yield put_after(context, phrase, verb, 1.0)


def _is_known(phrase: Phrase) -> bool:
    """Whether a phrase points back to something told, and so needs no stress."""
    determiner = phrase.first.after if phrase.first.pos == "PREP" else phrase.first
    return determiner.lemma in ("этот", "такой", "ваш", "твой") and phrase.head is phrase.last and phrase.size <= 3


@RULES.at("VERB")
def known_object_before_verb(verb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Я не читал эту книгу» becomes «Я эту книгу не читал»."""
    phrase, start = prepositional_at(verb.after) or nominal_at(verb.after), with_negation(verb)
    if not phrase or phrase.head.pos != "NOUN" or not _is_known(phrase) or not is_full_verb(verb) or is_time(phrase):
        return
    subject = start.before.before if start.before.form in ("уже", "давно", "никогда", "еще") else start.before
    if subject.is_subject_pronoun and agrees_as_subject(subject, verb) and ends_clause(phrase.last):
        if phrase.first.form not in ("с", "со", "против") and (phrase.first.pos == "PREP" or verb.has("tran")):
            bare = subject.after is verb
            yield put_before(context, phrase, subject.after, if_spoken(context, sentence, 1.8) if bare else 1.3)


@RULES.at("я", "ты", "он", "она", "мы", "вы", "они")
def subject_before_object(pronoun: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Билеты я купил весной» becomes «Я купил билеты весной»."""
    verb = predicate_from(pronoun.after)
    if pronoun.before.pos != "NOUN" or not is_full_verb(verb) or not verb.has("tran") or sentence.is_question:
        return
    opening = pronoun.clause()[0]
    phrase = nominal_at(opening.after if opening.form in ("но", "и", "однако") else opening)
    if not phrase or phrase.last is not pronoun.before or not agrees_as_subject(pronoun, verb):
        return
    asks = phrase.first.lemma in ("какой", "чей", "сколько", "такой", "один") or phrase.head.lemma in (
        "раз",
        "год",
        "дорога",
    )
    # «Двух ошибок он не заметил» is not «Он не заметил двух ошибок».
    if any(word.pos in ("NUMR", "NUMB") or word.lemma in ("некоторый", "многий", "каждый") for word in phrase.words):
        return
    if phrase.head.relation == "obj" and not asks and not is_time(phrase) and heads_main_clause(phrase.first):
        if (
            ends_clause(verb)
            or verb.after.pos == "ADVB"
            or (verb.after.pos == "PREP" and not weak_pronoun_at(verb.after))
        ):
            yield put_after(context, phrase, verb, 1.4)


@RULES.at("VERB", "PRTS")
def swap_time_and_place(verb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Родился в 1950 году в Москве» and «родился в Москве в 1950 году»."""
    left = prepositional_at(verb.after) if verb.lemma in _EVENTS or verb.pos == "PRTS" else None
    right = left and prepositional_at(left.last.after)
    if not left or not right or not ends_clause(right.last) or verb.before.form == "не":
        return
    for time, place in ((left, right), (right, left)):
        if time.first.form == "в" and is_time(time) and is_place(place) and not is_time(place):
            if right.head.head is verb or time is left:
                yield put_before(context, right, left.first, 1.5)
