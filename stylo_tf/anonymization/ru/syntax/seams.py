"""Patches that put words in, out or elsewhere, and mend the spaces and capitals at their seams."""

from stylo_tf.anonymization.engine.edits import Patch
from stylo_tf.anonymization.engine.sentence import Passage, Word


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def in_case_of(model: Word, text: str) -> str:
    if model.text.isupper() and (len(model.text) > 1 or model.after.text.isupper()):
        return text.upper()
    return capitalised(text) if model.text[0].isupper() else text


def inside_sentence(word: Word) -> str:
    """A word's text once it no longer opens a sentence."""
    keeps_capital = word.is_name or (word.text.isupper() and len(word.text) > 1)
    return word.text if keeps_capital or not opens_sentence(word) else word.text.lower()


def opens_sentence(word: Word) -> bool:
    return word.text[0].isupper() and word.before.is_mark and word.before.form not in (",", ";")


def replace(first: Word, last: Word, text: str) -> Patch:
    return Patch(first.start, last.end, text, first.index, last.index + 1)


def insert_before(word: Word, text: str) -> Patch:
    if opens_sentence(word):
        return replace(word, word, f"{capitalised(text)} {inside_sentence(word)}")
    return Patch(word.start, word.start, f"{text} ", word.index, word.index)


def insert_after(word: Word, text: str) -> Patch:
    return Patch(word.end, word.end, text if text[0] in ",." else f" {text}", word.index + 1, word.index + 1)


def delete(first: Word, last: Word) -> Patch:
    """Takes one space along, and hands a sentence's capital on to the next word."""
    if opens_sentence(first):
        return replace(first, last.after, capitalised(last.after.text))
    if last.after.is_mark or first.is_mark:
        return Patch(first.before.end or first.start, last.end, "", first.index, last.index + 1)
    return Patch(first.start, last.after.start, "", first.index, last.index + 1)


def quote(passage: Passage, first: Word, last: Word) -> str:
    """The words from `first` to `last`, ready to stand inside a sentence."""
    return inside_sentence(first) + passage.text[first.end : last.end]


def move_before(passage: Passage, first: Word, last: Word, target: Word) -> list[Patch]:
    """The words in between stay open to other edits."""
    return [insert_before(target, quote(passage, first, last)), delete(first, last)]


def move_after(passage: Passage, first: Word, last: Word, target: Word) -> list[Patch]:
    return [delete(first, last), insert_after(target, quote(passage, first, last))]
