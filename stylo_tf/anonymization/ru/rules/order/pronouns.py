"""Moves unstressed pronouns, bare or with a preposition, across the word that governs them."""

from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import (
    ACCUSATIVES,
    DATIVES,
    LEANING,
    LIKE_ATTRIBUTES,
    MEDIAL_ADVERBS,
    OBJECT_PRONOUNS,
    THIRD_PERSON,
    TIME_ADVERBS,
    Context,
    Phrase,
    Proposals,
    Rules,
    Sentence,
    Word,
    alone,
    ends_clause,
    is_finite,
    is_manner_adverb,
    put_after,
    put_before,
    reads,
    starts_nominal,
    subject_ending_at,
    verb_after,
    weak_pronoun_at,
    with_negation,
    word_class,
    word_set,
)

RULES = Rules(families.WORD_ORDER)

_SENTENCE_ADVERBS = (TIME_ADVERBS | MEDIAL_ADVERBS) - word_set("еще тоже также просто вечером утром ночью днем")
_LINKS = word_set("что кто как где куда зачем почему чтобы чтоб если когда")
_MODALS = word_class("modal_verbs") | word_set("должен должный быть любить рад готовый намерен обещать")
_AFTER_SUBJECT = word_set("бы же ведь сам сама сами тоже также еще просто")
_STATES = word_set("надо нужно можно нельзя пора трудно легко приятно невозможно необходимо")


def _may_govern(verb: Word, pronoun: Phrase) -> bool:
    if pronoun.size > 1:
        # «Мы с вами» is one subject, and «у меня» may own the noun beside it.
        return not (pronoun.first.form in ("с", "со") and verb.has("plur")) and pronoun.first.form != "у"
    if pronoun.head.form == "это":
        return verb.has("tran") and not verb.has("neut") and pronoun.head.relation == "obj"
    return verb.has("tran") or pronoun.head.form not in ACCUSATIVES | {"себя"}


def _hosts(word: Word, verb: Word, pronoun: Phrase) -> bool:
    """Whether a pronoun may lean on this word, on its way to the verb."""
    # «Завтра мне ехать» has no other subject.
    governed = verb.pos == "INFN" and pronoun.head.form not in DATIVES
    if word.form in _SENTENCE_ADVERBS or is_manner_adverb(word):
        joined = word.before.form == "и" and word.before.before.pos != "ADVB" and verb.pos == "VERB"
        return governed or joined or _hosts(word.before, verb, alone(verb))
    if word.lemma == "который" or (word.form in _LINKS and word.before.is_mark):
        return governed or (verb.pos == "VERB" and verb.lemma not in _MODALS)
    if verb.pos == "INFN":
        # In «пора нам ехать» and «мешал мне спать» the pronoun is not the infinitive's.
        if not governed and pronoun.size == 1:
            return word.lemma in _MODALS and not word.has("neut")
        return word.lemma in _MODALS or word.form in _STATES or word.has("VERB", "intr")
    subject = subject_ending_at(word.before if word.form in _AFTER_SUBJECT else word, verb)
    if not subject or subject.head.pos == "NPRO":
        return bool(subject)
    # «Отец его любил» would read as "his father", and «письмо к нему пришло» as "the letter to him".
    person = subject.head.has("anim") and subject.head.lemma not in ("бог", "господь", "черт")
    return pronoun.head.form not in LIKE_ATTRIBUTES and (pronoun.size == 1 or person)


def _is_verb(word: Word) -> bool:
    return (is_finite(word) and not word.has("impr") and word.lemma != "быть") or word.pos == "INFN"


@RULES.at("VERB", "INFN", modern=True)
def pronoun_before_verb(verb: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Я понимаю тебя» becomes «Я тебя понимаю»."""
    pronoun, start = weak_pronoun_at(verb.after), with_negation(verb)
    if not pronoun or not _is_verb(verb) or not _hosts(start.before, verb, pronoun) or not _may_govern(verb, pronoun):
        return
    after = pronoun.last.after
    if after.is_mark or ends_clause(pronoun.last):
        yield put_before(context, pronoun, start, 1.0)
    # With more to follow, «он к ней подошел с письмом» is the order of speech and of old tales.
    elif context.register.dated and pronoun.head.form != "себя" and pronoun.first.form != "для":
        if pronoun.size == 1 or not starts_nominal(after):
            yield put_before(context, pronoun, start, 1.3 if pronoun.size == 1 and verb.pos == "VERB" else 1.6)


@RULES.at("PREP", *OBJECT_PRONOUNS, modern=True)
def pronoun_after_verb(first: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Я тебя понимаю» becomes «Я понимаю тебя»."""
    if not (pronoun := weak_pronoun_at(first)):
        return
    verb = verb_after(pronoun.last)
    verb = verb_after(verb) if verb.form in _SENTENCE_ADVERBS or is_manner_adverb(verb) else verb
    last = verb.after if verb.lemma in _MODALS and verb.after.pos == "INFN" else verb
    if not _is_verb(verb) or not _hosts(first.before, verb, pronoun) or not _may_govern(last, pronoun):
        return
    after, linked = last.after, verb.pos != "INFN" and first.before.form in _LINKS
    crowded = after.form in LEANING | {"себе", "и", "или", "было", "будет"} or after.is_subject_pronoun
    fuses = pronoun.head.form.startswith(("эт", *THIRD_PERSON)) and starts_nominal(after)
    if (
        crowded
        or fuses
        or weak_pronoun_at(after)
        or reads(first.before, "кто его знает", "кто ее знает", "кто их знает")
    ):
        return
    # Today only a bare personal pronoun steps over the verb without a change of stress.
    plain = first.form in DATIVES | ACCUSATIVES and with_negation(verb) is first.after and not after.is_mark
    plain = plain and first.before.pos in ("NOUN", "NPRO", "VERB") and last.lemma not in ("нравиться", "понравиться")
    if context.register.dated or (plain and not linked):
        yield put_after(context, pronoun, last, 1.2 if linked else 1.0)
