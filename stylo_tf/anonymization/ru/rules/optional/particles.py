"""Drops and adds particles that give a mere shade of emphasis."""

from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import (
    ENCLITICS,
    Context,
    Proposal,
    Proposals,
    Rules,
    Sentence,
    Word,
    beside_mark,
    drop,
    has_predicate,
    in_question,
    insert_after,
    is_finite,
    noun_from,
    outside_dialogue,
    verb_after,
    word_class,
    word_set,
)

RULES = Rules(families.OPTIONAL_WORDS)

_ASKING = word_class("question_words")
_PARTICLES = ENCLITICS | word_set("вот ну да и даже именно только лишь хоть")


@RULES.at("же", "ж", unless=[beside_mark])
def drop_question_particle(word: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Где же ты был?»"""
    clause, host = word.clause(), word.before
    asks = (host.form in _ASKING - {"как"} or host.lemma in ("какой", "что", "кто")) and host in clause[:2]
    if asks and sentence.is_question and len(clause) >= 3 and not word.after.form.endswith("-то"):
        if has_predicate(clause) or host.form in ("где", "кто", "куда", "почему", "зачем", "откуда"):
            yield drop(word, 0.9)


@RULES.at(*_ASKING - {"как", "когда", "сколько"}, unless=[outside_dialogue])
def add_question_particle(word: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Где же ты был?» After «когда» or «сколько», it would sound impatient."""
    clause, after = word.clause(), word.after
    leads = word is sentence.first or (word.before is sentence.first and word.before.pos in ("CONJ", "PRCL", "PREP"))
    bound = after.is_mark or after.pos == "NOUN" or after.form in word_set("там тут такой за еще то из бишь не и")
    if leads and clause[-1].after.form == "?" and not bound and not sentence.has_any(ENCLITICS):
        if word.form != "что" or has_predicate(clause):
            yield Proposal([insert_after(word, "же")], 1.4, most_per_word=0.003)


@RULES.at("же", "ж")
def drop_urging_particle(word: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Скажи же», «вы же помните», «тотчас же», «в первый же день»."""
    host = word.before
    soon = host.form in ("тотчас", "сразу", "немедленно") and not word.after.is_mark
    first = host.lemma in ("первый", "следующий") and host.before.pos == "PREP" and word.after.pos == "NOUN"
    speaker = host.form in ("я", "ты", "мы", "вы") and host is sentence.first and sentence.in_dialogue
    reminds = speaker and is_finite(verb_after(word)) and not sentence.is_question
    if soon or first or reminds or (host.has("impr") and host.sure):
        yield drop(word, 1.0)


@RULES.at("ведь", unless=[in_question])
def drop_after_all(word: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Я ведь говорил». After a comma it gives a reason, and in a question it expects a yes."""
    before, after = word.before, word.after
    bound = after.is_mark or after.form in _PARTICLES or before.form in word_set("так не а вот и как да")
    if not bound and len(word.clause()) >= 3 and (word is sentence.first or not before.is_mark):
        yield drop(word, 1.3 if word is sentence.first else 1.1)


@RULES.at("ADJF", "как-то")
def drop_vagueness(word: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Какой-то странный звук», «как-то неловко»."""
    after = word.after
    if word.form == "как-то":
        if after.pos in ("ADVB", "PRED", "ADJS") and after.form.endswith("о") and not after.form.endswith("давно"):
            yield drop(word, 1.1)
    elif word.lemma == "какой-то" and noun_from(word) and after.has("Qual") and not after.has("Apro"):
        if word.before.pos not in ("ADJF", "PRTF") and word.before.form != "не":
            yield drop(word, 1.2)
