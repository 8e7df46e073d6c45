"""Moves unstressed pronouns, bare or with a preposition, among the words of their clause."""

import re
from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.rules.moves import if_dated, if_spoken, put_after, put_before
from stylo_tf.anonymization.ru.syntax.adverbials import MEDIAL_ADVERBS, TIME_ADVERBS, is_manner_adverb
from stylo_tf.anonymization.ru.syntax.clauses import is_finite, is_full_verb, verb_after, with_negation
from stylo_tf.anonymization.ru.syntax.constituents import (
    BINDING,
    DATIVE_PRONOUNS,
    LEANING,
    LIKE_ATTRIBUTES,
    OBJECT_PRONOUNS,
    THIRD_PERSON,
    Phrase,
    alone,
    ends_clause,
    heads_clause,
    heads_main_clause,
    is_subject,
    nominal_at,
    predicate_from,
    starts_nominal,
    subject_ending_at,
    weak_pronoun_at,
)

RULES = Rules(families.WORD_ORDER)

_OPENERS = ("PREP", *sorted(OBJECT_PRONOUNS))
_ACCUSATIVES = LIKE_ATTRIBUTES | word_set("меня тебя нас вас себя")
_SENTENCE_ADVERBS = (TIME_ADVERBS | MEDIAL_ADVERBS) - word_set("еще тоже также просто вечером утром ночью днем")
_ASKING = word_set("что кто как где куда зачем почему чтобы чтоб если когда")
_MODALS = word_set(
    "мочь смочь хотеть стать начать должен должный желать стараться успеть уметь сметь пытаться собираться быть "
    "решить решиться любить попытаться постараться продолжать начинать рад готовый намерен обещать"
)
_AFTER_SUBJECT = word_set("бы же ведь сам сама сами тоже также еще просто")
_STATES = word_set("надо нужно можно нельзя пора трудно легко приятно невозможно необходимо")
_TAKING_DATIVE = re.compile(
    "помо[гч]|вер[ия]ть|звон|отве[тч]|меша|служ|угро|угод|угожд|возра[зж]|сочувств|завид|нрав|подчин|призна|жалов|клан"
    "|поклон|улыб|льст|мст|сопротивл|препятств|содейств|подража|лгать|врать|сдат|сдава|отда|представ|показа|пригод"
)
_KNOWING = word_set("знать понимать понять видеть думать помнить чувствовать заметить замечать верить")


def _may_govern(verb: Word, pronoun: Phrase) -> bool:
    if pronoun.size > 1:
        # «Мы с вами» is one subject, and «у меня» may own the noun beside it.
        return not (pronoun.first.form in ("с", "со") and verb.has("plur")) and pronoun.first.form != "у"
    if pronoun.head.form == "это":
        return verb.has("tran") and not verb.has("neut") and pronoun.head.relation == "obj"
    return verb.has("tran") or pronoun.head.form not in _ACCUSATIVES


def _host(word: Word, verb: Word, pronoun: Phrase) -> bool:
    """Whether a pronoun may lean on this word, on its way to the verb."""
    if word.form in _SENTENCE_ADVERBS or is_manner_adverb(word):
        joined = word.before.form == "и" and word.before.before.pos != "ADVB"
        # «Завтра мне ехать» has no other subject.
        governed = verb.pos == "INFN" and pronoun.head.form not in DATIVE_PRONOUNS
        return governed or (joined and verb.pos == "VERB") or _host(word.before, verb, alone(verb))
    if word.lemma == "который" or (word.form in _ASKING and word.before.is_mark):
        return (verb.pos == "VERB" and verb.lemma not in _MODALS) or (
            verb.pos == "INFN" and pronoun.head.form not in DATIVE_PRONOUNS
        )
    if verb.pos == "INFN":
        # In «пора нам ехать» and «мешал мне спать» the pronoun is not the infinitive's.
        if pronoun.head.form in DATIVE_PRONOUNS and pronoun.size == 1:
            return word.lemma in _MODALS and not word.has("neut")
        return word.lemma in _MODALS or word.form in _STATES or (word.pos == "VERB" and word.has("intr"))
    subject = subject_ending_at(word.before if word.form in _AFTER_SUBJECT else word, verb)
    if not subject or subject.head.pos == "NPRO":
        return bool(subject)
    if subject.head.lemma in ("бог", "господь", "черт") and pronoun.first.form in ("с", "со"):
        return False
    # «Отец его любил» would read as "his father", and «письмо к нему пришло» as "the letter to him".
    return pronoun.head.form not in LIKE_ATTRIBUTES and (pronoun.size == 1 or subject.head.has("anim"))


def _is_verb(word: Word) -> bool:
    return (is_finite(word) and not word.has("impr") and word.lemma != "быть") or word.pos == "INFN"


@RULES.at("VERB", "INFN")
def pronoun_before_verb(verb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Я понимаю тебя» becomes «Я тебя понимаю»."""
    pronoun, start = weak_pronoun_at(verb.after), with_negation(verb)
    if not pronoun or not _is_verb(verb) or not _host(start.before, verb, pronoun):
        return
    after = pronoun.last.after
    if not _may_govern(verb, pronoun) and not (verb.lemma in _MODALS and after.pos == "INFN" and after.has("tran")):
        return
    if pronoun.head.form == "себя" and not ends_clause(pronoun.last):
        return
    if pronoun.size > 1 and (starts_nominal(after) or (pronoun.first.form == "для" and not after.is_mark)):
        return
    final = after.is_mark or ends_clause(pronoun.last)
    # With more to follow, «он к ней подошел с письмом» is the order of speech.
    cost = 1.0 if final else 1.3 if pronoun.size == 1 and verb.pos == "VERB" else if_spoken(context, sentence, 1.6)
    yield put_before(context, pronoun, start, cost)


@RULES.at(*_OPENERS)
def pronoun_after_verb(first: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Я тебя понимаю» becomes «Я понимаю тебя»."""
    pronoun = weak_pronoun_at(first)
    if not pronoun:
        return
    verb = verb_after(pronoun.last)
    if verb.form in _SENTENCE_ADVERBS or is_manner_adverb(verb):
        verb = verb_after(verb)
    if not _is_verb(verb) or not _host(first.before, verb, pronoun):
        return
    last = verb.after if verb.lemma in _MODALS and verb.after.pos == "INFN" else verb
    after = last.after
    shrugs = last.form == "знает" and first.before.form == "кто"
    if shrugs or (last.lemma in ("нравиться", "понравиться") and not context.register.dated):
        return
    if (
        not _may_govern(last, pronoun)
        or after.form in LEANING | {"себе"}
        or after.is_subject_pronoun
        or weak_pronoun_at(after)
    ):
        return
    if after.form in ("и", "или", "было", "будет") or (
        pronoun.head.form.startswith(("эт", "его", "ее", "их")) and starts_nominal(after)
    ):
        return
    personal = verb.pos == "INFN" or first.before.form not in _ASKING
    yield put_after(context, pronoun, last, 1.0 if personal else if_dated(context, 1.2))


@RULES.at(*_OPENERS)
def pronoun_before_adverb(first: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Я уже тебе говорил» and «Я уже говорил тебе» become «Я тебе уже говорил»."""
    pronoun, before = weak_pronoun_at(first), first.before
    if not pronoun:
        return
    if is_full_verb(before) and pronoun.last.after.is_mark and _may_govern(before, pronoun):
        verb, adverb = before, with_negation(before).before
    else:
        verb, adverb = predicate_from(pronoun.last.after), before
    if not verb or adverb.form not in _SENTENCE_ADVERBS or (pronoun.first.form in ("с", "со") and verb.has("plur")):
        return
    subject = subject_ending_at(adverb.before, verb)
    if subject and (subject.head.pos == "NPRO" or (pronoun.size == 1 and first.form not in LIKE_ATTRIBUTES)):
        yield put_before(context, pronoun, adverb, 1.1)
    elif adverb.form in TIME_ADVERBS - word_set("потом тогда вдруг наконец") and heads_clause(adverb):
        if adverb is before and (first.form in DATIVE_PRONOUNS or first.form == "у"):
            yield put_before(context, pronoun, adverb, 1.3)


@RULES.at(*_OPENERS)
def pronoun_after_adverb(first: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Я тебе уже говорил» becomes «Я уже тебе говорил»."""
    pronoun = weak_pronoun_at(first)
    if not pronoun or (adverb := pronoun.last.after).form not in _SENTENCE_ADVERBS - {"очень", "совсем", "вовсе"}:
        return
    verb = verb_after(adverb)
    subject = subject_ending_at(first.before, verb) if is_full_verb(verb) else None
    if subject and _host(first.before, verb, pronoun) and _may_govern(verb, pronoun):
        yield put_after(context, pronoun, adverb, 1.1)
    elif heads_clause(first) and adverb.form in TIME_ADVERBS - word_set("потом вдруг наконец скоро"):
        if (first.form in DATIVE_PRONOUNS or first.form == "у") and not adverb.after.is_mark:
            yield put_after(context, pronoun, adverb, 1.1)


@RULES.at(*_OPENERS)
def pronoun_across_subject(first: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Этого я не знал» and «Я этого не знал»."""
    pronoun = weak_pronoun_at(first)
    if not pronoun or first.form in ("с", "со", "это", "от") or sentence.is_question:
        return
    before, after = first.before, pronoun.last.after
    if heads_clause(first) and (after.is_subject_pronoun or after.form in ("это", "никто")):
        verb = predicate_from(after.after)
        free = after.after.form not in LEANING
        if free and is_subject(alone(after), verb) and (pronoun.size > 1 or _may_govern(verb, pronoun)):
            yield put_after(context, pronoun, after, 1.1)
    elif heads_main_clause(before) and (verb := predicate_from(after)) and is_subject(alone(before), verb):
        known = pronoun.head.form.startswith("эт") and before.is_subject_pronoun and verb.pos == "VERB"
        if (known and _may_govern(verb, pronoun)) or (
            before.form in ("это", "никто") and first.form not in THIRD_PERSON
        ):
            yield put_before(context, pronoun, before, 1.3)


@RULES.at("у")
def owner_across_noun(preposition: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«У нее глаза сияли» and «Глаза у нее сияли»."""
    pronoun = weak_pronoun_at(preposition)
    if not pronoun or pronoun.head.form.startswith("эт"):
        return
    verb = predicate_from(pronoun.last.after)
    subject = subject_ending_at(preposition.before, verb) if verb else None
    if subject and subject.head.pos == "NOUN" and heads_clause(subject.first):
        yield put_before(context, pronoun, subject.first, 1.1)
    elif heads_clause(preposition) and (noun := nominal_at(pronoun.last.after)) and noun.head.pos == "NOUN":
        if noun.size <= 2 and noun.head.has("inan") and is_subject(noun, predicate_from(noun.last.after)):
            yield put_after(context, pronoun, noun.last, 1.1)


@RULES.at("у", *sorted(DATIVE_PRONOUNS))
def experiencer_across_predicate(first: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Пришлось ему уехать» and «Ему пришлось уехать»; «Был у него сын» and «У него был сын»."""
    pronoun = weak_pronoun_at(first)
    if not pronoun or first.index in sentence.tags or sentence.is_question:
        return

    def fits(word: Word, rest: Word) -> bool:
        if first.form == "у":
            return word.lemma == "быть" and word.has("VERB", "past") and starts_nominal(rest) and not rest.is_name
        impersonal = word.lemma in ("хотеться", "захотеться", "прийтись", "приходиться", "удаться", "случиться")
        seems = word.lemma in ("казаться", "показаться") and rest.after.form in ("что", "будто")
        # In «хочется вам сказать» the pronoun is the infinitive's.
        own = rest.pos == "INFN" and not _TAKING_DATIVE.search(rest.lemma)
        own = own and (rest.has("intr") or rest.lemma in ("знать", "узнать", "видеть", "слышать", "ждать", "делать"))
        return seems or ((impersonal or word.form in ("надо", "нужно", "пора")) and own)

    before, after = first.before, pronoun.last.after
    if heads_clause(before) and fits(before, after):
        yield put_before(context, pronoun, before, 1.0)
    elif heads_clause(first) and first.before.form in ("", "—", "но") and fits(after, after.after):
        yield put_after(context, pronoun, after, if_dated(context, 1.6))


@RULES.at("все", "оба", "обе", "сам", "сама", "сами", "всех", "всем")
def quantifier_across_pronoun(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Все они» and «они все», «сам он» and «он сам», «все это» and «это все»."""
    hosts = {"все": "мы вы они это", "оба": "мы вы они", "обе": "мы вы они", "всех": "нас вас", "всем": "нам вам"}
    partners = word_set(hosts.get(word.form, "я ты он она мы вы они"))
    before, after = word.before, word.after
    if after.form in partners and before.form not in BINDING - {"и"} and before.pos != "PREP":
        verb = predicate_from(after.after)
        # «Они все съели» may tell what was eaten, and «мы сами» that nobody helped.
        counts = verb.has("plur") and (not verb.has("tran") or verb.after.after.form == "что")
        stresses = word.form[0] == "с" and verb.lemma not in _KNOWING
        if verb and not stresses and (word.form != "все" or after.form == "это" or counts):
            yield put_after(context, alone(word), after, 1.0 if word.form[0] != "с" else 1.5)
    elif before.form in partners and heads_clause(before) and (verb := predicate_from(after)):
        # «Они все знают» may say that they know everything, and «он сам решил» that nobody helped.
        whole = not verb.has("plur") if before.form == "это" else verb.has("intr", "perf")
        if word.form in ("оба", "обе") or (word.form == "все" and whole):
            yield put_before(context, alone(word), before, 1.0)
        elif word.form[0] == "с" and after.form == "не" and before.before.form != "и":
            yield put_before(context, alone(word), before, 1.7)


@RULES.at("ADJS", "PRTS")
def pronoun_across_short_form(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Я вам благодарен» and «Я благодарен вам»."""
    start = word.before if word.before.form in ("очень", "так", "не", "совершенно") else word
    if not word.sure or word.form.startswith("долж") or (word.has("neut") and word.pos == "ADJS"):
        return

    def hosts(host: Word) -> bool:
        return host.is_subject_pronoun or (host.lemma == "быть" and host.before.form != "не")

    pronoun = weak_pronoun_at(word.after)
    if pronoun and pronoun.head.form not in LIKE_ATTRIBUTES | {"им"} and hosts(start.before):
        if pronoun.first.form in DATIVE_PRONOUNS | {"к", "ко", "в", "перед"} and pronoun.last.after.pos != "INFN":
            yield put_before(context, pronoun, start, 1.1)
    pronoun = weak_pronoun_at(start.before) or weak_pronoun_at(start.before.before)
    if (
        pronoun
        and pronoun.last.after is start
        and pronoun.head.form not in LIKE_ATTRIBUTES
        and hosts(pronoun.first.before)
    ):
        in_subject = pronoun.first.form == "у" or (pronoun.first.form in ("с", "со") and word.has("plur"))
        if word.after.pos != "INFN" and word.after.form not in LEANING and not in_subject:
            yield put_after(context, pronoun, word, 1.1)


@RULES.at("можно", "нужно", "надо", "нельзя", "необходимо", "следует", "придется", "пришлось", "удалось")
def object_across_impersonal(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Их можно объединить» and «Можно их объединить»."""
    last = word.after if word.after.form in ("было", "будет") else word
    later = weak_pronoun_at(last.after)
    pronoun = later or weak_pronoun_at(word.before) or weak_pronoun_at(word.before.before)
    if not pronoun or pronoun.first.form in DATIVE_PRONOUNS | {"у", "для", "себя"} or sentence.is_question:
        return
    verb = pronoun.last.after if later else last.after
    if verb.pos != "INFN" or not _may_govern(verb, pronoun):
        return
    if later and heads_clause(word):
        yield put_before(context, pronoun, word, 1.1)
    elif not later and pronoun.last.after is word and heads_clause(pronoun.first):
        yield put_after(context, pronoun, last, 1.2)
