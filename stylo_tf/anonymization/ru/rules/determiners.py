"""Drops, adds and swaps the words that serve as articles or only stress a noun: «тот», «какой-то», «самый», «весь»."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import EDGE, Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import SPARINGLY, Context, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.rules.small_words import (
    PARTICLES,
    added,
    agreeing,
    is_negated,
    noun_from,
    put_before,
    reads,
    take_out,
)
from stylo_tf.anonymization.ru.syntax.clauses import is_finite
from stylo_tf.anonymization.ru.syntax.disambiguation import attributes_of
from stylo_tf.anonymization.ru.syntax.grammar import ATTRIBUTES
from stylo_tf.anonymization.ru.syntax.seams import delete, in_case_of, insert_after, insert_before, replace

RULES = Rules(families.OPTIONAL_WORDS)

_TIMES = word_set("день вечер ночь утро минута мгновение миг момент")
_THAT = {"этот": "тот", "эту": "ту", "это": "то", "эти": "те"}
_THIS = {that: this for this, that in _THAT.items()}
_ODD = word_set(
    "странный непонятный необъяснимый неведомый незнакомый смутный неясный загадочный "
    "таинственный нелепый неестественный безотчетный"
)
_ODDLY = word_set(
    "странно неловко неестественно невольно незаметно виновато растерянно нехотя загадочно нерешительно "
    "неуверенно жалко робко неопределенно грустно неприятно жутко непривычно смущенно рассеянно неохотно болезненно"
)
_EDGES = word_set(
    "дверь окно берег вода ворота край порог вход крыльцо ухо стена дорога река утро вечер начало конец детство "
    "рождение ночь рассвет смерть центр середина угол глубина глубь низ верх дно вершина земля потолок пол дом"
)
_LIMITS = {"с": word_set("утра начала детства рождения"), "до": word_set("утра вечера ночи рассвета смерти")}
# These need their «тот»: «в том виде, в котором».
_MEASURES = word_set("вид форма мера степень смысл объем порядок случай причина")
_POINTED_AT = word_set(
    "год раз случай человек дело место сторона образ вопрос слово мир свет жизнь неделя месяц час вещь время пора"
)


def _relative_follows(noun: Word) -> bool:
    link = noun.after.after.after if noun.after.after.pos == "PREP" else noun.after.after
    return noun.after.form == "," and link.lemma == "который"


@RULES.at(*_THAT, *_THIS)
def this_or_that_time(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«В этот вечер» and «в тот вечер», in a story of the past."""
    noun = word.after.after if word.after.form in ("же", "самый", "самую", "самое") else word.after
    if word.before.form != "в" or noun.lemma not in _TIMES or sentence.in_dialogue:
        return
    verbs = list(filter(is_finite, sentence.words))
    defined = noun.after.form in ("как", "когда", ",")
    # For someone who writes of their own day, «в эту ночь» is last night.
    own_day = not context.register.dated and any(one.lemma in ("я", "мы") for one in sentence.words)
    if verbs and all(verb.has("past") for verb in verbs) and not (defined or own_day):
        if noun.after.pos != "NOUN" or noun.after.is_name:
            yield Proposal([replace(word, word, in_case_of(word, (_THAT | _THIS)[word.form]))], 1.0, (noun,))


@RULES.at("ADJF")
def drop_that_before_relative(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Те книги, которые он читал»."""
    noun = noun_from(word) if word.lemma == "тот" else EDGE
    if (
        noun
        and not noun.has("nomn")
        and noun.lemma not in _MEASURES
        and _relative_follows(noun)
        and word.before.form not in (*PARTICLES, "не", "из")
        and not word.after.has("Apro")
    ):
        yield Proposal(take_out(word, word), 1.0)


@RULES.at("NOUN")
def add_that_before_relative(noun: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """Only where the clause picks things out by what somebody did with them. Of one thing, it often just tells more."""
    if noun.after.form != "," or not _relative_follows(noun) or noun.is_name or not noun.has("inan") or not noun.sure:
        return
    clause, before = noun.after.after.clause(), noun.before
    picks_out = any(one.is_subject_pronoun for one in clause[:3]) and any(one.has("VERB", "past") for one in clause)
    definite = before.pos == "PREP" or (before.pos == "VERB" and before.has("tran"))
    relative = next(one for one in clause if one.lemma == "который")
    same = relative.has("plur") and noun.has("plur")
    if (
        picks_out
        and definite
        and same
        and before.form not in ("с", "со", "без")
        and (form := agreeing("тот", noun, context))
    ):
        yield Proposal(put_before(noun, form), 1.5, (noun,), 0.003)


@RULES.at("ADJF", "как-то")
def drop_vagueness(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Какой-то странный звук», «как-то неловко»."""
    after = word.after
    if word.form == "как-то":
        if (
            after.pos in ("ADVB", "PRED", "ADJS")
            and after.form.endswith("о")
            and after.form not in ("давно", "недавно")
        ):
            yield Proposal([delete(word, word)], 1.1)
    elif word.lemma == "какой-то" and noun_from(word) and after.has("Qual") and not after.has("Apro"):
        if word.before.pos not in ATTRIBUTES and word.before.form != "не":
            yield Proposal(take_out(word, word), 1.2)


@RULES.at("ADJF", *sorted(_ODDLY))
def add_vagueness(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    before = word.before
    if (word.lemma not in _ODD and word.form not in _ODDLY) or context.register.formal or is_negated(word):
        return
    if any(one.form.endswith(("-то", "-нибудь")) for one in word.clause()) or before.form in (*PARTICLES, ","):
        return
    if word.form in _ODDLY:
        felt = before.form in ("стало", "было", "становилось", "сделалось")
        explained = sentence.has_any({":"}) or word.form == "неприятно"
        if felt or (is_finite(word.after) and before.pos in ("NPRO", "NOUN") and not explained):
            yield added(insert_before(word, "как-то"), 1.4)
    elif before.pos in ("VERB", "PREP") and word.after.pos == "NOUN" and word in attributes_of(word.after):
        noun = word.after
        if not _relative_follows(noun) and noun.after.pos != "NOUN" and (form := agreeing("какой-то", noun, context)):
            yield Proposal(put_before(word, form), 1.4, (noun,), SPARINGLY)


@RULES.at("ADJF")
def drop_very(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«С самого утра», «у самой двери», «в эту самую минуту»."""
    before, after = word.before, word.after
    if word.lemma not in ("самый", "сам") or not word.form.startswith("сам") or len(word.form) < 5:
        return
    same = before.lemma == "этот" or (before.form == "же" and before.before.lemma == "тот")
    limit = before.form in ("с", "до", "у", "в", "на", "к", "перед", "под", "над", "от") and after.lemma in _EDGES
    # «Перед самой землей» tells a moment, which «перед землей» does not.
    limit = limit and not (before.form == "перед" and after.lemma in ("земля", "вода", "дно", "пол", "берег"))
    if after.pos == "NOUN" and not after.is_name and (same or limit) and not reads(before, "в самом доме"):
        yield Proposal(take_out(word, word), 1.1)


@RULES.at(*_LIMITS)
def add_very(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    noun, clause = word.after, word.clause()
    if noun.form not in _LIMITS[word.form] or is_negated(word) or word.before.form in (*PARTICLES, "почти"):
        return
    # «С начала 1960-х» gives a date, which «самого» would narrow.
    if noun.after.text[:1].isdigit():
        return
    lasts = any(one.has("VERB", "impf") or (one.pos == "VERB" and one.form.startswith("про")) for one in clause)
    if lasts and not any(one.lemma == "самый" or (one.form in _LIMITS and one is not word) for one in clause):
        yield added(insert_after(word, "самой" if noun.has("femn") else "самого"), 1.3, noun)


@RULES.at("в")
def add_very_moment(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«В эту самую минуту»."""
    last = reads(word.after, "эту минуту", "это время", "этот момент", "это мгновение")
    noun = word.after.after
    if (
        last
        and any(one.has("VERB", "past", "perf") for one in word.clause())
        and not sentence.has_any({"самый", "именно", "раз"})
    ):
        yield added(insert_before(noun, {"минуту": "самую", "момент": "самый"}.get(noun.form, "самое")), 1.2, noun)


@RULES.at("ADJF", "все")
def drop_all(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Все эти люди», «целых три часа»."""
    after = word.after
    if is_negated(word) or word.before.form in (*PARTICLES - {"и"}, "почти", "из", "за"):
        return
    if word.form in ("целых", "целые"):
        if after.pos in ("NUMR", "NUMB"):
            yield Proposal(take_out(word, word), 1.3)
    elif (word.lemma == "весь" or word.form == "все") and after.lemma == "этот" and after.has("plur"):
        noun = noun_from(after)
        if noun and noun.lemma not in ("год", "день", "месяц") and not word.before.is_subject_pronoun:
            yield Proposal(take_out(word, word), 1.3)


@RULES.at("COMP", "более", "больше")
def toggle_ever_more(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Все дальше и дальше»."""
    if word.after.form != "и" or word.after.after.form != word.form:
        return
    if word.before.form == "все":
        yield Proposal([delete(word.before, word.before)], 0.9)
    elif all(one.form not in ("все", "еще") for one in word.clause()):
        yield Proposal([insert_before(word, "все")], 0.9)


@RULES.at("это", "—")
def toggle_copula(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Семья — это опора» and «Семья — опора»."""
    dash = word.before if word.form == "это" else word
    if dash.form != "—" or dash.before.pos != "NOUN" or word.after.is_mark or sentence.is_question:
        return
    left, right = dash.before.clause(), word.after.clause()
    noun = word.after if word.after.pos == "NOUN" else noun_from(word.after)
    subject = left[0] if left[0].pos == "NOUN" else noun_from(left[0])
    if (
        left[0] is not sentence.first
        or subject.lemma == "слово"
        or word.after.lemma == "сам"
        or not noun.has("nomn")
        or not subject.has("nomn")
        or noun.is_name
    ):
        return
    if all(one.pos not in ("VERB", "PRTS", "ADJS", "NUMB", "NUMR") for one in (*left, *right)):
        if word.form == "это":
            yield Proposal([delete(word, word)], 0.8)
        elif not sentence.has_any({"это"}) and right[-1].after.form != "—" and not subject.is_name:
            # «Это» defines a thing; it does not say who someone is.
            if not subject.has("anim") and noun.lemma != subject.lemma:
                yield Proposal([insert_before(word.after, "это")], 1.2)


@RULES.at("этот", "эта", "эту", "эти", "этого", "этой", "этом", "этих", "этому", "этим", "этими")
def drop_this_on_second_mention(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Пришло письмо. В этом письме…»: a thing just named is known without pointing."""
    noun = word.after if word.after.pos == "NOUN" else word.before
    previous = context.previous(sentence)
    if not previous or noun.pos != "NOUN" or noun.lemma in _TIMES or noun.lemma in _POINTED_AT or noun.is_name:
        return
    first = word if noun is word.after else noun
    if (
        first.before.form in (*PARTICLES - {"и"}, "не", "из")
        or first.before.pos in ATTRIBUTES
        or word.after.pos in ATTRIBUTES
    ):
        return
    named = [one for one in previous.words if one.lemma == noun.lemma and one.has("plur") == noun.has("plur")]
    if len(named) == 1 and noun.sure and named[0].after.pos not in ("PREP", "NOUN"):
        yield Proposal(take_out(word, word) if first is word else [delete(word, word)], 2.1)
