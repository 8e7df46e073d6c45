"""Moves the light words around a predicate: its subject pronoun, the copula and «бы»."""

from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import (
    BINDING,
    CLOSING_QUOTE,
    DASH,
    LEANING,
    PERSONAL_PRONOUNS,
    SUBORDINATORS,
    Context,
    Proposals,
    Rules,
    Sentence,
    Word,
    adverbial_at,
    agrees_as_subject,
    alone,
    beside_mark,
    has_form,
    has_subordinator,
    heads_clause,
    is_finite,
    is_full_verb,
    put_after,
    put_before,
    reads,
    subject_ending_at,
    verb_after,
    with_negation,
    word_class,
    word_set,
)

RULES = Rules(families.WORD_ORDER)

_STATES = word_set(
    "трудно легко приятно страшно стыдно странно жаль тяжело необходимо невозможно видно слышно заметно ясно "
    "интересно сложно больно досадно неловко смешно важно понятно известно совестно скучно весело грустно обидно "
    "неприятно удобно решено принято суждено велено приказано достаточно некогда"
)
_BEFORE_INFINITIVE = word_set("должен готовый готов вынужденный вынудить принудить обязать обязанный намерен рад")
# With «бы» these make a wish or a particle of its own.
_HOLDING_PARTICLE = word_set("скорее скорей поскорее быстрее лучше вроде еще все")
_SAYING = word_class("speech_verbs")


def _order_is_idiom(pronoun: Word, sentence: Sentence) -> bool:
    """«Не успел он войти, как…», «пошел ты», «плевал я» and a speech tag live by their order."""
    verb = pronoun.before
    barely = verb.before.form == "не" and any(reads(word, ", как") for word in pronoun.following())
    scorns = verb.lemma in ("плевать", "чихать", "видать") or (verb.lemma == "пойти" and pronoun.form in ("ты", "вы"))
    after_speech = verb.clause()[0] is not sentence.first and has_form(verb.preceding(), DASH, CLOSING_QUOTE)
    return barely or scorns or after_speech or (verb.before.form == "," and verb.lemma in _SAYING)


@RULES.at(*PERSONAL_PRONOUNS - {"оно"}, unless=[beside_mark, _order_is_idiom])
def subject_before_verb(pronoun: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Долго ждал он письма» becomes «Долго он ждал письма»."""
    verb, start = pronoun.before, with_negation(pronoun.before)
    if not is_finite(verb) or verb.has("impr") or verb.is_name or not agrees_as_subject(pronoun, verb):
        return
    if pronoun.after.form in LEANING | {"и", "с", "себе", "как-то"} or start.before.form in BINDING | SUBORDINATORS:
        return
    if heads_clause(start) or start.before.pos in ("ADVB", "NOUN") or start.before.lemma == "который":
        if verb.has("past") or not start.before.is_mark:
            yield put_before(context, alone(pronoun), start, 1.1)


@RULES.at("я", "он", "она", "мы", "они", unless=[beside_mark])
def subject_after_verb(pronoun: Word, sentence: Sentence, context: Context) -> Proposals:
    """The storyteller's order: «Долго он ждал письма» becomes «Долго ждал он письма»."""
    verb, after, opening = pronoun.after, pronoun.after.after, pronoun.clause()[0]
    if not is_full_verb(verb) or not verb.has("past") or not agrees_as_subject(pronoun, verb):
        return
    fronted = adverbial_at(opening.after if opening.form in ("и", "но") else opening)
    if fronted and fronted.last is pronoun.before and fronted.head.pos != "NPRO":
        if after.pos in ("PREP", "NOUN", "ADJF") and after.form not in LEANING:
            yield put_after(context, alone(pronoun), verb, 1.5)


@RULES.at("был", "была", "было", "были", "будет", "буду", "будем", "будут", modern=True)
def copula_before_predicative(copula: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Трудно было понять» becomes «было трудно понять», and «вынужден был уйти» «был вынужден уйти»."""
    state, host, after = copula.before, copula.before.before, copula.after
    if host.form in BINDING or host.pos == "ADVB" or after.form in LEANING:
        return
    if state.form in _STATES:
        if after.pos == "INFN" or after.after.form == "что" or (host.pos == "NPRO" and after.is_mark):
            yield put_before(context, alone(copula), state, 0.9)
    # «Был должен» tells of a debt.
    elif state.pos in ("ADJS", "PRTS") and not state.form.startswith("долж"):
        if subject_ending_at(host, copula) or host.lemma == "который":
            yield put_before(context, alone(copula), state, 0.9)


@RULES.at("был", "была", "было", "были", "будет", "буду", "будем", "будут")
def copula_after_predicative(copula: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Было трудно понять» becomes «трудно было понять», and «был окружен садом» «окружен был садом»."""
    before, state, after = copula.before, copula.after, copula.after.after
    completed = after.pos == "INFN" or after.after.form == "что"
    if state.form in _STATES:
        if completed and (before.is_mark or before.pos == "NPRO"):
            yield put_after(context, alone(copula), state, 0.9)
    elif state.pos in ("ADJS", "PRTS") and state.sure and subject_ending_at(before, copula):
        if completed or after.pos in ("PREP", "NOUN", "ADJF"):
            yield put_after(context, alone(copula), state, 0.9 if state.lemma in _BEFORE_INFINITIVE else 1.4)


@RULES.at("бы", modern=True)
def conditional_particle_across_verb(particle: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Я бы купил» and «Я купил бы»."""
    before, verb = particle.before, verb_after(particle)
    if before.pos in ("NPRO", "NOUN", "ADVB") and is_finite(verb) and verb.has("past"):
        held = before.form in BINDING | _HOLDING_PARTICLE or has_subordinator(particle.clause())
        if not held and verb.after.form not in LEANING:
            yield put_after(context, alone(particle), verb, 0.7)
    elif is_finite(before) and not (before.lemma == "мочь" and sentence.is_question):
        host = with_negation(before).before
        if host.is_subject_pronoun or host.form in ("мне", "тогда", "никто", "никогда", "ничего"):
            yield put_after(context, alone(particle), host, 0.7)
