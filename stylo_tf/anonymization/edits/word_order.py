"""Moves adverbs, pronouns and particles within their clause."""

from collections.abc import Iterator

from stylo_tf.anonymization.edits.base import Context, Proposal, Rules, move_after, move_before
from stylo_tf.anonymization.syntax.clauses import (
    COORDINATORS,
    ENCLITICS,
    NEGATIONS,
    SUBORDINATORS,
    agrees_as_subject,
    is_finite,
    is_full_verb,
    opens_clause,
    subject_before,
    verb_after,
    with_negation,
)
from stylo_tf.anonymization.syntax.sentence import Sentence, Word

RULES = Rules("word order")

_OBJECT_PRONOUNS = "меня тебя его ее нас вас их мне тебе ему ей нам вам им это себя себе"
_TIME_ADVERBS = (
    "теперь сейчас вчера сегодня завтра вдруг потом затем иногда тогда недавно вскоре сначала обычно раньше прежде"
)
_TIME_ADVERBS += " однажды снова опять нынче скоро впоследствии наконец вечером утром ночью днем здесь там"
_PLAIN_ADVERBS = {"снова", "опять", "вдруг", "сразу", "тотчас", "вслух", "молча", "шепотом", "невольно", "слегка"}
_NOT_OF_MANNER = {
    "только",
    "просто",
    "точно",
    "ровно",
    "именно",
    "особенно",
    "совершенно",
    "много",
    "мало",
    "немного",
    "давно",
}
_NOT_OF_MANNER |= {
    "верно",
    "видно",
    "должно",
    "действительно",
    "прямо",
    "несколько",
    "сколько",
    "столько",
    "достаточно",
}
_NOT_OF_MANNER |= {
    "довольно",
    "решительно",
    "напрасно",
    "равно",
    "относительно",
    "согласно",
    "подобно",
    "далеко",
    "близко",
}
_NOT_OF_MANNER |= {
    "недалеко",
    "мимо",
    "высоко",
    "низко",
    "лично",
    "собственно",
    "исключительно",
    "словно",
    "трудно",
    "легко",
    "редко",
}
_PREDICATIVES = {
    "трудно",
    "легко",
    "приятно",
    "страшно",
    "стыдно",
    "странно",
    "жаль",
    "тяжело",
    "необходимо",
    "невозможно",
}
_PREDICATIVES |= {"видно", "слышно", "заметно", "ясно", "интересно", "сложно", "больно", "досадно", "неловко", "смешно"}
_MODALS = {
    "мочь",
    "смочь",
    "хотеть",
    "стать",
    "начать",
    "должен",
    "желать",
    "решить",
    "стараться",
    "успеть",
    "уметь",
    "сметь",
}
# These take scope over the word after them, so nothing may come between or leave.
_BINDING = {
    *NEGATIONS,
    "очень",
    "так",
    "как",
    "даже",
    "только",
    "лишь",
    "слишком",
    "более",
    "менее",
    "довольно",
    "столь",
}
_BINDING |= {"весьма", "совсем", "почти", "именно", "все", "еще", "тоже", "также", "чуть", "едва", "уже", "и", "хоть"}
_LEANING = {
    *ENCLITICS,
    "самого",
    "самому",
    "самой",
    "самих",
    "самим",
    "всех",
    "всем",
    "обоих",
    "одного",
    "одну",
    "сам",
    "сама",
}


def _is_manner_adverb(word: Word) -> bool:
    of_manner = word.form.endswith(("о", "ски")) and len(word.form) > 3 and word.form not in _NOT_OF_MANNER
    plain = word.pos == "ADVB" and word.sure and not word.grammemes & {"Ques", "Dmns", "Prdx"} and "-" not in word.form
    return plain and (of_manner or word.form in _PLAIN_ADVERBS) and not word.children


def _closes_phrase(word: Word) -> bool:
    """Whether nothing after this word leans on it."""
    after = word.after
    if after.form == ",":
        return after.after.pos not in ("ADVB", "ADJF", "PRTF") and after.after.form not in ("как", "а", "кто", "чем")
    return after.is_mark or (after.pos == "PREP" and after.form not in ("от", "с", "со", "обо", "из"))


@RULES.at("ADVB")
def adverb_before_verb(adverb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    verb = adverb.before
    if not _is_manner_adverb(adverb) or not _closes_phrase(adverb):
        return
    if (
        adverb.index in sentence.tags
        and verb.before.before.is_mark
        and is_full_verb(verb.before)
        and verb.pos in ("NOUN", "NPRO")
    ):
        yield Proposal(move_before(context.passage, adverb, adverb, verb.before), 0.7)
    elif is_full_verb(verb) and verb.before.form not in _BINDING and verb.before.pos != "ADVB" and subject_before(verb):
        # At the end of its clause an adverb is the news, and it would cease to be.
        yield Proposal(move_before(context.passage, adverb, adverb, verb), 2.1 if adverb.after.is_mark else 0.9)


@RULES.at("ADVB")
def adverb_after_verb(adverb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    verb, speaker = adverb.after, adverb.after.after
    if not _is_manner_adverb(adverb) or not is_full_verb(verb) or adverb.before.form in _BINDING:
        return
    if adverb.index in sentence.tags and adverb.before.form == "—" and speaker.pos in ("NOUN", "NPRO"):
        if speaker.after.form in (".", ",", ":") and _closes_phrase(speaker):
            yield Proposal(move_after(context.passage, adverb, adverb, speaker), 0.7)
    elif verb.after.pos == "PREP" and agrees_as_subject(adverb.before, verb) and adverb.form.endswith("о"):
        yield Proposal(move_after(context.passage, adverb, adverb, verb), 1.3 if context.register.dated else 2.2)


def _is_object_of(pronoun: Word, verb: Word) -> bool:
    accusative = pronoun.form in ("меня", "тебя", "его", "ее", "нас", "вас", "их", "это", "себя")
    ambiguous = pronoun.form in ("его", "ее", "их", "это")
    governs = pronoun.head is verb and (pronoun.relation in ("obj", "iobj") or not ambiguous) and not pronoun.children
    return governs and pronoun.before.pos != "PREP" and (verb.has("tran") or not accusative)


def _may_own_next(pronoun: Word, word: Word) -> bool:
    """«Его», «ее», «их» and «это» would read as attributes before a noun."""
    return pronoun.form in ("его", "ее", "их", "это") and word.pos in ("NOUN", "ADJF", "PRTF", "NUMR", "UNKN")


@RULES.at(*_OBJECT_PRONOUNS.split())
def object_after_verb(pronoun: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    verb = verb_after(pronoun)
    if not (is_full_verb(verb) or (verb.pos == "INFN" and pronoun.before.lemma in _MODALS)) or not _is_object_of(
        pronoun, verb
    ):
        return
    free = (
        not pronoun.before.is_mark and pronoun.before.form not in _BINDING and pronoun.before.form not in COORDINATORS
    )
    if (
        free
        and verb.after.form not in (*ENCLITICS, "и")
        and not _may_own_next(pronoun, verb.after)
        and verb.after.pos != "INFN"
    ):
        # Today a pronoun goes last only after a subject of its own: «я понимаю тебя», but hardly «уволили его».
        neutral = context.register.dated or (pronoun.before.is_subject_pronoun and verb.has("tran"))
        if not verb.after.is_subject_pronoun:
            yield Proposal(move_after(context.passage, pronoun, pronoun, verb), 0.9 if neutral else 2.1)


@RULES.at(*_OBJECT_PRONOUNS.split())
def object_before_verb(pronoun: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    verb = pronoun.before
    if (
        not _is_object_of(pronoun, verb)
        or pronoun.after.form in (*_LEANING, "и", "или")
        or _may_own_next(pronoun, pronoun.after)
    ):
        return
    if pronoun.after.form == "," and not _closes_phrase(pronoun):
        return
    if is_full_verb(verb) and (subject := subject_before(verb)):
        # «Отец его любил» would read as "his father".
        if subject.pos == "NPRO" or (subject.has("anim") and pronoun.form not in ("его", "ее", "их", "это")):
            yield Proposal(move_before(context.passage, pronoun, pronoun, with_negation(verb)), 1.0)
    elif verb.pos == "INFN" and verb.before.lemma in _MODALS:
        yield Proposal(move_before(context.passage, pronoun, pronoun, verb), 1.0)


@RULES.at("PREP")
def pronoun_phrase_across_verb(preposition: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он на нее посмотрел» and «Он посмотрел на нее»."""
    pronoun = preposition.after
    if (
        pronoun.pos != "NPRO"
        or pronoun.lemma not in ("я", "ты", "он", "она", "мы", "вы", "они", "это")
        or preposition.form not in ("к", "ко", "на", "с", "со", "о", "об", "обо", "за", "от", "в", "про")
    ):
        return
    verb = verb_after(pronoun)
    # «Мы с вами» is one subject.
    if preposition.form in ("с", "со") and any(word.form in ("мы", "вы", "они") for word in preposition.clause()):
        return
    if is_full_verb(verb) and pronoun.head is verb and preposition.before.is_subject_pronoun:
        if verb.after.form not in (*ENCLITICS, "и") and verb.after.pos != "INFN":
            yield Proposal(move_after(context.passage, preposition, pronoun, verb), 0.9)
    verb = preposition.before
    if is_full_verb(verb) and pronoun.head is verb and (subject := subject_before(verb)) and subject.pos == "NPRO":
        if _closes_phrase(pronoun) and pronoun.lemma != "это":
            yield Proposal(move_before(context.passage, preposition, pronoun, with_negation(verb)), 1.2)


@RULES.at(*_TIME_ADVERBS.split())
def adverb_across_subject(adverb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Теперь он знал» and «Он теперь знал»."""
    before, after = adverb.before, adverb.after
    if (
        after.is_subject_pronoun
        and opens_clause(adverb)
        and agrees_as_subject(after, after.after)
        and is_full_verb(after.after)
    ):
        if adverb.form not in ("потом", "затем", "тогда", "наконец", "однажды", "скоро"):
            yield Proposal(move_after(context.passage, adverb, adverb, after), 1.0)
    verb = verb_after(before.after)
    if before.is_subject_pronoun and opens_clause(before) and is_finite(verb) and agrees_as_subject(before, verb):
        stressed = verb.after.is_mark or (adverb.form == "вдруг" and not verb.has("past"))
        if not sentence.is_question and not stressed:
            yield Proposal(move_before(context.passage, adverb, adverb, before), 0.9)


@RULES.at("я", "ты", "он", "она", "мы", "вы", "они")
def subject_before_verb(pronoun: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    verb = pronoun.before
    if (
        not is_full_verb(verb)
        or not agrees_as_subject(pronoun, verb)
        or pronoun.after.form in (*_LEANING, "и", "все", "с", "оба")
    ):
        return
    start = with_negation(verb)
    after_speech = (
        any(word.form in ("—", "”") for word in verb.clause()[0].preceding()) and verb.clause()[0] is not sentence.first
    )
    if after_speech or start.before.form in _BINDING or pronoun.after.is_mark or start.before.form in SUBORDINATORS:
        return
    if start.before.is_mark or start.before.pos in ("ADVB", "NOUN"):
        yield Proposal(move_before(context.passage, pronoun, pronoun, start), 1.1)


@RULES.at("уже", "опять", "снова", "всегда", "вдруг", "теперь", "тотчас", "невольно", "наконец", "сразу", "постоянно")
def time_adverb_before_verb(adverb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он был уже дома» becomes «Он уже был дома»."""
    verb, after = adverb.before, adverb.after
    binds_next = after.form in ("не", "ни", "же", "давно") or after.pos in ("NUMR", "NUMB", "COMP", "PRTF", "INFN")
    if is_finite(verb) and verb.before.form != "не" and subject_before(verb) and not binds_next and not after.is_mark:
        if adverb.form != "уже" or verb.lemma == "быть" or after.pos not in ("PREP", "ADVB"):
            yield Proposal(move_before(context.passage, adverb, adverb, verb), 0.9)


@RULES.at("уже", "всегда")
def time_adverb_after_copula(adverb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он уже был дома» becomes «Он был уже дома»."""
    verb = adverb.after
    if verb.lemma == "быть" and verb.has("past") and adverb.before.pos in ("NOUN", "NPRO"):
        if verb.after.pos in ("ADJS", "PRTS") or (verb.after.pos == "PREP" and adverb.form == "уже"):
            yield Proposal(move_after(context.passage, adverb, adverb, verb), 1.0)


@RULES.at("было")
def copula_across_predicative(copula: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Трудно было понять» and «было трудно понять»."""
    before, after = copula.before, copula.after
    if (
        before.form in _PREDICATIVES
        and before.before.form not in _BINDING
        and (after.pos == "INFN" or after.form == ",")
    ):
        yield Proposal(move_before(context.passage, copula, copula, before), 0.9)
    elif (
        after.form in _PREDICATIVES and after.after.pos == "INFN" and (before.is_mark or before.pos in ("NPRO", "NOUN"))
    ):
        yield Proposal(move_after(context.passage, copula, copula, after), 0.9)


@RULES.at("бы")
def conditional_particle_across_verb(particle: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    before, verb = particle.before, verb_after(particle)
    in_condition = any(word.form in SUBORDINATORS for word in particle.clause())
    if before.is_subject_pronoun and is_finite(verb) and verb.has("past") and not in_condition:
        yield Proposal(move_after(context.passage, particle, particle, verb), 0.7)
    elif is_finite(before) and (subject := subject_before(before)) and subject.is_subject_pronoun:
        yield Proposal(move_after(context.passage, particle, particle, subject), 0.7)
