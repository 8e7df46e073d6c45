"""Patches that put words in, out or elsewhere, and mend the spaces, capitals and prepositions at their seams."""

import re
from collections.abc import Iterable, Iterator

from stylo_tf.anonymization.engine.edits import Patch, apply_patches
from stylo_tf.anonymization.engine.sentence import Passage, Word
from stylo_tf.anonymization.ru.syntax.grammar import VARYING_PREPOSITIONS, preposition_before
from stylo_tf.text.tokens import STOPS
from stylo_tf.text.typography import DASH, OPENING_QUOTE

_NEXT_WORD = re.compile(r"\s*([а-яё-]+)", re.IGNORECASE)
_LONGEST_WORD = 40


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def in_case_of(model: Word, text: str) -> str:
    if model.text.isupper() and (len(model.text) > 1 or model.after.text.isupper()):
        return text.upper()
    return capitalised(text) if model.text[0].isupper() else text


def _has_own_capital(word: Word) -> bool:
    return word.is_name or (word.text.isupper() and len(word.text) > 1)


def inside_sentence(word: Word) -> str:
    """A word's text once it no longer opens a sentence."""
    return word.text.lower() if opens_sentence(word) and not _has_own_capital(word) else word.text


def opens_sentence(word: Word) -> bool:
    """Or a direct speech. The capital of a name shows neither, so there the place alone decides."""
    mark = word.before
    if not word.text[0].isupper() or not mark.is_mark or mark.form in (",", ";"):
        return False
    if not _has_own_capital(word) and word.lemma not in ("вы", "ваш"):
        return True
    if mark.form == DASH:
        return mark.before.form in ("", ":", *STOPS)
    return mark.form in ("", OPENING_QUOTE, *STOPS)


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


def replace_mark(token: Word, text: str) -> Patch:
    """Puts a mark, spaced as it should be, in the place of another or of a conjunction. Words may follow it."""
    return replace(token, token, f" {text}" if text[0] in (DASH, "(") else text)._replace(start=token.before.end)


def mend_prepositions(passage: Passage, patches: Iterable[Patch]) -> tuple[Patch, ...]:
    """An edit's patches in order, with «в» or «во», «о» or «об» as the words that it brings together need."""
    ordered = sorted(patches)

    def fitted(preposition: str, end: int) -> str:
        later = [patch for patch in ordered if patch.start >= end]
        following = _NEXT_WORD.match(apply_patches(passage.text, later, end, ordered[-1].end + _LONGEST_WORD))
        form = preposition_before(preposition.lower(), following[1].lower()) if following else preposition.lower()
        return (
            form.upper()
            if preposition.isupper() and following and following[1].isupper()
            else preposition[0] + form[1:]
        )

    def mended(patch: Patch) -> Iterator[Patch]:
        before = passage.words[max(patch.first - 1, 0)]
        stays = patch.first > 0 and not any(other.first <= before.index < other.last for other in ordered)
        varies = stays and before.pos == "PREP" and before.form in VARYING_PREPOSITIONS
        if varies and (text := fitted(before.text, before.end)) != before.text:
            yield replace(before, before, text)
        rest, space, last = patch.text.rpartition(" ")
        if last.lower() in VARYING_PREPOSITIONS and last.lower() != passage.words[patch.last - 1].form:
            patch = patch._replace(text=rest + space + fitted(last, patch.end))
        yield patch

    return tuple(sorted({result for patch in ordered for result in mended(patch)}))
