"""Moves adverbs and adverbial phrases across the subject and the verb. What ends a clause is its news, and stays."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.rules.moves import MARKED, if_dated, if_spoken, put_after, put_before
from stylo_tf.anonymization.ru.syntax.adverbials import (
    TIME_ADVERBS,
    adverbial_at,
    is_manner,
    is_place,
    is_time,
)
from stylo_tf.anonymization.ru.syntax.clauses import has_predicate, is_full_verb
from stylo_tf.anonymization.ru.syntax.constituents import (
    BINDING,
    LEANING,
    Phrase,
    alone,
    cases_of,
    ends_clause,
    heads_clause,
    heads_main_clause,
    is_subject,
    nominal_at,
    predicate_from,
    prepositional_at,
    subject_ending_at,
    weak_pronoun_at,
)
from stylo_tf.anonymization.ru.syntax.seams import opens_sentence

RULES = Rules(families.WORD_ORDER)

_OPENERS = ("ADVB", "PREP", "NOUN", "ADJF", "COMP", "NUMR")
_ONLY_FIRST = word_set("потом позже позднее")
_NEVER_FIRST = word_set("потом тогда наконец вдруг впервые скоро опять снова вновь")
_AFTER_VERB = word_set("теперь сейчас вчера сегодня завтра тогда недавно однажды нынче здесь там вдруг когда-то давеча")
_FRAMING = word_set("по для несмотря кроме помимо вместо при благодаря из-за без согласно между среди")
_MODALS = word_set("мочь смочь хотеть стать начать начинать желать решить стараться успеть уметь сметь продолжать")
_LINKING = word_set("быть выглядеть смотреться являться")
_PLAIN_PREPOSITIONS = word_set("в во на к ко по за из с со о об у под над через перед")


def _is_together(phrase: Phrase) -> bool:
    """«Мы с братом» is one subject."""
    return phrase.first.form in ("с", "со") and not is_manner(phrase) and not is_time(phrase)


def _narrows_adverbial(first: Word) -> bool:
    """In «вчера, в пять часов он ушел» the second phrase explains the first."""
    if first.before.form != "," or first.before.before.is_mark:
        return False
    earlier = first.before.before.clause()
    return not has_predicate(earlier) and any(word.pos == "PREP" or word.form in TIME_ADVERBS for word in earlier)


@RULES.at(*_OPENERS)
def adverbial_after_subject(first: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«В тот день отец работал» becomes «Отец в тот день работал»."""
    phrase = adverbial_at(first) if heads_clause(first) and not _narrows_adverbial(first) else None
    subject = phrase and nominal_at(phrase.last.after)
    if not phrase or not subject or subject.size > 3 or first.form in _ONLY_FIRST:
        return
    verb = predicate_from(subject.last.after)
    if not is_subject(subject, verb) or (first.before.form == "," and first.form in ("тогда", "там", "здесь")):
        return
    # At the head, «тогда» before an event means "and so"; further in, only "at that time".
    if first.form == "тогда" and not verb.has("impf", "past"):
        return
    if subject.head.is_subject_pronoun:
        fits = first.form not in _FRAMING and not _is_together(phrase) and phrase.size <= (5 if is_time(phrase) else 3)
        fits &= phrase.head.pos != "NPRO" or first.form == "после"
    else:
        named = subject.head.has("anim") and is_place(phrase) and phrase.size <= 3 and verb.has("past")
        fits = subject.head.pos == "NOUN" and (is_time(phrase) or is_manner(phrase) or named) and phrase.size <= 5
    crowded = subject.last.after.form in TIME_ADVERBS or subject.last.after.form in LEANING
    if fits and not crowded and first.form not in ("еще", "также", "просто", "вообще", "уже", "долго"):
        yield put_after(context, phrase, subject.last, 1.0 if is_time(phrase) else 1.3)


@RULES.at(*_OPENERS)
def adverbial_before_subject(first: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Отец вчера купил билет» becomes «Вчера отец купил билет»."""
    phrase = adverbial_at(first) if first.before.pos in ("NOUN", "NPRO") else None
    verb = phrase and predicate_from(phrase.last.after)
    subject = verb and subject_ending_at(first.before, verb)
    if not phrase or not verb or not subject or not heads_main_clause(subject.first) or sentence.is_question:
        return
    # «Недавно еще» is one phrase, and «сам» stresses a subject only at the head.
    if phrase.last.after.form in ("еще", "только") or subject.first.lemma == "сам":
        return
    personal = subject.head.is_subject_pronoun or (subject.head.is_name and subject.head.has("anim"))
    if first.form in ("там", "здесь") and not subject.head.is_subject_pronoun:
        return
    if not personal and (subject.head.pos != "NOUN" or (first.pos == "PREP" and phrase.head.head is not verb)):
        return
    if (verb.after.is_mark and verb.after.form != ",") or (first.form in ("там", "здесь") and verb.after.is_mark):
        return
    if first.form in _NEVER_FIRST:
        event = verb.has("past", "perf") and verb.before.form != "не"
        if event and subject.first is sentence.first and first.form not in ("потом", "тогда"):
            yield put_before(context, phrase, subject.first, 1.4)
    elif (is_time(phrase) and first.form not in ("по", "около")) or (
        subject.head.is_subject_pronoun and is_place(phrase) and not verb.after.is_mark
    ):
        yield put_before(context, phrase, subject.first, 1.0)


def _complement_at(word: Word, verb: Word) -> bool:
    """Whether a phrase of the verb's own begins here, to carry the clause's stress."""
    phrase = prepositional_at(word) if word.form in _PLAIN_PREPOSITIONS else nominal_at(word)
    if not phrase or phrase.head.pos != "NOUN" or is_time(phrase):
        return word.pos == "INFN" and word.head is verb
    if phrase.head.head is not verb and word.before.pos == "NOUN":
        return False
    return word.pos == "PREP" or (not phrase.head.relation.startswith("nsubj") and cases_of(phrase.head) != {"nomn"})


def _is_lexical(verb: Word) -> bool:
    return (is_full_verb(verb) or (verb.pos in ("INFN", "GRND") and verb.sure)) and verb.lemma not in _MODALS | _LINKING


@RULES.at("VERB", "INFN", "GRND")
def adverbial_before_verb(verb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он взял молча шляпу» becomes «Он молча взял шляпу»."""
    pronoun = weak_pronoun_at(verb.after)
    phrase = adverbial_at(pronoun.last.after if pronoun else verb.after)
    before = verb.before
    if not phrase or not _is_lexical(verb) or before.pos == "ADVB" or before.form in BINDING - {"и"}:
        return
    first, after = phrase.first, phrase.last.after
    subject = subject_ending_at(before, verb)
    placed = bool(subject) or verb.pos != "VERB" or before.form == "и" or before.lemma == "который"
    if not placed or first.form in (
        "раньше",
        "прежде",
        "позже",
        "позднее",
        "ранее",
        "накануне",
        "скоро",
        "здесь",
        "там",
    ):
        return
    when = is_time(phrase) and first.form not in ("до", "с", "со", "к", "за", "по", "около") and phrase.size <= 3
    goes_on = after.pos != "INFN" and _complement_at(after, verb) and (phrase.size == 1 or phrase.head.head is verb)
    if is_manner(phrase) or when or first.form in ("всегда", "часто", "постоянно", "невольно", "долго"):
        if goes_on:
            yield put_before(context, phrase, verb, 0.9)
        elif ends_clause(phrase.last) and first.form in ("вдруг", "наконец", "теперь", "невольно", "опять", "снова"):
            yield put_before(context, phrase, verb, 1.2)
        elif ends_clause(phrase.last) and is_manner(phrase):
            yield put_before(
                context, phrase, verb, if_dated(context, 1.6) if verb.has("perf") and verb.pos != "INFN" else MARKED
            )


@RULES.at("VERB")
def time_to_head(verb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Я купил вчера билет» becomes «Вчера я купил билет»."""
    pronoun = weak_pronoun_at(verb.after)
    phrase = adverbial_at(pronoun.last.after if pronoun else verb.after)
    subject = phrase and is_time(phrase) and subject_ending_at(verb.before, verb)
    if not phrase or not subject or not heads_main_clause(subject.first) or sentence.is_question:
        return
    if phrase.first.form not in _NEVER_FIRST | word_set("до с со к за около раньше прежде позже накануне там здесь"):
        if (
            phrase.last.after.pos != "INFN"
            and _complement_at(phrase.last.after, verb)
            and (phrase.size == 1 or phrase.head.head is verb)
        ):
            yield put_before(context, phrase, subject.first, 1.2)


@RULES.at(*_OPENERS)
def adverbial_after_verb(first: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Я вчера купил билет» becomes «Я купил вчера билет»."""
    phrase = adverbial_at(first)
    if not phrase or not _is_lexical(verb := phrase.last.after) or first.before.pos == "ADVB":
        return
    subject = subject_ending_at(first.before, verb)
    # With no verb before it, «и» means "even": «их и сейчас носят».
    joined = first.before.form == "и" and first.before.before.pos != "ADVB" and verb.pos == "VERB"
    joined = joined and heads_clause(first) and not first.before.before.is_mark
    in_phrase = (verb.pos == "GRND" and first.before.is_mark) or (verb.pos == "INFN" and first.before.pos == "VERB")
    in_phrase = in_phrase and first.form not in ("здесь", "там")
    if not (subject or joined or in_phrase or first.before.lemma == "который") or verb.after.form in LEANING:
        return
    pronoun = weak_pronoun_at(verb.after)
    last = pronoun.last if pronoun and pronoun.size == 1 else verb
    if first.pos == "PREP" and not is_manner(phrase) and not is_time(phrase):
        own = subject and subject.head.is_subject_pronoun and phrase.head.pos == "NOUN" and phrase.head.head is verb
        if own and not _is_together(phrase) and ends_clause(verb) and not sentence.is_question:
            yield put_after(context, phrase, verb, 1.1)
    elif _complement_at(last.after, verb) and last.after.pos not in ("NUMR", "NUMB"):
        # «Вызвал сразу врача» stresses the noun, and «сразу за домом» is a phrase of its own.
        if first.form in ("сразу", "тотчас") and last.after.form not in ("в", "во", "на", "к", "ко"):
            return
        if first.form == "до" and not context.register.dated:
            return
        if first.form in _AFTER_VERB or (is_time(phrase) and first.pos == "PREP" and subject and phrase.size <= 3):
            yield put_after(context, phrase, last, 1.8 if context.register.formal else 1.2)
        elif first.form in ("снова", "опять", "сразу", "постоянно", "наконец", "иногда", "обычно"):
            # Today only «наконец» comes easily between a verb and its object.
            if last.after.pos == "PREP" or first.form == "наконец" or context.register.dated:
                yield put_after(context, phrase, last, if_spoken(context, sentence, 1.6))
        elif (
            (is_time(phrase) and first.form != "скоро")
            or first.form in ("всегда", "невольно")
            or (first.form in ("уже", "часто") and last is verb and verb.after.pos == "PREP" and verb.pos == "VERB")
        ):
            yield put_after(context, phrase, last, if_dated(context, 1.5))
        elif is_manner(phrase) and last.after.pos != "INFN" and not opens_sentence(first):
            yield put_after(context, phrase, last, if_dated(context, 1.8))
    elif first.form in ("вдруг", "теперь", "тогда", "наконец") and last.after.after.form == "что" and subject:
        yield put_after(context, phrase, last, 1.2)


@RULES.at(*_OPENERS)
def opening_phrase_after_verb(first: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Вчера я купил билет» becomes «Я купил вчера билет», and «О брате он молчал» «Он молчал о брате»."""
    phrase = adverbial_at(first) if heads_main_clause(first) and not sentence.is_question else None
    if not phrase or not (subject := phrase.last.after).is_subject_pronoun:
        return
    verb = predicate_from(subject.after)
    if not is_full_verb(verb) or not _is_lexical(verb) or not is_subject(alone(subject), verb):
        return
    if is_time(phrase):
        short = first.form in _AFTER_VERB - {"тогда", "там", "здесь"} or (first.form == "в" and phrase.size <= 3)
        if short and verb is subject.after and _complement_at(verb.after, verb) and verb.after.pos != "NUMR":
            yield put_after(context, phrase, verb, 1.8 if context.register.formal else 1.4)
    elif first.form in _PLAIN_PREPOSITIONS and phrase.head.pos == "NOUN" and phrase.head.head is verb:
        if ends_clause(verb) and not is_manner(phrase) and not _is_together(phrase):
            yield put_after(context, phrase, verb, 1.4)


@RULES.at(*_OPENERS)
def swap_opening_adverbials(first: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Вчера в городе открылся музей» and «В городе вчера открылся музей»."""
    left = (weak_pronoun_at(first) or adverbial_at(first)) if heads_clause(first) else None
    right = left and (weak_pronoun_at(left.last.after) or adverbial_at(left.last.after))
    if not left or not right or not (verb := predicate_from(right.last.after)) or verb.after.is_mark:
        return
    for time, other in ((left, right), (right, left)):
        scene = is_place(other) or (other.size == 2 and other.first.form in ("к", "ко") and other.head.pos == "NPRO")
        when = is_time(time) and time.first.form not in _NEVER_FIRST | word_set("здесь там раньше прежде")
        if when and scene and not is_time(other) and (left.size == 1 or right.size == 1 or right.head.head is verb):
            yield put_before(context, right, first, 1.2)


@RULES.at("VERB")
def manner_in_speech_tag(verb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«— тихо сказал он» and «— сказал он тихо»."""
    speaker = nominal_at(verb.after) if verb.index in sentence.tags and is_full_verb(verb) else None
    if not speaker or not is_subject(speaker, verb):
        return
    opening = verb.clause()[0]
    manner = adverbial_at(speaker.last.after if opening is verb else opening)
    if opening.before.form != "—" or not manner or not (is_manner(manner) or manner.head.form in ("вдруг", "наконец")):
        return
    if opening is verb:
        if ends_clause(manner.last) or manner.last.after.after.form == "—":
            yield put_before(context, manner, verb, 0.7)
    elif manner.last.after is verb and (ends_clause(speaker.last) or speaker.last.after.after.form == "—"):
        yield put_after(context, manner, speaker.last, 0.7)
