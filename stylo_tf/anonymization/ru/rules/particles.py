"""Drops and adds particles that give a mere shade of emphasis."""

import re
from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Patch, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.rules.small_words import ASKING, DATIVES, PARTICLES, added, is_spoken, phrase_list, reads
from stylo_tf.anonymization.ru.syntax.clauses import ENCLITICS, has_predicate, is_finite, verb_after
from stylo_tf.anonymization.ru.syntax.seams import delete, in_case_of, insert_after, insert_before, replace

RULES = Rules(families.OPTIONAL_WORDS)

# With these, «-то» makes another word.
_INDEFINITE = re.compile(
    "к(?:то|ого|ому|ем|ом|уда|огда|ак.*|отор.*)|ч(?:то|его|ему|ем|ей|ь.*)|где|почему|отчего|зачем|откуда|с[кт]ольк.*"
    "|так.*|т(?:о|а|е|у|от|ого|ому|ем|ой|ом|ех|ам|огда|уда)|вообще|очень|больно|все|од[ин].*|сам.*"
)
_COAXED = word_set(
    "дай посмотри посмотрите погляди поглядите взгляни взгляните послушай послушайте скажи расскажи покажи принеси "
    "подай позови пойдем пойдемте давай давайте погоди постой попробуй садись сходи"
)
_FILLERS = phrase_list(
    "право, признаться, признаюсь, знаете, знаешь, знаете ли, знаешь ли, видите ли, видишь ли, так сказать, "
    "собственно, собственно говоря, в общем, в общем-то, кстати, между прочим, честно говоря, надо сказать, короче, "
    "понимаете, понимаешь, в сущности, впрочем"
)
_SIGHS = word_set("ах ох эх ой о э")


def _leads_question(word: Word, sentence: Sentence) -> bool:
    """A question word that opens a direct question, perhaps after «а», «да» or a preposition."""
    earlier = [one for one in word.preceding() if not one.is_mark]
    opens = len(earlier) <= 1 and all(
        one.form in ("а", "да", "но", "так", "ну") or one.pos == "PREP" for one in earlier
    )
    return opens and word.clause()[-1].after.form == "?" and not word.after.is_mark


@RULES.at("же", "ж")
def drop_question_particle(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    clause, host = word.clause(), word.before
    asks = (
        (host.form in ASKING or host.lemma in ("какой", "что", "кто")) and sentence.is_question and host in clause[:2]
    )
    asks = asks and not word.after.form.endswith("-то")
    if asks and not word.after.is_mark and not reads(host, "как же", "как ж") and len(clause) >= 3:
        if has_predicate(clause) or host.form in ("где", "кто", "куда", "почему", "зачем", "откуда"):
            yield Proposal([delete(word, word)], 0.9)


@RULES.at(*sorted(ASKING - {"как", "когда", "сколько"}))
def add_question_particle(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """In dialogue only: in a plain inquiry, and after «когда» or «сколько», «же» sounds impatient."""
    if not _leads_question(word, sentence) or not is_spoken(word, sentence, context) or sentence.has_any(ENCLITICS):
        return
    bound = word.after.form in ("там", "тут", "такой", "за", "еще", "то", "из", "бишь", "не", "и")
    if sentence.in_dialogue and not bound and word.after.pos != "NOUN":
        if word.form != "что" or has_predicate(word.clause()):
            yield Proposal([insert_after(word, "же")], 1.4, most_per_word=0.003)


@RULES.at("куда", "где", "откуда", "почему", "отчего", "зачем", "чего", "кого", "кому")
def toggle_this_in_question(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Куда это ты идешь?»"""
    if not _leads_question(word, sentence) or not is_spoken(word, sentence, context):
        return
    verb = next(filter(is_finite, word.clause()), None)
    if verb and word.after.form == "это" and word.after.after.is_subject_pronoun and not verb.has("tran"):
        yield Proposal([delete(word.after, word.after)], 1.0)
    elif (
        verb and word.after.is_subject_pronoun and word.after.form != "я" and not sentence.has_any({"это", "же", "бы"})
    ):
        yield added(insert_after(word, "это"), 1.6)


@RULES.at("же", "ж")
def drop_urging_particle(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Скажи же», «вы же помните», «сразу же», «в первый же день»."""
    host = word.before
    soon = host.form in ("тотчас", "сразу", "немедленно", "сегодня", "завтра") and not word.after.is_mark
    soon = soon and (host.before.form != "и" or host.form not in ("сегодня", "завтра"))
    first = host.lemma in ("первый", "следующий") and host.before.pos == "PREP" and word.after.pos == "NOUN"
    reminds = host.form in ("я", "ты", "мы", "вы") and host is sentence.first and is_spoken(word, sentence, context)
    reminds = reminds and is_finite(verb_after(word)) and not sentence.is_question
    if soon or first or reminds or (host.has("impr") and host.sure):
        yield Proposal([delete(word, word)], 1.0)


@RULES.at("же")
def drop_topic_particle(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Брат же остался дома»."""
    host = word.before
    topic = host.pos == "NOUN" or host.form in ("сам", "сама", "теперь", "если", "когда", "вообще")
    if (
        topic
        and host.form not in ("охота", "угораздило")
        and sentence.first in (host, host.before)
        and not sentence.is_question
        and not sentence.in_dialogue
    ):
        if len(word.clause()) >= 4 and has_predicate(word.clause()):
            yield Proposal([delete(word, word)], 1.2)


@RULES.at("ведь")
def drop_after_all(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """Not after a comma, where it gives a reason, nor in a question, where it expects a yes."""
    before, clause = word.before, word.clause()
    if word.after.is_mark or sentence.is_question or before.form in ("так", "не", "а", "вот", "и", "как", "да"):
        return
    if word.after.form not in PARTICLES and len(clause) >= 3 and (word is sentence.first or not before.is_mark):
        yield Proposal([delete(word, word)], 1.3 if word is sentence.first else 1.1)


@RULES.at("уж")
def drop_intensifier(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    before, after = word.before, word.after
    if after.is_mark or before.form in ("так", "не", "да", "вот", "как", "где", "куда", "какой") or after.form == "и":
        return
    strengthens = before.form in ("очень", "слишком", "совсем", "если", "раз", "коли", "лучше", "больно", "теперь")
    strengthens |= after.form in ("очень", "слишком", "совсем", "лучше", "конечно", "наверно", "если", "давно")
    if strengthens or (is_spoken(word, sentence, context) and verb_after(word).has("impr")):
        yield Proposal([delete(word, word)], 1.1)


@RULES.at("если", "раз", "очень")
def add_intensifier(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Раз уж ты пришел», «не очень-то»."""
    if not is_spoken(word, sentence, context) or word.after.is_mark or sentence.has_any({"уж", "уже", "бы", "б"}):
        return
    if word.form == "очень":
        if word.before.form == "не" and word.after.pos in ("VERB", "ADVB", "ADJS"):
            yield added(replace(word, word, f"{word.text}-то"), 1.2)
    elif word.before.is_mark and word.after.is_subject_pronoun:
        if (word.form == "раз" and word.relation == "mark") or word.after.after.form in ("так", "непременно"):
            yield added(insert_after(word, "уж"), 1.2)


@RULES.at("NOUN", "NPRO", "VERB", "ADVB", "PRCL", "ADJS", "INFN", "PRED", "ADJF", "CONJ", "UNKN")
def drop_attached_particle(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Скажи-ка», «теперь-то», «пришел-таки» and «да-с»."""
    stem, _, particle = word.form.rpartition("-")
    if not stem or word.is_name or stem in ("на", "ну", "все", "так", "то", "опять") or context.usage.form(stem) < 20:
        return
    # «Умен-то умен» and «вот то-то и оно» need it.
    bound = {word.before.form, word.after.form, word.after.after.form} & {"и", "вот", "не", stem}
    if (particle == "то" and not bound and not _INDEFINITE.fullmatch(stem)) or particle in ("ка", "с", "таки"):
        if len(stem) > 1 or stem == "я":
            yield Proposal([replace(word, word, word.text[: len(stem)])], 1.5 if particle == "с" else 1.2)


@RULES.at(*sorted(_COAXED))
def add_coaxing_particle(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Посмотри-ка»."""
    opens = word.before.is_mark or word.before.form in ("а", "ну", "ты")
    if (
        not opens
        or not sentence.in_dialogue
        or sentence.has_any({"!"})
        or word.after.form in (*PARTICLES, "срок")
        or word.before.before.form == word.form
    ):
        return
    if not any(
        one.form.endswith("-ка") or one.lemma in ("пожалуйста", "ради", "бог", "господь") for one in sentence.words
    ):
        yield added(replace(word, word, in_case_of(word, f"{word.form}-ка")), 1.6)


@RULES.at("вот")
def drop_pointing(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Я вот думаю», «вот уже год»."""
    before, after = word.before, word.after
    filler = (before.is_subject_pronoun or before.form in DATIVES) and (
        is_finite(verb_after(word)) or after.pos == "ADVB"
    )
    if (filler and after.form not in (*ASKING, "так")) or (after.form == "уже" and not before.is_mark):
        yield Proposal([delete(word, word)], 1.0)


@RULES.at("но", "ты", "вы", "я", "это")
def add_after_all(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Но ведь я не знал», «Ты же помнишь, как…»: an objection, or a reminder of what the hearer knows."""
    if word is not sentence.first or not is_spoken(word, sentence, context) or sentence.is_question:
        return
    if sentence.has_any({"ведь", "же", "ж", "все-таки", "зато"}):
        return
    after = word.after
    if word.form == "но":
        objects = (after.is_subject_pronoun or after.form in ("это", "у")) and sentence.opens_paragraph
        if objects and not any(one.has("impr") or one.has("futr") for one in word.clause()):
            yield added(insert_after(word, "ведь"), 1.2)
        return
    verb = after.after if after.form in ("сам", "сама", "сами", "уже", *DATIVES) else after
    reminds = word.form in ("ты", "вы") and verb.lemma in ("знать", "понимать", "помнить", "видеть", "обещать")
    reminds |= word.form == "я" and verb.lemma in ("говорить", "предупреждать", "обещать") and verb.has("past")
    if reminds and verb.pos == "VERB" and (verb.after.after.form in ASKING or verb is not after):
        for patch in (insert_before(word, "ведь"), insert_after(word, "ведь"), insert_after(word, "же")):
            yield added(patch, 1.3)


@RULES.at(*sorted({phrase.split()[0] for phrase in _FILLERS}))
def drop_filler(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Я, знаете ли, устал»."""
    last = reads(word, *(f"{phrase} ," for phrase in _FILLERS))
    after, host = last.after, word.before.before
    if not last or after.is_mark or after.pos == "CONJ" or after.form in ASKING or after.lemma in ("который", "какой"):
        return
    if word is sentence.first:
        if word.form not in ("впрочем", "кстати", "между", "короче") and len(after.clause()) >= 3:
            yield Proposal([delete(word, last)], 1.3)
    elif word.before.form == "," and (host.is_subject_pronoun or host.form in ("это", *DATIVES)):
        if host is sentence.first or host.before.pos == "CONJ":
            yield Proposal([Patch(host.end, last.end, "", host.index + 1, after.index)], 1.2)


@RULES.at(*sorted(_SIGHS))
def drop_sigh(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Ах, как хорошо!»: the exclamation holds without it."""
    after = word.after.after
    if word is sentence.first and word.after.form == "," and not after.is_mark and after.form not in ("ты", "вы", "да"):
        if (
            after.form in ("как", "нет", "если", "сколько", "боже", "господи")
            or after.lemma == "какой"
            or after.has("impr")
        ):
            yield Proposal([delete(word, word.after)], 1.2)
