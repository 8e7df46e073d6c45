"""Drops and adds complements that a verb already implies: «кивнуть головой», «спуститься вниз», «сказать ему»."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.rules.small_words import ACCUSATIVES, DATIVES, is_negated, noun_from, reads
from stylo_tf.anonymization.ru.syntax.seams import delete, insert_after

RULES = Rules(families.OPTIONAL_WORDS)

# Verbs, and the complements that may go. One that is marked + may also come, where the verb has no other.
_TABLE = {
    "кивнуть кивать закивать": "+головой, головою",
    "моргать заморгать": "+глазами",
    "оглядеться осмотреться озираться": "+вокруг, кругом, по сторонам",
    "оглянуться обернуться оглядываться попятиться пятиться отступить отшатнуться откинуться отпрянуть": "назад",
    "вернуться возвратиться возвращаться воротиться": "обратно, назад",
    "вернуть": "обратно, назад",
    "спуститься спускаться": "+вниз",
    "опустить опуститься опускать опускаться упасть падать свесить": "вниз",
    "поднять поднимать подниматься подняться подбросить взлететь задрать подпрыгнуть": "вверх, кверху",
    "подумать": "про себя",
    "вскочить": "+с места, на ноги, со своего места",
    "встать привстать": "с места, со своего места",
    "подняться": "с места, на ноги, со своего места",
    "уйти убежать отойти прогнать отбросить отогнать отшвырнуть улететь умчаться": "прочь",
    "выгнать выбежать": "вон",
    "отойти отвернуться отскочить отложить отбросить отодвинуть": "в сторону",
    "войти заглянуть": "внутрь",
    "выйти вырваться": "наружу",
    "ответить отвечать возразить": "на это",
    "улыбнуться усмехнуться промолчать": "в ответ",
    "представить представлять вообразить воображать уяснить": "себе",
    "купить завести приобрести выбрать заказать": "себе",
    "взять захватить прихватить брать привезти принести унести увезти": "с собой, с собою",
    "переглянуться переглядываться шептаться разговаривать спорить": "между собой, между собою, друг с другом",
    "познакомиться поссориться встретиться обняться": "друг с другом",
    "повторить повторять": "снова, опять",
    "продолжать": "дальше, далее",
    "собраться соединить соединиться": "вместе",
    "подойти придвинуться": "ближе, поближе",
    "схватить схватиться ухватиться нащупать": "рукой, рукою, руками",
    "топать затопать": "ногами",
    "указать показать ткнуть": "рукой, рукою",
}
_COMPLEMENTS = {
    verb: [phrase for verbs, phrases in _TABLE.items() if verb in verbs.split() for phrase in phrases.split(", ")]
    for verb in " ".join(_TABLE).split()
}
_TELLING = word_set("сказать говорить ответить отвечать крикнуть шепнуть заметить возразить объяснить кричать заявить")
_MONTHS = word_set("январе феврале марте апреле мае июне июле августе сентябре октябре ноябре декабре")


def _slot(verb: Word) -> Word:
    """The word after which a complement stands: the verb, or a pronoun that follows it."""
    return verb.after if verb.after.is_subject_pronoun or verb.after.form in DATIVES else verb


def _of_thing(verb: Word) -> bool:
    return any(word.has("inan") and word.relation == "nsubj" for word in verb.clause())


@RULES.at("VERB", "INFN", "GRND")
def drop_implied_complement(verb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if verb.lemma not in _COMPLEMENTS:
        return
    first = _slot(verb).after
    if verb.has("tran") and first.pos in ("NOUN", "NPRO") and first.form != "себе" and not first.has("ablt"):
        first = first.after
    last = reads(first, *(phrase.lstrip("+") for phrase in _COMPLEMENTS[verb.lemma]))
    after = last.after
    # «Возьми меня с собой» and «правда вышла наружу» need theirs.
    taken = first.before if first.before.has("NOUN", "inan") else noun_from(after)
    if first.form == "с" and last.lemma == "себя" and not taken.has("inan"):
        return
    if last.form == "наружу" and not any(word.is_subject_pronoun or word.has("anim") for word in verb.clause()):
        return
    if last and not (after.form == "и" and after.after.pos in ("ADVB", "PREP", "NOUN")):
        if after.pos not in ("NOUN", "ADJF", "NPRO") or last.form in (
            "себе",
            "собой",
            "собою",
            "вверх",
            "кверху",
            "вниз",
        ):
            if first.form != "себе" or after.form not in ("в", "на", "под", "за"):
                yield Proposal([delete(first, last)], 0.9, (verb,))


@RULES.at("VERB", "INFN", "GRND")
def add_implied_complement(verb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    phrases = [phrase[1:] for phrase in _COMPLEMENTS.get(verb.lemma, ()) if phrase.startswith("+")]
    if not phrases or not verb.sure or context.register.formal or _of_thing(verb):
        return
    slot, clause = _slot(verb), verb.clause()
    alone = all(one.pos not in ("PREP", "ADVB") or one.index > slot.index or one.form.endswith("о") for one in clause)
    ends = slot.after.is_mark or (slot.after.form == "и" and slot.after.after.pos == "VERB")
    taken = {word for phrase in _COMPLEMENTS[verb.lemma] for word in phrase.lstrip("+").split()} | {
        "домой",
        "сюда",
        "туда",
    }
    if alone and ends and taken.isdisjoint(one.form for one in clause):
        for phrase in phrases:
            yield Proposal([insert_after(slot, phrase)], 1.2, (verb,), 0.003)


@RULES.at(*sorted(DATIVES | ACCUSATIVES))
def drop_addressee(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«— Нет, — ответил он мне»: the talk itself shows who is spoken to."""
    verb = word.before.before if word.before.is_subject_pronoun else word.before
    if verb.pos != "VERB" or not (word.index in sentence.tags or word.after.form == ":"):
        return
    addressed = (
        verb.lemma in ("спросить", "спрашивать", "перебить", "прервать")
        if word.form in ACCUSATIVES
        else verb.lemma in _TELLING
    )
    named = (
        word.form not in ("его", "ее", "их")
        or word.after.is_mark
        or word.after.is_name
        or word.after.is_subject_pronoun
    )
    if addressed and named and word.after.pos != "PREP" and word.after.form != "вслед":
        yield Proposal([delete(word, word)], 1.1)


@RULES.at("это", "этого", "об")
def drop_known_object(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Я это знаю», «он не заметил этого»."""
    last = word.after if reads(word, "об этом") else word
    if last.form == "об":
        return
    verb = word.before if word.before.pos == "VERB" else last.after.after if last.after.form == "не" else last.after
    subject = (verb if verb is word.before else word).before
    subject = subject.before if subject.form == "не" else subject
    end = last if verb is word.before else verb
    if verb.pos == "VERB" and verb.lemma in (
        "знать",
        "понимать",
        "помнить",
        "заметить",
        "замечать",
        "понять",
        "забыть",
    ):
        if subject.is_subject_pronoun and end.after.form in (".", "!", ";") and not sentence.is_question:
            yield Proposal([delete(word, last)], 1.4)


@RULES.at("есть")
def drop_there_is(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«У меня есть одна просьба»."""
    after = word.after
    had = word.before.pos == "NPRO" and word.before.before.form == "у"
    # Without «есть», «один друг» is the only one.
    raised = after.lemma == "один" and after.after.lemma in ("просьба", "вопрос", "идея", "мысль", "предложение")
    counted = after.pos == "NUMR" or raised or after.lemma == "свой" or after.form == "к"
    if had and counted and not sentence.is_question and not is_negated(word):
        yield Proposal([delete(word, word)], 1.2)


@RULES.at("месяце", "времени", "тому", "назад")
def toggle_time_filler(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«В мае месяце», «час времени», «год тому назад»."""
    before = word.before
    span = before.lemma in ("год", "день", "месяц", "неделя", "час", "минута", "полчаса", "полгода", "век")
    if word.form == "назад":
        if span and context.register.dated:
            yield Proposal([insert_after(before, "тому")], 0.9)
    elif word.form == "тому":
        if span and word.after.form == "назад":
            yield Proposal([delete(word, word)], 0.6)
    elif before.form in _MONTHS or (word.form == "времени" and before.lemma in ("час", "минута", "полчаса", "период")):
        yield Proposal([delete(word, word)], 0.8)
