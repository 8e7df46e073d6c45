"""Moves possessives and «этот» across their noun and its adjective."""

from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import (
    BINDING,
    LEANING,
    THIRD_PERSON,
    Context,
    Proposals,
    Rules,
    Sentence,
    Word,
    agree_in_form,
    alone,
    attributes_of,
    cases_of,
    ends_clause,
    heads_clause,
    is_subject,
    predicate_from,
    preposition_of,
    put_after,
    put_before,
    starts_nominal,
    word_class,
    word_set,
)

RULES = Rules(families.WORD_ORDER)

_POSSESSIVES = word_class("possessives") | {"этот"}
# With these a possessive makes a title or a set phrase: «ваше сиятельство», «в свою очередь», «боже мой».
_FIXED_NOUNS = word_class("time_spans") | word_set(
    "сиятельство превосходительство благородие высокоблагородие величество высочество светлость милость честь бог "
    "очередь время пора раз образ счет сторона случай отношение смысл род брат место дело мнение взгляд воля "
    "вечер ночь утро момент мера свет порядок угол черед человек"
)
_GOVERNING = word_set("полный достойный чуждый подобный равный милый дорогой любезный")
# A pair that the corpus has this often, such as «молодой человек», is one name.
_ONE_NAME = 150


def _belongs_to(word: Word, noun: Word) -> bool:
    if noun.pos != "NOUN" or noun.is_name or not noun.sure:
        return False
    return word.form in THIRD_PERSON or (
        word.lemma in _POSSESSIVES and word.form != "это" and agree_in_form(word, noun)
    )


def _may_be_object(word: Word, sentence: Sentence) -> bool:
    """Whether a verb nearby could take this «его» for its own."""
    verbs = [other for other in word.clause() if other.pos in ("VERB", "INFN", "GRND", "PRTF")]
    governs = (not verb.has("intr") or verb.lemma.startswith(("бо", "каса", "косн", "лиш", "дожид")) for verb in verbs)
    return word.form in THIRD_PERSON and (not verbs or any(governs))


@RULES.at("ADJF", *THIRD_PERSON, unless=[_may_be_object], modern=True)
def possessive_before_noun(word: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Лицо его побледнело» becomes «Его лицо побледнело»."""
    noun, after = word.before, word.after
    if not _belongs_to(word, noun) or starts_nominal(after) or noun.lemma in ("бог", "дух", "вина", "воля"):
        return
    first = (attributes_of(noun) or [noun])[-1]
    before = first.before
    # In «радость и грусть его» both nouns are his.
    shared = before.form in ("и", "или") and before.before.pos == "NOUN" and not predicate_from(after)
    if (
        shared
        or before.pos in ("ADJF", "PRTF", "ADVB")
        or first.has("Apro")
        or (first is not noun and before.form == ",")
    ):
        return
    if word.form in THIRD_PERSON:
        fits = word.head is noun or is_subject(alone(noun), predicate_from(after))
    elif after.is_mark or ends_clause(word):
        fits = (
            not before.is_mark
            and "nomn" not in cases_of(noun)
            and not (after.form == "," and after.after.pos == "ADJF")
        )
    else:
        fits = after.pos in ("VERB", "PREP", "PRCL", "ADVB", "ADJS", "PRTS", "INFN") or after.is_subject_pronoun
    if fits:
        yield put_before(context, alone(word), first, 0.7)


@RULES.at("ADJF", *THIRD_PERSON, unless=[_may_be_object])
def possessive_after_noun(word: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Его лицо побледнело» becomes «Лицо его побледнело»."""
    noun, before, after = word.after, word.before, word.after.after
    if not _belongs_to(word, noun) or word.head is not noun or noun.lemma in _FIXED_NOUNS:
        return
    # One of a list must keep the order of the rest.
    listed = before.form == "," and before.before.before.lemma == word.lemma
    bound = before.pos in ("ADJF", "PRTF", "NUMR") or before.form in BINDING - {"и"}
    if listed or bound or starts_nominal(after) or after.form in LEANING:
        return
    verb = predicate_from(after)
    if heads_clause(word) and is_subject(alone(noun), verb):
        yield put_after(context, alone(word), noun, 1.0)
    elif word.lemma != "этот" and (word.form not in THIRD_PERSON or preposition_of(noun)):
        next_phrase = after.pos == "PREP" and after.after.head is not noun and not noun.dependents("nmod")
        if verb or after.is_subject_pronoun or next_phrase:
            yield put_after(context, alone(word), noun, 1.5)


@RULES.at("ADJF", *THIRD_PERSON)
def possessive_across_adjective(word: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Своего старого друга» and «старого своего друга»."""
    adjective, noun = (word.before, word.after) if word.after.pos == "NOUN" else (word.after, word.after.after)
    if not _belongs_to(word, noun) or adjective.pos != "ADJF" or not agree_in_form(adjective, noun):
        return
    outer = adjective.before if adjective is word.before else word.before
    bound = outer.pos in ("ADJF", "PRTF", "ADVB", "NUMR") or outer.form in BINDING or "-" in outer.form
    if bound or adjective.is_name or adjective.has("Apro") or adjective.lemma in _GOVERNING:
        return
    if adjective is word.before:
        if not (outer.form in (",", "но") and outer.before.pos in ("ADJF", "PRTF", "NOUN")):
            yield put_before(context, alone(word), adjective, 0.8)
    elif word.head is noun and adjective.has("Qual") and noun.lemma not in _FIXED_NOUNS:
        is_object = word.form in THIRD_PERSON and outer.has("tran") and "accs" not in cases_of(noun)
        if not is_object and context.usage.pair(adjective.lemma, noun.lemma) < _ONE_NAME:
            yield put_after(context, alone(word), adjective, 1.5)
