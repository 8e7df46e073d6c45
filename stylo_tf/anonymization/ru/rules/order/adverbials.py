"""Moves adverbs and adverbial phrases across the subject and the verb."""

from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import (
    DASH,
    LEANING,
    TIME_ADVERBS,
    Context,
    Phrase,
    Proposals,
    Rules,
    Sentence,
    Word,
    adverbial_at,
    cases_of,
    ends_clause,
    has_predicate,
    heads_clause,
    heads_main_clause,
    in_question,
    is_full_verb,
    is_manner,
    is_place,
    is_subject,
    is_time,
    nominal_at,
    outside_dialogue,
    predicate_from,
    prepositional_at,
    put_after,
    put_before,
    subject_ending_at,
    weak_pronoun_at,
    word_class,
    word_set,
)

RULES = Rules(families.WORD_ORDER)

_OPENERS = ("ADVB", "PREP", "NOUN", "ADJF", "COMP", "NUMR")
_ONLY_FIRST = word_set("потом позже позднее еще также просто вообще уже долго")
_NEVER_FIRST = word_set("потом тогда наконец вдруг впервые скоро опять снова вновь там здесь по около за до с со к")
_AFTER_VERB = word_set("теперь сейчас вчера сегодня завтра тогда недавно однажды нынче здесь там вдруг когда-то давеча")
_FRAMING = word_set("по для несмотря кроме помимо вместо при благодаря из-за без согласно между среди с со")
_PLAIN_PREPOSITIONS = word_set("в во на к ко по за из с со о об у под над через перед")
# The times that go as well after the subject in today's prose.
_TODAYS_TIMES = word_set("сейчас сегодня вчера завтра недавно раньше обычно иногда сначала")
_CALENDAR = word_class("months") | word_class("weekdays") | word_set("год месяц неделя")
_LIGHT_VERBS = word_class("modal_verbs") | word_set("быть выглядеть смотреться являться")


def _narrows_adverbial(first: Word, sentence: Sentence) -> bool:
    """In «вчера, в пять часов он ушел» the second phrase explains the first."""
    if first.before.form != "," or first.before.before.is_mark:
        return False
    earlier = first.before.before.clause()
    sets_scene = any(word.pos == "PREP" or word.form in TIME_ADVERBS for word in earlier)
    return first.form in ("тогда", "там", "здесь") or (sets_scene and not has_predicate(earlier))


def _may_follow(phrase: Phrase, subject: Phrase, verb: Word, context: Context) -> bool:
    if not context.register.dated:
        dates = phrase.first.form in _TODAYS_TIMES or (phrase.head.lemma in _CALENDAR and phrase.first.form != "после")
        return dates and is_time(phrase) and phrase.size <= 3 and subject.head.is_subject_pronoun
    if is_time(phrase) or is_manner(phrase):
        return phrase.size <= 5 and (subject.head.is_subject_pronoun or subject.head.pos == "NOUN")
    if subject.head.is_subject_pronoun:
        return phrase.size <= 3 and phrase.first.form not in _FRAMING and phrase.head.pos != "NPRO"
    return phrase.size <= 3 and subject.head.has("NOUN", "anim") and is_place(phrase) and verb.has("past")


@RULES.at(*_OPENERS, unless=[_narrows_adverbial], modern=True)
def adverbial_after_subject(first: Word, sentence: Sentence, context: Context) -> Proposals:
    """«В тот день отец работал» becomes «Отец в тот день работал»."""
    phrase = adverbial_at(first) if heads_clause(first) and first.form not in _ONLY_FIRST else None
    subject = phrase and nominal_at(phrase.last.after)
    if not phrase or not subject or subject.size > 3 or subject.last.after.form in TIME_ADVERBS | LEANING:
        return
    verb = predicate_from(subject.last.after)
    # At the head, «тогда» before an event means "and so"; further in, only "at that time".
    concludes = first.form == "тогда" and not verb.has("impf", "past")
    if is_subject(subject, verb) and not concludes and _may_follow(phrase, subject, verb, context):
        yield put_after(context, phrase, subject.last, 1.0 if is_time(phrase) else 1.3)


@RULES.at(*_OPENERS, unless=[in_question], modern=True)
def adverbial_before_subject(first: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Отец вчера купил билет» becomes «Вчера отец купил билет»."""
    phrase = adverbial_at(first) if first.before.pos in ("NOUN", "NPRO") and first.form not in _NEVER_FIRST else None
    verb = phrase and is_time(phrase) and predicate_from(phrase.last.after)
    subject = verb and subject_ending_at(first.before, verb)
    if not phrase or not verb or not subject or not heads_main_clause(subject.first) or verb.after.is_mark:
        return
    # «Недавно еще» is one phrase, and «сам» stresses a subject only at the head.
    if phrase.last.after.form in ("еще", "только") or subject.first.lemma == "сам":
        return
    personal = subject.head.is_subject_pronoun or (subject.head.is_name and subject.head.has("anim"))
    if personal or (subject.head.pos == "NOUN" and (first.pos != "PREP" or phrase.head.head is verb)):
        yield put_before(context, phrase, subject.first, 1.0)


def _complement_at(word: Word, verb: Word) -> bool:
    """Whether a phrase of the verb's own begins here, to carry the clause's stress."""
    phrase = prepositional_at(word) if word.form in _PLAIN_PREPOSITIONS else nominal_at(word)
    if not phrase or phrase.head.pos != "NOUN" or is_time(phrase) or word.pos in ("NUMR", "NUMB"):
        return False
    if phrase.head.head is not verb and word.before.pos == "NOUN":
        return False
    return word.pos == "PREP" or (not phrase.head.relation.startswith("nsubj") and cases_of(phrase.head) != {"nomn"})


@RULES.at(*_OPENERS)
def adverbial_after_verb(first: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Я вчера купил билет» becomes «Я купил вчера билет»."""
    phrase = adverbial_at(first)
    if not phrase or not is_full_verb(verb := phrase.last.after) or verb.lemma in _LIGHT_VERBS:
        return
    pronoun = weak_pronoun_at(verb.after)
    last = pronoun.last if pronoun and pronoun.size == 1 else verb
    placed = subject_ending_at(first.before, verb) or first.before.lemma == "который"
    # «Вызвал сразу врача» stresses the noun.
    if not placed or first.form in ("сразу", "тотчас", "скоро") or not _complement_at(last.after, verb):
        return
    if first.form in _AFTER_VERB or is_time(phrase) or is_manner(phrase):
        yield put_after(context, phrase, last, 1.2 if first.form in _AFTER_VERB else 1.5 if is_time(phrase) else 1.8)


@RULES.at("VERB", unless=[outside_dialogue])
def manner_in_speech_tag(verb: Word, sentence: Sentence, context: Context) -> Proposals:
    """«— тихо сказал он» and «— сказал он тихо»."""
    speaker = nominal_at(verb.after) if verb.index in sentence.tags and is_full_verb(verb) else None
    if not speaker or not is_subject(speaker, verb):
        return
    opening = verb.clause()[0]
    manner = adverbial_at(speaker.last.after if opening is verb else opening)
    if opening.before.form != DASH or not manner or not (is_manner(manner) or manner.head.form in ("вдруг", "наконец")):
        return
    last = manner.last if opening is verb else speaker.last
    if ends_clause(last) or last.after.after.form == DASH:
        if opening is verb:
            yield put_before(context, manner, verb, 0.7)
        elif manner.last.after is verb:
            yield put_after(context, manner, speaker.last, 0.7)
