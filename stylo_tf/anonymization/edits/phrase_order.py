"""Moves noun phrases and prepositional phrases within their clause."""

from collections.abc import Iterator

from stylo_tf.anonymization.edits.base import Context, Proposal, Rules, move_after, move_before
from stylo_tf.anonymization.syntax.clauses import (
    ENCLITICS,
    agrees_as_subject,
    is_full_verb,
    opens_clause,
    subject_before,
    verb_after,
    with_negation,
)
from stylo_tf.anonymization.syntax.disambiguation import attributes_of, preposition_of
from stylo_tf.anonymization.syntax.grammar import VARYING_PREPOSITIONS, agree, case_of
from stylo_tf.anonymization.syntax.phrases import ends_group, noun_phrase, prepositional_phrase
from stylo_tf.anonymization.syntax.sentence import Sentence, Word

RULES = Rules("word order")

_TIME_NOUNS = "время день вечер ночь утро минута год неделя месяц час момент раз миг мгновение пора лето зима обед ужин"
_TIME_NOUNS += " понедельник вторник среда четверг пятница суббота воскресенье"
_POSSESSIVES = ("мой", "твой", "свой", "наш", "ваш", "этот")
_THIRD_PERSON = ("его", "ее", "их")
_DIRECTIONS = {
    "в": "accs",
    "во": "accs",
    "на": "accs",
    "за": "accs",
    "под": "accs",
    "к": "datv",
    "ко": "datv",
    "через": "accs",
}
_SETTING = {"вдруг", "тогда", "тут", "вскоре", "скоро", "потом", "затем", "наконец", "внезапно", "снова", "опять"}


def _is_time(noun: Word) -> bool:
    return noun.lemma in _TIME_NOUNS.split()


def _is_circumstance(preposition: Word, noun: Word) -> bool:
    """Of time or manner: such a phrase belongs to the verb wherever it stands."""
    of_time = _is_time(noun) and preposition.form in ("в", "через", "после", "на", "за", "к", "по")
    abstract = noun.lemma.endswith(("ние", "тие", "ость", "ство", "нье")) or noun.lemma in (
        *(
            "улыбка",
            "усмешка",
            "труд",
            "ужас",
            "досада",
            "грусть",
            "восторг",
            "жар",
            "тоска",
            "страх",
            "любовь",
            "вздох",
        ),
    )
    return of_time or (preposition.form in ("с", "со", "без") and abstract and case_of(noun.readings[0]) != "accs")


@RULES.at("PREP")
def circumstance_across_subject(preposition: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«В тот день он работал» and «Он в тот день работал»."""
    phrase = prepositional_phrase(preposition)
    if not phrase or not _is_circumstance(preposition, phrase[0]):
        return
    before, last = preposition.before, phrase[1]
    after = last.after
    if after.is_subject_pronoun and opens_clause(preposition) and agrees_as_subject(after, verb_after(after)):
        if after.form not in ("мы", "вы", "они") or preposition.form not in ("с", "со"):
            yield Proposal(move_before(context.passage, after, after, preposition), 1.1)
    elif before.is_subject_pronoun and opens_clause(before) and agrees_as_subject(before, verb_after(last)):
        yield Proposal(move_after(context.passage, before, before, last), 1.0 if _is_time(phrase[0]) else 2.1)


@RULES.at("PREP")
def phrase_after_verb(preposition: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он с улыбкой смотрел на нее» becomes «Он смотрел с улыбкой на нее»."""
    phrase, subject = prepositional_phrase(preposition), preposition.before
    verb = verb_after(phrase[1]) if phrase else preposition
    if not phrase or not is_full_verb(verb) or not agrees_as_subject(subject, verb) or phrase[0].head is not verb:
        return
    circumstance = _is_circumstance(preposition, phrase[0])
    if subject.is_subject_pronoun or (circumstance and subject.is_name):
        comitative = preposition.form in ("с", "со") and not circumstance
        if not comitative and phrase[1].after is verb and (ends_group(verb) or verb.after.pos == "PREP"):
            yield Proposal(move_after(context.passage, preposition, phrase[1], verb), 1.1)


@RULES.at("PREP")
def circumstance_before_verb(preposition: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он смотрел с улыбкой на нее» and «— сказал он с улыбкой»."""
    phrase, verb = prepositional_phrase(preposition), preposition.before
    if not phrase or not _is_circumstance(preposition, phrase[0]) or phrase[1] is not phrase[0]:
        return
    if preposition.index in sentence.tags and verb.before.before.form == "—" and is_full_verb(verb.before):
        if ends_group(phrase[1]) and (verb.is_subject_pronoun or verb.is_name):
            yield Proposal(move_before(context.passage, preposition, phrase[1], verb.before), 0.8)
    elif is_full_verb(verb) and verb.before.form != "не" and subject_before(verb) and phrase[0].head is verb:
        after = phrase[1].after
        if after.pos == "PREP" and after.form in ("на", "в", "к") and preposition.form in ("с", "со"):
            yield Proposal(move_before(context.passage, preposition, phrase[1], verb), 0.9)


def _object_after(word: Word, verb: Word) -> tuple[Word, Word] | None:
    phrase = noun_phrase(word.after)
    return phrase if phrase and phrase[0].head is verb and phrase[0].relation == "obj" and verb.has("tran") else None


def _direction_after(word: Word, verb: Word) -> tuple[Word, Word] | None:
    phrase = prepositional_phrase(word.after)
    fits = phrase and phrase[0].head is verb and case_of(phrase[0].readings[0]) == _DIRECTIONS.get(word.after.form)
    return phrase if phrase and fits and not _is_time(phrase[0]) else None


@RULES.at("VERB", "GRND", "INFN")
def swap_object_and_direction(verb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Положил книгу на стол» and «положил на стол книгу»."""
    for find_first, find_second in ((_object_after, _direction_after), (_direction_after, _object_after)):
        first = find_first(verb, verb)
        second = first and find_second(first[1], verb)
        if not first or not second or not ends_group(second[1]) or first[1].index - verb.index > 3:
            continue
        # A pair that the corpus has often, such as «обратить внимание», is an idiom with its own order.
        thing = (first if find_first is _object_after else second)[0]
        if (
            thing.has("inan")
            and context.usage.pair(verb.lemma, thing.lemma) < 150
            and not thing.lemma.endswith(("ие", "ость", "ство"))
        ):
            yield Proposal(move_before(context.passage, first[1].after, second[1], verb.after), 1.2)


@RULES.at("NOUN")
def object_noun_after_verb(noun: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Я письмо получил» becomes «Я получил письмо»."""
    verb, first = verb_after(noun), (attributes_of(noun) or [noun])[-1]
    if noun.relation == "obj" and noun.head is verb and is_full_verb(verb) and verb.has("tran") and ends_group(verb):
        if first.before.is_subject_pronoun and agrees_as_subject(first.before, verb):
            yield Proposal(move_after(context.passage, first, noun, verb), 1.0)


@RULES.at(*sorted(_SETTING))
def verb_before_new_subject(adverb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Вдруг дверь отворилась» becomes «Вдруг отворилась дверь»."""
    phrase = noun_phrase(adverb.after)
    if phrase and opens_clause(adverb) and phrase[0].has("inan") and adverb.after.pos == "NOUN":
        verb = phrase[1].after
        if (
            is_full_verb(verb)
            and verb.has("intr")
            and agrees_as_subject(phrase[0], verb)
            and verb.after.form in (".", ";")
        ):
            yield Proposal(move_before(context.passage, verb, verb, adverb.after), 1.2)


def _is_subject_or_governed(noun: Word, verb: Word) -> bool:
    """Whether «его» beside this noun can only be its owner, and not the verb's object."""
    return verb.has("VERB", "intr") and (agrees_as_subject(noun, verb) or bool(preposition_of(noun)))


@RULES.at("ADJF", *_THIRD_PERSON)
def possessive_before_noun(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Лицо его побледнело» becomes «Его лицо побледнело»."""
    noun = word.before
    if noun.pos != "NOUN" or noun.is_name or not noun.sure or word.after.pos in ("NOUN", "ADJF", "PRTF"):
        return
    first = (attributes_of(noun) or [noun])[-1]
    if word.form in _THIRD_PERSON:
        verbs = [other for other in word.clause() if other.pos in ("VERB", "INFN", "GRND", "PRTF")]
        owns = word.head is noun or agrees_as_subject(noun, verb_after(word))
        fits = (
            owns
            and bool(verbs)
            and all(verb.has("intr") and not verb.lemma.startswith(("бо", "каса", "косн", "лиш")) for verb in verbs)
        )
    else:
        agrees = any(agree(one, other) for one in word.readings for other in noun.readings)
        ends = word.after.pos in ("VERB", "PREP", "PRCL", "ADVB") or (word.after.is_mark and not first.before.is_mark)
        fits = word.lemma in _POSSESSIVES and word.form != "это" and agrees and ends and word.head is noun
    if fits and first.before.form not in ("во", "со", "об", "ко", "о") and (first is noun or not first.has("Apro")):
        if first.before.pos not in ("ADJF", "PRTF", "ADVB") and (
            first is noun or not first.before.is_mark or not first.before
        ):
            yield Proposal(move_before(context.passage, word, word, first), 0.7)


@RULES.at("ADJF", *_THIRD_PERSON)
def possessive_after_noun(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """The older order, for dated texts: «Его лицо побледнело» becomes «Лицо его побледнело»."""
    noun = word.after
    if not context.register.dated or noun.pos != "NOUN" or noun.is_name or not noun.sure or word.head is not noun:
        return
    verb, before = verb_after(noun), word.before
    if not (before.is_mark or before.pos in ("CONJ", "PREP")) or before.form in VARYING_PREPOSITIONS - {"в"}:
        return
    if word.form in _THIRD_PERSON:
        fits = _is_subject_or_governed(noun, verb) and (before.form != "в" or noun.form[0] not in "вф")
    else:
        fits = (
            word.lemma in _POSSESSIVES and word.form != "это" and agrees_as_subject(noun, verb) and before.pos != "PREP"
        )
    if fits and not _is_time(noun) and verb.after.form not in ENCLITICS:
        yield Proposal(move_after(context.passage, word, word, noun), 1.0)


@RULES.at("ничего", "никого", "никогда", "никому", "нигде", "никуда")
def negative_word_across_verb(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Не сказал ничего» and «ничего не сказал»."""
    verb = word.before
    if is_full_verb(verb) and verb.before.form == "не" and ends_group(word) and verb.before.before.form != "и":
        yield Proposal(move_before(context.passage, word, word, with_negation(verb)), 0.9)
    verb = verb_after(word)
    if (
        word.form in ("ничего", "никого")
        and word.after.form == "не"
        and is_full_verb(verb)
        and verb.after.form in (".", ";")
    ):
        if agrees_as_subject(word.before, verb):
            yield Proposal(move_after(context.passage, word, word, verb), 2.1)
