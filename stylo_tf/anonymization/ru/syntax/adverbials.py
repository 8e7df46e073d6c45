"""Tells adverbials of time, place and manner, which belong to the verb wherever they stand."""

from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.syntax.grammar import cases_of
from stylo_tf.anonymization.ru.syntax.phrases import (
    BINDING,
    LEANING,
    NOMINAL,
    Phrase,
    alone,
    nominal_at,
    prepositional_at,
)
from stylo_tf.anonymization.ru.syntax.word_classes import word_class, word_set

# With the few others that set the scene as freely.
TIME_ADVERBS = word_class("time_adverbs") | word_set("здесь там почему-то")
# These stand before the verb, but seldom open a clause.
MEDIAL_ADVERBS = word_set(
    "уже всегда никогда давно часто сразу тотчас постоянно все-таки действительно вообще обязательно непременно "
    "по-прежнему долго никак совсем вовсе очень невольно тоже также еще просто явно"
)
_PLAIN_MANNER = word_set("вслух молча шепотом слегка украдкой мельком наскоро бегом поскорее тотчас сразу вполголоса")
_NOT_OF_MANNER = word_set(
    "только просто точно ровно именно особенно совершенно много мало немного немало давно верно видно должно "
    "действительно прямо несколько сколько столько достаточно довольно решительно напрасно равно относительно "
    "согласно подобно далеко близко недалеко мимо высоко низко лично собственно исключительно словно трудно легко "
    "редко явно буквально практически фактически абсолютно примерно приблизительно наверно вероятно конечно "
    "определенно несомненно безусловно очевидно естественно реально положительно ужасно страшно чрезвычайно "
    "настолько насколько нисколько отчего оттого итого обратно можно нужно надобно плохо дурно рано поздно "
    "недолго ненадолго надолго порядочно чисто сильно здорово соответственно одинаково отлично "
    "прекрасно хорошо случайно нарочно специально "
    # These belong to the phrase after them: «отдельно от родителей», «непосредственно в цехе».
    "отдельно совместно одновременно независимо параллельно перпендикулярно пропорционально аналогично противоположно "
    "сообразно соразмерно незадолго задолго непосредственно преимущественно конкретно сугубо строго включительно "
    "максимально минимально ориентировочно предположительно предпочтительно желательно воедино"
)
_TIME_NOUNS = word_class("time_nouns") | word_class("time_spans") | word_class("months") | word_class("weekdays")
_TIME_NOUNS |= {"итог", "результат"}
_SET_TIMES = {
    *[("между", "тем"), ("тем", "временем"), ("при", "этом"), ("на", "днях"), ("первым", "делом"), ("по", "временам")],
    *[("в", "дальнейшем"), ("в", "будущем"), ("в", "прошлом"), ("со", "временем")],
}
_TIME_PREPOSITIONS = word_set("в во через после за к по с со до спустя перед при около")
_TIME_QUANTIFIERS = word_set("весь целый каждый всякий")
_NOT_PLACES = word_set("дело смысл случай вид род состояние качество отношение принцип основа связь целое")
_MANNERS = word_set(
    "улыбка усмешка труд ужас досада грусть восторг жар тоска страх любовь вздох удивление изумление удовольствие "
    "радость нетерпение любопытство недоумение интерес внимание презрение гордость участие чувство волнение "
    "негодование отвращение наслаждение благодарность уважение сожаление беспокойство испуг смех злоба злость "
    "нежность жадность усилие достоинство отчаяние легкость успех шум тревога надежда горечь важность живость"
)


def is_manner_adverb(word: Word) -> bool:
    if word.form in _PLAIN_MANNER:
        return True
    plain = word.pos == "ADVB" and word.sure and not word.grammemes & {"Ques", "Dmns", "Prdx"} and "-" not in word.form
    other = word.form in _NOT_OF_MANNER or word.form in TIME_ADVERBS or word.form in MEDIAL_ADVERBS
    return plain and not other and word.form.endswith(("о", "ски")) and len(word.form) > 3


def is_time(phrase: Phrase) -> bool:
    first, head = phrase.first, phrase.head
    if phrase.last.form == "назад" or (phrase.size == 2 and (first.form, phrase.last.form) in _SET_TIMES):
        return True
    if first.pos == "PREP":
        of_time = head.lemma in _TIME_NOUNS and first.form in _TIME_PREPOSITIONS
        next_day = first.form == "на" and first.after.lemma in ("другой", "следующий", "этот", "прошлый", "третий")
        return of_time or first.form == "после" or (next_day and head.lemma in _TIME_NOUNS)
    if first is phrase.last:
        return head.form in TIME_ADVERBS
    return head.lemma in _TIME_NOUNS and first.lemma in _TIME_QUANTIFIERS and "accs" in cases_of(head)


def is_manner(phrase: Phrase) -> bool:
    if phrase.first is phrase.last:
        return is_manner_adverb(phrase.head)
    feeling = phrase.head.lemma in _MANNERS and phrase.head.has("sing") and phrase.head is phrase.last
    return phrase.first.form in ("с", "со", "без") and feeling


def is_place(phrase: Phrase) -> bool:
    head = phrase.head
    concrete = head.pos == "NOUN" and head.lemma not in _MANNERS | _NOT_PLACES and not head.lemma.endswith("ость")
    return phrase.first.form in ("в", "во", "на") and "loct" in cases_of(head) and concrete


def adverbial_at(first: Word) -> Phrase | None:
    """An adverb, a prepositional phrase or a stretch of time, free of particles that would hold it in place."""
    phrase: Phrase | None = None
    if first.form in TIME_ADVERBS or first.form in MEDIAL_ADVERBS or is_manner_adverb(first):
        phrase = alone(first) if first.before.pos not in ("PREP", "ADJF") or first.before.lemma == "который" else None
    elif (first.form, first.after.form) in _SET_TIMES:
        # «При этом доме», «в будущем году»
        longer = prepositional_at(first)
        phrase = longer if longer and longer.size > 2 else Phrase(first, first.after, first.after)
    elif first.pos == "PREP":
        phrase = prepositional_at(first)
    elif "назад" in (first.after.form, first.after.after.form):
        noun = first if first.after.form == "назад" else first.after
        if (
            noun.lemma in _TIME_NOUNS
            and (noun is first or first.pos == "NUMR")
            and first.before.pos not in NOMINAL - {"NOUN"}
        ):
            phrase = Phrase(first, noun, noun.after)
    elif first.lemma in _TIME_QUANTIFIERS and first.before.pos != "PREP" and (stretch := nominal_at(first)):
        phrase = stretch if is_time(stretch) and not stretch.head.relation.startswith("nsubj") else None
    bound = first.before.form in BINDING - {"и"} or first.before.form in ("еще", "уже", "все")
    return phrase if phrase and not bound and phrase.last.after.form not in LEANING else None
