"""Moves adverbials, pronouns and particles within their clause."""

from collections.abc import Iterator

from stylo_tf.anonymization.edits.base import Context, Proposal, Rules, move_after, move_before
from stylo_tf.anonymization.syntax.clauses import (
    COORDINATORS,
    ENCLITICS,
    NEGATIONS,
    SUBORDINATORS,
    agrees_as_subject,
    is_finite,
    with_negation,
)
from stylo_tf.anonymization.syntax.disambiguation import attributes_of, preposition_of
from stylo_tf.anonymization.syntax.grammar import agree, case_of
from stylo_tf.anonymization.syntax.sentence import Sentence, Word

RULES = Rules("word order")

_OBJECT_PRONOUNS = "меня тебя его ее нас вас их мне тебе ему ей нам вам им это"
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
_TIME_NOUNS = {
    "время",
    "день",
    "вечер",
    "ночь",
    "утро",
    "минута",
    "год",
    "неделя",
    "месяц",
    "час",
    "момент",
    "раз",
    "миг",
}
_TIME_NOUNS |= {"мгновение", "пора", "лето", "зима", "обед", "ужин"}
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
_LINKING_VERBS = {
    "быть",
    "стать",
    "становиться",
    "казаться",
    "показаться",
    "бывать",
    "сделаться",
    "оказаться",
    "значить",
}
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


def _is_full_verb(word: Word) -> bool:
    return is_finite(word) and word.lemma not in _LINKING_VERBS and not word.has("impr")


def _is_manner_adverb(word: Word) -> bool:
    of_manner = word.form.endswith(("о", "ски")) and len(word.form) > 3 and word.form not in _NOT_OF_MANNER
    plain = word.pos == "ADVB" and word.sure and not word.grammemes & {"Ques", "Dmns", "Prdx"} and "-" not in word.form
    return plain and (of_manner or word.form in _PLAIN_ADVERBS) and not word.children


def _subject_before(verb: Word) -> Word | None:
    """The word right before a verb or its «не», if that is its subject."""
    subject = with_negation(verb).before
    is_subject = subject.is_subject_pronoun or (subject.relation == "nsubj" and subject.head is verb)
    return subject if is_subject and agrees_as_subject(subject, verb) else None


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
        and _is_full_verb(verb.before)
        and verb.pos in ("NOUN", "NPRO")
    ):
        yield Proposal(move_before(context.passage, adverb, adverb, verb.before), 0.7)
    elif (
        _is_full_verb(verb) and verb.before.form not in _BINDING and verb.before.pos != "ADVB" and _subject_before(verb)
    ):
        yield Proposal(move_before(context.passage, adverb, adverb, verb), 0.9)


@RULES.at("ADVB")
def adverb_after_verb(adverb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    verb, speaker = adverb.after, adverb.after.after
    if not _is_manner_adverb(adverb) or not _is_full_verb(verb) or adverb.before.form in _BINDING:
        return
    if adverb.index in sentence.tags and adverb.before.form == "—" and speaker.pos in ("NOUN", "NPRO"):
        if speaker.after.form in (".", ",", ":") and _closes_phrase(speaker):
            yield Proposal(move_after(context.passage, adverb, adverb, speaker), 0.7)
    elif verb.after.pos == "PREP" and context.register.dated and agrees_as_subject(adverb.before, verb):
        yield Proposal(move_after(context.passage, adverb, adverb, verb), 1.5)


def _is_object_of(pronoun: Word, verb: Word) -> bool:
    governs = pronoun.head is verb and pronoun.relation in ("obj", "iobj") and not pronoun.children
    accusative = pronoun.form in ("меня", "тебя", "его", "ее", "нас", "вас", "их", "это")
    return governs and not preposition_of(pronoun) and (verb.has("tran") or not accusative)


def _may_own_next(pronoun: Word, word: Word) -> bool:
    """«Его», «ее», «их» and «это» would read as attributes before a noun."""
    return pronoun.form in ("его", "ее", "их", "это") and word.pos in ("NOUN", "ADJF", "PRTF", "NUMR", "UNKN")


@RULES.at(*_OBJECT_PRONOUNS.split())
def object_after_verb(pronoun: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    verb = pronoun.after.after if pronoun.after.form == "не" else pronoun.after
    if not (_is_full_verb(verb) or (verb.pos == "INFN" and verb.sure)) or not _is_object_of(pronoun, verb):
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
        if not verb.after.is_subject_pronoun:
            yield Proposal(move_after(context.passage, pronoun, pronoun, verb), 0.9)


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
    if _is_full_verb(verb) and (subject := _subject_before(verb)):
        # «Отец его любил» would read as "his father".
        if subject.pos == "NPRO" or pronoun.form not in ("его", "ее", "их", "это"):
            yield Proposal(move_before(context.passage, pronoun, pronoun, with_negation(verb)), 1.0)
    elif verb.pos == "INFN" and verb.before.lemma in (
        "мочь",
        "хотеть",
        "надо",
        "нужно",
        "стать",
        "начать",
        "должен",
        "чтобы",
    ):
        yield Proposal(move_before(context.passage, pronoun, pronoun, verb), 1.0)


@RULES.at("PREP")
def pronoun_phrase_across_verb(preposition: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он на нее посмотрел» and «Он посмотрел на нее»."""
    pronoun = preposition.after
    if (
        pronoun.pos != "NPRO"
        or pronoun.lemma not in ("я", "ты", "он", "она", "мы", "вы", "они", "это")
        or preposition.form == "у"
    ):
        return
    verb = pronoun.after.after if pronoun.after.form == "не" else pronoun.after
    if _is_full_verb(verb) and pronoun.head is verb and preposition.before.is_subject_pronoun:
        if verb.after.form not in (*ENCLITICS, "и") and verb.after.pos != "INFN":
            yield Proposal(move_after(context.passage, preposition, pronoun, verb), 0.9)
    verb = preposition.before
    if _is_full_verb(verb) and pronoun.head is verb and (subject := _subject_before(verb)) and subject.pos == "NPRO":
        if _closes_phrase(pronoun) and pronoun.lemma != "это":
            yield Proposal(move_before(context.passage, preposition, pronoun, with_negation(verb)), 1.2)


def _opens_clause(word: Word) -> bool:
    return word.before.is_mark or word.before.form in ("но", "а", "что", "и")


@RULES.at(*_TIME_ADVERBS.split())
def adverb_across_subject(adverb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Теперь он знал» and «Он теперь знал»."""
    before, after = adverb.before, adverb.after
    if (
        after.is_subject_pronoun
        and _opens_clause(adverb)
        and agrees_as_subject(after, after.after)
        and _is_full_verb(after.after)
    ):
        if adverb.form not in ("потом", "затем", "тогда", "наконец", "однажды", "скоро"):
            yield Proposal(move_after(context.passage, adverb, adverb, after), 1.0)
    verb = after.after if after.form == "не" else after
    if before.is_subject_pronoun and _opens_clause(before) and is_finite(verb) and agrees_as_subject(before, verb):
        if not sentence.is_question and (adverb.form != "вдруг" or verb.has("past")):
            yield Proposal(move_before(context.passage, adverb, adverb, before), 0.9)


@RULES.at("PREP")
def time_phrase_across_subject(preposition: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«В тот день он работал» and «Он в тот день работал»."""
    noun = next((word for word in preposition.following() if word.pos != "ADJF"), None)
    if (
        not noun
        or noun.lemma not in _TIME_NOUNS
        or preposition.form not in ("в", "через", "после", "на", "за", "к", "с")
    ):
        return
    before, after = preposition.before, noun.after
    if after.is_subject_pronoun and preposition.before.is_mark and _is_full_verb(after.after):
        yield Proposal(move_before(context.passage, after, after, preposition), 1.2)
    elif before.is_subject_pronoun and _opens_clause(before) and _is_full_verb(after):
        yield Proposal(move_after(context.passage, before, before, noun), 0.9)


@RULES.at("я", "ты", "он", "она", "мы", "вы", "они")
def subject_before_verb(pronoun: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    verb = pronoun.before
    if (
        not _is_full_verb(verb)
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


@RULES.at("ADJF", "его", "ее", "их")
def possessive_before_noun(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Лицо его побледнело» becomes «Его лицо побледнело»."""
    noun = word.before
    if (
        noun.pos != "NOUN"
        or noun.is_name
        or not noun.sure
        or noun.before.pos in ("ADJF", "PRTF")
        or attributes_of(noun)
    ):
        return
    if word.form in ("его", "ее", "их"):
        verb = word.after.after if word.after.form == "не" else word.after
        no_other_role = verb.pos == "VERB" and verb.has("intr") and case_of(noun.readings[0]) == "nomn"
        fits = word.head is noun and (no_other_role or (bool(preposition_of(noun)) and verb.has("VERB", "intr")))
    else:
        agrees = any(agree(one, other) for one in word.readings for other in noun.readings)
        ends = word.after.pos in ("VERB", "PREP", "PRCL", "ADVB") or (word.after.is_mark and not noun.before.is_mark)
        fits = word.lemma in ("мой", "твой", "свой", "наш", "ваш", "этот") and word.form != "это" and agrees and ends
        fits = fits and word.head is noun
    if fits and noun.before.form not in ("во", "со", "об", "ко", "о"):
        yield Proposal(move_before(context.passage, word, word, noun), 0.7)


@RULES.at("бы")
def conditional_particle_across_verb(particle: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    before, after = particle.before, particle.after
    verb = after.after if after.form == "не" else after
    in_condition = any(word.form in SUBORDINATORS for word in particle.clause())
    if before.is_subject_pronoun and is_finite(verb) and verb.has("past") and not in_condition:
        yield Proposal(move_after(context.passage, particle, particle, verb), 0.7)
    elif is_finite(before) and (subject := _subject_before(before)) and subject.pos == "NPRO":
        yield Proposal(move_after(context.passage, particle, particle, subject), 0.7)
