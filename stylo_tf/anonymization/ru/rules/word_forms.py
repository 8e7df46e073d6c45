"""Swaps a form of a word for an equal one: «рукою», «счастие», «скорей», «сказавши»."""

import re

from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import (
    Context,
    Proposal,
    Proposals,
    Rules,
    Sentence,
    Word,
    attributes_of,
    cases_after,
    cases_of,
    in_case_of,
    preposition_of,
    replace,
    word_set,
)

RULES = Rules(families.WORD_FORMS)

_SUFFIX = re.compile("(?P<stem>[а-я]{2,}[аеяи]н|(?:не)?счаст)(?P<link>[иь])(?P<ending>е|я|ю|ем|ям|ями|ях)")
# With these stems the two spellings are two words.
_TWO_WORDS = word_set("воскресен варен печен солен жарен сиден крещен")


def _unsure(word: Word, sentence: Sentence) -> bool:
    return word.is_name or not word.sure


def _in_set_phrase(word: Word, sentence: Sentence) -> bool:
    return word.in_set_phrase


def _variant(word: Word, form: str, cost: float) -> Proposal:
    return Proposal([replace(word, word, in_case_of(word, form))], cost)


@RULES.at("NOUN", "ADJF", "PRTF", "NPRO")
def instrumental_ending(word: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Рукой» and «рукою»."""
    governed = word.before.form in ("с", "со", "над", "перед")
    if word.form == "ней" and (governed or word.before.form in ("за", "под")):
        yield _variant(word, "нею", 0.6)
    elif _unsure(word, sentence) or cases_of(word) != {"ablt"} or word.form in ("ей", "ею"):
        return
    elif word.form.endswith(("ою", "ею")):
        yield _variant(word, word.form[:-1] + "й", 0.2)
    elif word.form.endswith(("ой", "ей")) and context.usage.form(word.form[:-1] + "ю") >= 5:
        # An adjective's case is sure only after a preposition, or before a noun that shows it.
        shown = word in attributes_of(word.after) and word.after.form.endswith(("ой", "ою", "ью", "ей", "ею"))
        if word.pos == "NOUN" or word.form in ("мной", "тобой", "собой") or governed or shown:
            yield _variant(word, word.form[:-1] + "ю", 0.6)


@RULES.at("NOUN")
def soft_sign_in_suffix(word: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Молчание» and «молчанье»."""
    match = _SUFFIX.fullmatch(word.form)
    if not match or word.is_name or not word.has("neut") or match["stem"] in _TWO_WORDS:
        return
    softens, preposition = match["link"] == "и", preposition_of(word)
    # The locative of «отчаянье» is «отчаянии», not «отчаяние».
    if not softens and match["ending"] == "е" and preposition and "loct" in cases_after(preposition.form):
        return
    other = match["stem"] + ("ь" if softens else "и") + match["ending"]
    ours, theirs = context.usage.form(word.form), context.usage.form(other)
    if theirs > ours or theirs >= max(8, ours / 12):
        yield _variant(word, other, 0.8 if softens else 0.3)


@RULES.at("COMP", unless=[_unsure, _in_set_phrase])
def comparative_ending(word: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Скорее» and, in speech, «скорей»."""
    if word.form.endswith("ей") and context.attested(word.form[:-1] + "е"):
        yield _variant(word, word.form[:-1] + "е", 0.3)
    elif word.form.endswith("ее") and context.register.allows("coll", word, sentence):
        if context.usage.form(word.form[:-1] + "й") >= 30 and word.form not in ("позднее", "ранее", "далее"):
            yield _variant(word, word.form[:-1] + "й", 0.7)


@RULES.at("GRND", unless=[_unsure, _in_set_phrase])
def gerund_suffix(word: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Сказавши» and «сказав»; «увидя» and «увидев»."""
    # «Пришел выпивши» tells a state.
    state = word.before.lemma == "быть" or (word.form in ("выпивши", "подвыпивши") and word.after.is_mark)
    if not word.has("perf") or state:
        return
    plain = context.inflector.inflect(word.lemma, {"GRND", "past"})
    if plain and plain.word != word.form and word.form.endswith(("вши", "я", "ясь", "ась")):
        if context.usage.form(plain.word) >= 5 and word.form not in ("спустя", "погодя", "судя", "очертя"):
            yield _variant(word, plain.word, 0.6)
        return
    for form in context.inflector.paradigm(word.lemma):
        # Most others in -я live on only in idioms: «сложа руки».
        usual = form.word.endswith(("вши", "сь")) or form.word in ("увидя", "услыша", "заметя")
        if form.pos == "GRND" and form.word != word.form and usual and context.usage.form(form.word) >= 15:
            yield _variant(word, form.word, 1.2)
