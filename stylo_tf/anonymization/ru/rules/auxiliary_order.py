"""Reorders the light words around a predicate: the copula, modal verbs, «бы», short adverbs."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.rules.moves import if_dated, if_spoken, put_after, put_before
from stylo_tf.anonymization.ru.syntax.adverbials import (
    MEDIAL_ADVERBS,
    TIME_ADVERBS,
)
from stylo_tf.anonymization.ru.syntax.clauses import SUBORDINATORS, is_finite, is_full_verb, verb_after, with_negation
from stylo_tf.anonymization.ru.syntax.constituents import (
    BINDING,
    LEANING,
    alone,
    ends_clause,
    predicate_from,
    subject_ending_at,
)

RULES = Rules(families.WORD_ORDER)

_AFTER_COPULA = word_set("уже всегда теперь тогда сегодня вчера по-прежнему действительно тоже также все-таки снова")
_AFTER_MODAL = word_set("теперь сейчас сегодня завтра тогда вдруг снова опять всегда постепенно постоянно иногда")
_FREE_PAIRS = ({"уже", "давно"}, {"уже", "никогда"}, {"еще", "никогда"}, {"еще", "долго"})
# With «бы» these make a wish or a particle of its own.
_HOLDING_PARTICLE = word_set("скорее скорей поскорее быстрее лучше вроде еще все")
_STATES = word_set(
    "трудно легко приятно страшно стыдно странно жаль тяжело необходимо невозможно видно слышно заметно ясно "
    "интересно сложно больно досадно неловко смешно важно понятно известно совестно скучно весело грустно обидно "
    "неприятно удобно решено принято суждено велено приказано достаточно некогда"
)
_BEFORE_INFINITIVE = word_set(
    "должен должный готовый готов вынужденный вынудить принудить обязать обязанный намерен рад способный"
)


@RULES.at("был", "была", "было", "были", "будет", "буду", "будем", "будут")
def copula_across_predicative(copula: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Трудно было понять» and «было трудно понять»; «вынужден был уйти» and «был вынужден уйти»."""
    before, after, phrase = copula.before, copula.after, alone(copula)
    if before.pos in ("ADJS", "PRTS") or before.form in _STATES:
        host = before.before
        if host.form in BINDING or host.pos == "ADVB" or after.form in LEANING:
            return
        if before.form in _STATES:
            if after.pos == "INFN" or after.after.form == "что" or (host.pos == "NPRO" and after.is_mark):
                yield put_before(context, phrase, before, 0.9)
        elif subject_ending_at(host, copula) or host.lemma == "который":
            # «Был должен» tells of a debt.
            if not before.form.startswith("долж"):
                yield put_before(context, phrase, before, 0.9)
    elif after.form in _STATES:
        if (after.after.pos == "INFN" or after.after.after.form == "что") and (before.is_mark or before.pos == "NPRO"):
            yield put_after(context, phrase, after, 0.9)
    elif after.pos in ("ADJS", "PRTS") and after.sure and subject_ending_at(before, copula):
        if after.after.pos == "INFN":
            yield put_after(context, phrase, after, 0.9 if after.lemma in _BEFORE_INFINITIVE else 1.5)
        elif after.after.pos in ("PREP", "NOUN", "ADJF") or after.after.after.form == "что":
            yield put_after(context, phrase, after, if_dated(context, 1.4))


@RULES.at("VERB")
def adverb_across_modal(modal: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он снова начал писать» and «Он начал снова писать»."""
    before, after = modal.before, modal.after
    if modal.lemma not in ("мочь", "стать", "начать", "начинать", "быть", "приняться", "продолжать"):
        return
    # «Всегда может уйти» is not «может всегда уходить».
    if modal.lemma == "мочь" and {before.form, after.form} & {"всегда", "постоянно"}:
        return
    if before.form in _AFTER_MODAL and after.pos == "INFN" and subject_ending_at(before.before, modal):
        yield put_after(context, alone(before), modal, 1.3)
    elif after.form in _AFTER_MODAL and after.after.pos == "INFN" and subject_ending_at(before, modal):
        yield put_before(context, alone(after), modal, 1.0)


@RULES.at(*sorted(_AFTER_COPULA))
def adverb_across_copula(adverb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он уже был дома» and «Он был уже дома»."""
    before, after, phrase = adverb.before, adverb.after, alone(adverb)
    if after.lemma == "быть" and after.has("VERB", "past") and before.pos in ("NOUN", "NPRO"):
        state = after.after.pos in ("ADJS", "PRTS", "ADJF") or after.after.form == "очень"
        if state or (after.after.pos == "PREP" and adverb.form not in ("тоже", "также", "снова")):
            yield put_after(context, phrase, after, 1.2)
    elif is_finite(before) and (before.lemma == "быть" or adverb.form == "уже") and not after.is_mark:
        binds = after.form in ("не", "ни", "же", "давно") or after.pos in ("NUMR", "NUMB", "COMP", "PRTF", "INFN")
        # «Уже третий» counts.
        binds = binds or (adverb.form == "уже" and after.has("Anum"))
        placed = before.lemma == "быть" or after.pos not in ("PREP", "ADVB")
        if not binds and placed and subject_ending_at(before.before, before):
            if adverb.form not in ("тоже", "также") or after.pos in ("ADJS", "PRTS"):
                yield put_before(context, phrase, before, 0.9)


@RULES.at(*sorted(TIME_ADVERBS | MEDIAL_ADVERBS))
def two_adverbs(first: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Уже давно» and «давно уже»."""
    pair = first.form, first.after.form
    if set(pair) in _FREE_PAIRS or pair == ("еще", "пока"):
        if first.before.form not in BINDING - {"и"} and predicate_from(first.after.after):
            yield put_after(context, alone(first), first.after, 0.8)


@RULES.at("ничего", "никого", "никогда", "никому", "нигде", "никуда")
def negative_word_across_verb(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Не сказал ничего» and «ничего не сказал»."""
    verb, phrase = word.before, alone(word)
    verb = verb.before if verb.pos == "INFN" else verb
    if is_finite(verb) and verb.before.form == "не" and ends_clause(word) and verb.before.before.form != "и":
        yield put_before(context, phrase, with_negation(verb), 0.9)
    verb = verb_after(word)
    if word.after.form != "не" or not is_full_verb(verb) or not subject_ending_at(word.before, verb):
        return
    if verb.lemma in ("мочь", "смочь", "хотеть") and verb.after.pos == "INFN" and word.form != "никогда":
        yield put_after(context, phrase, verb, 1.0)
    elif word.form in ("ничего", "никого") and verb.after.form in (".", ";"):
        yield put_after(context, phrase, verb, if_dated(context, 1.6))


@RULES.at("очень", "весьма", "слишком", "совершенно", "крайне")
def degree_across_copula(degree: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он был очень рад» and «Он очень был рад»."""
    before, after = degree.before, degree.after
    if before.has("VERB", "past") and before.lemma == "быть" and after.pos in ("ADJS", "PRTS"):
        if degree.form == "очень" and before.before.is_subject_pronoun:
            yield put_before(context, alone(degree), before, if_spoken(context, sentence, 1.7))
    elif after.lemma == "быть" and after.after.pos in ("ADJS", "PRTS", "PRED") and before.form not in BINDING:
        yield put_after(context, alone(degree), after, 0.9)


@RULES.at("бы")
def conditional_particle_across_verb(particle: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Я бы купил» and «Я купил бы»."""
    before, verb = particle.before, verb_after(particle)
    in_condition = any(word.form in SUBORDINATORS for word in particle.clause())
    if before.pos in ("NPRO", "NOUN", "ADVB") and is_finite(verb) and verb.has("past") and not in_condition:
        if verb.after.form not in LEANING and before.form not in BINDING | _HOLDING_PARTICLE:
            yield put_after(context, alone(particle), verb, 0.7)
    elif is_finite(before) and not (before.lemma == "мочь" and sentence.is_question):
        host = with_negation(before).before
        if host.is_subject_pronoun or host.form in ("мне", "тогда", "никто", "никогда", "ничего"):
            yield put_after(context, alone(particle), host, 0.7)
