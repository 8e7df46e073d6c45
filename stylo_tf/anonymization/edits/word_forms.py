"""Swaps a form of a word for an equal one: «рукою», «счастие», «скорей»."""

import re
from collections.abc import Iterator

from stylo_tf.anonymization.edits.base import Context, Proposal, Rules, in_case_of, replace
from stylo_tf.anonymization.syntax.grammar import case_of
from stylo_tf.anonymization.syntax.sentence import Sentence, Word

RULES = Rules("word forms")

_SUFFIX = re.compile("(?P<stem>[а-я]{2,}[аеяи]н|(?:не)?счаст)(?P<link>[иь])(?P<ending>е|я|ю|ем|ям|ями|ях)")
# With these stems the two spellings are two words.
_TWO_WORDS = {"воскресен", "варен", "печен", "солен", "жарен", "сиден", "крещен"}


def _variant(word: Word, form: str, cost: float) -> Proposal:
    return Proposal([replace(word, word, in_case_of(word, form))], cost)


@RULES.at("NOUN", "ADJF", "PRTF", "NPRO")
def instrumental_ending(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if word.is_name or not word.sure or any(case_of(reading) != "ablt" for reading in word.readings):
        return
    if word.form.endswith(("ою", "ею")) and word.form != "ею":
        yield _variant(word, word.form[:-1] + "й", 0.2)
    elif word.form.endswith(("ой", "ей")) and context.register.dated and word.form != "ей":
        # Case is in doubt less after a preposition, or in «мной» and «собой».
        certain = (
            word.form in ("мной", "тобой", "собой")
            or word.pos == "NOUN"
            or word.before.form in ("с", "со", "над", "перед")
        )
        if certain and context.usage.form(word.form[:-1] + "ю") >= 5:
            yield _variant(word, word.form[:-1] + "ю", 0.6)


@RULES.at("NOUN")
def soft_sign_in_suffix(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    match = _SUFFIX.fullmatch(word.form)
    if not match or word.is_name or not word.has("neut") or match["stem"] in _TWO_WORDS:
        return
    softens = match["link"] == "и"
    other = match["stem"] + ("ь" if softens else "и") + match["ending"]
    ours, theirs = context.usage.form(word.form), context.usage.form(other)
    if theirs > ours or (theirs >= max(8, ours / 12) and context.register.dated):
        if not softens or context.register.dated or "счаст" in other:
            yield _variant(word, other, 0.8 if softens else 0.3)


@RULES.at("COMP")
def comparative_ending(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if word.in_set_phrase:
        return
    if word.sure and word.form.endswith("ей") and context.attested(word.form[:-1] + "е"):
        yield _variant(word, word.form[:-1] + "е", 0.3)
    elif word.sure and word.form.endswith("ее") and context.register.allows("coll", word, sentence):
        if context.usage.form(word.form[:-1] + "й") >= 30 and word.form not in ("позднее", "ранее", "далее"):
            yield _variant(word, word.form[:-1] + "й", 0.7)
