"""Swaps a form of a word for an equal one: «рукою», «счастие», «скорей»."""

from collections.abc import Iterator

from stylo_tf.anonymization.edits.base import Context, Proposal, Rules, in_case_of, replace
from stylo_tf.anonymization.syntax.grammar import case_of
from stylo_tf.anonymization.syntax.sentence import Sentence, Word

RULES = Rules("word forms")

_EITHER_SPELLING = (
    "счаст",
    "несчаст",
    "нетерпен",
    "терпен",
    "удивлен",
    "волнен",
    "мгновен",
    "молчан",
    "желан",
    "сомнен",
)
_EITHER_SPELLING += (
    "движен",
    "дыхан",
    "вниман",
    "страдан",
    "мучен",
    "спасен",
    "наслажден",
    "воображен",
    "свидан",
    "создан",
)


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
    stem = next((stem for stem in _EITHER_SPELLING if word.form.startswith((f"{stem}ь", f"{stem}и"))), None)
    if stem and not word.is_name and word.form[len(stem) + 1 :] in ("я", "ю", "ем", "ям", "ями", "ях"):
        other = stem + {"ь": "и", "и": "ь"}[word.form[len(stem)]] + word.form[len(stem) + 1 :]
        if context.usage.form(other) >= context.usage.form(word.form):
            yield _variant(word, other, 0.3)


@RULES.at("COMP")
def comparative_ending(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if word.sure and word.form.endswith("ей") and context.attested(word.form[:-1] + "е"):
        yield _variant(word, word.form[:-1] + "е", 0.3)
    elif word.sure and word.form.endswith("ее") and context.register.allows("coll", word, sentence):
        if context.usage.form(word.form[:-1] + "й") >= 30:
            yield _variant(word, word.form[:-1] + "й", 0.7)
