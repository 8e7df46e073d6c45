"""Moves possessives and «этот» across their noun and its adjective."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.rules.moves import MARKED, if_dated, put_after, put_before
from stylo_tf.anonymization.ru.syntax.constituents import (
    BINDING,
    LEANING,
    THIRD_PERSON,
    agree_in_form,
    alone,
    cases_of,
    ends_clause,
    heads_clause,
    is_subject,
    predicate_from,
    starts_nominal,
    suits_preposition,
)
from stylo_tf.anonymization.ru.syntax.disambiguation import attributes_of, preposition_of

RULES = Rules(families.WORD_ORDER)

_POSSESSIVES = word_set("мой твой свой наш ваш этот")
# With these a possessive makes a title or a set phrase: «ваше сиятельство», «в свою очередь», «боже мой».
_FIXED_NOUNS = word_set(
    "сиятельство превосходительство благородие высокоблагородие величество высочество светлость милость честь бог "
    "очередь время пора раз образ счет сторона случай отношение смысл род брат место дело мнение взгляд воля день "
    "минута год час вечер ночь утро момент мера свет порядок угол черед"
)
_GOVERNING = word_set("полный достойный чуждый подобный равный милый дорогой любезный")
_ONE_NAME = 150


def _may_be_object(word: Word) -> bool:
    """Whether a verb nearby could take this «его» for its own."""
    verbs = [other for other in word.clause() if other.pos in ("VERB", "INFN", "GRND", "PRTF")]
    return not verbs or any(
        not verb.has("intr") or verb.lemma.startswith(("бо", "каса", "косн", "лиш", "дожид")) for verb in verbs
    )


@RULES.at("ADJF", *sorted(THIRD_PERSON))
def possessive_before_noun(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Лицо его побледнело» becomes «Его лицо побледнело»."""
    noun, after = word.before, word.after
    if noun.pos != "NOUN" or noun.is_name or not noun.sure or starts_nominal(after):
        return
    first = (attributes_of(noun) or [noun])[-1]
    # In «радость и грусть его» both nouns are his.
    if first.before.form in ("и", "или") and first.before.before.pos == "NOUN" and not predicate_from(after):
        return
    if word.form in THIRD_PERSON:
        fits = (word.head is noun or is_subject(alone(noun), predicate_from(after))) and not _may_be_object(word)
    else:
        ends = after.pos in ("VERB", "PREP", "PRCL", "ADVB", "ADJS", "PRTS", "INFN") or after.is_subject_pronoun
        ends |= (after.is_mark or ends_clause(word)) and not first.before.is_mark and "nomn" not in cases_of(noun)
        fits = word.lemma in _POSSESSIVES and word.form != "это" and agree_in_form(word, noun) and ends
        fits &= noun.lemma not in ("бог", "дух", "вина", "воля") and not (
            after.form == "," and after.after.pos == "ADJF"
        )
    if fits and suits_preposition(first, word) and (first is noun or not first.has("Apro")):
        if first.before.pos not in ("ADJF", "PRTF", "ADVB") and (first is noun or first.before.form != ","):
            yield put_before(context, alone(word), first, 0.7)


@RULES.at("ADJF", *sorted(THIRD_PERSON))
def possessive_after_noun(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """The older order: «Его лицо побледнело» becomes «Лицо его побледнело». Today it is left to «этот»."""
    noun, before, after = word.after, word.before, word.after.after
    owns = word.form in THIRD_PERSON or (
        word.lemma in _POSSESSIVES and word.form != "это" and agree_in_form(word, noun)
    )
    if not owns or noun.pos != "NOUN" or noun.is_name or not noun.sure or word.head is not noun:
        return
    if noun.lemma in _FIXED_NOUNS or before.pos in ("ADJF", "PRTF", "NUMR") or before.form in BINDING - {"и"}:
        return
    # One of a list must keep the order of the rest.
    if before.form == "," and before.before.before.lemma == word.lemma:
        return
    if not suits_preposition(word, noun) or starts_nominal(after) or (after.form in LEANING):
        return
    verb = predicate_from(after)
    subject = heads_clause(word) and is_subject(alone(noun), verb)
    if word.form in THIRD_PERSON and (_may_be_object(word) or not (subject or preposition_of(noun))):
        return
    if not context.register.dated:
        if subject and word.lemma == "этот" and not verb.after.is_mark and not context.register.formal:
            yield put_after(context, alone(word), noun, 1.6)
    elif subject:
        yield put_after(context, alone(word), noun, 1.0)
    elif word.lemma == "этот" and (before.pos == "PREP" or not heads_clause(word)):
        return
    elif (
        verb
        or after.is_subject_pronoun
        or (after.pos == "PREP" and after.after.head is not noun and not noun.dependents("nmod"))
    ):
        yield put_after(context, alone(word), noun, 1.5)
    elif ends_clause(noun) and word.lemma != "этот" and before.pos != "NOUN" and not before.is_mark:
        yield put_after(context, alone(word), noun, MARKED)


@RULES.at("ADJF", *sorted(THIRD_PERSON))
def possessive_across_adjective(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Своего старого друга» and «старого своего друга»."""
    if word.form not in THIRD_PERSON and (word.lemma not in _POSSESSIVES or word.form == "это"):
        return
    before, after = word.before, word.after
    adjective, noun = (before, after) if after.pos == "NOUN" else (after, after.after)
    if adjective.pos != "ADJF" or noun.pos != "NOUN" or adjective.is_name or noun.is_name or adjective.has("Apro"):
        return
    if not agree_in_form(adjective, noun) or not (word.form in THIRD_PERSON or agree_in_form(word, noun)):
        return
    first, second = (adjective, word) if adjective is before else (word, adjective)
    outer = first.before
    if (
        outer.pos in ("ADJF", "PRTF", "ADVB", "NUMR")
        or outer.form in BINDING
        or "-" in outer.form
        or not suits_preposition(first, second)
    ):
        return
    if word.form in THIRD_PERSON and first is word and outer.has("tran") and "accs" not in cases_of(noun):
        return
    if first is adjective:
        listed = outer.form in (",", "и", "или", "но") and outer.before.pos in ("ADJF", "PRTF", "NOUN")
        if not listed and adjective.lemma not in _GOVERNING:
            yield put_before(context, alone(word), adjective, 0.8)
    elif word.head is noun and adjective.has("Qual") and noun.lemma not in _FIXED_NOUNS:
        # A common pair, such as «молодой человек», is one name.
        if context.usage.pair(adjective.lemma, noun.lemma) < _ONE_NAME and adjective.lemma not in _GOVERNING:
            yield put_after(context, alone(word), adjective, if_dated(context, 1.5))
