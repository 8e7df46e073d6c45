"""Runs rules over a text, and holds back what they may not touch."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from stylo_tf.anonymization.engine.changes import Change, make_change
from stylo_tf.anonymization.engine.edits import Replacement
from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.levelling.fixes import Fix
from stylo_tf.anonymization.ru.syntax.parser import Mask, ParsedText
from stylo_tf.anonymization.ru.syntax.protection import span_mask
from stylo_tf.text.spans import Span
from stylo_tf.text.tokens import split_forms

_NOT_RUSSIAN = re.compile(r"[^а-яёА-ЯЁ\n]+")
_LATIN_WORD = re.compile("[a-zA-Z]{2,}")
_SENTENCE = re.compile(r"[^.!?\n]+")
_OTHER_CYRILLIC = re.compile("[іїєґўІЇЄҐЎәғқңөұүһђјљњћџ]")
_FOREIGN_WORDS = 3


class Reach(IntEnum):
    """How far a rule may go. Each reach spares all that the one before it does."""

    EVERYWHERE = 0
    MARKUP = 1  # spares other languages and kept words
    QUOTATIONS = 2  # spares code, links, numbers and markup too
    ABBREVIATIONS = 3  # spares quotations too
    PROSE = 4  # spares abbreviations too


def _foreign_spans(text: str) -> Iterator[Span]:
    for run in _NOT_RUSSIAN.finditer(text):
        words = list(_LATIN_WORD.finditer(text, *run.span()))
        if words and not (text[run.start() - 1 : run.start()] + text[run.end() : run.end() + 1]).strip():
            yield run.span()
        elif len(words) >= _FOREIGN_WORDS:
            yield words[0].start(), words[-1].end()
    if _OTHER_CYRILLIC.search(text):
        yield from (found.span() for found in _SENTENCE.finditer(text) if _OTHER_CYRILLIC.search(found[0]))


def _kept_spans(parsed: ParsedText, keep: Sequence[str]) -> Iterator[Span]:
    tokens, lemmas = parsed.tokens, parsed.lemmas
    for phrase in keep:
        wanted = [lemmas(form) for form in split_forms(phrase.lower())]
        count = len(tokens) - len(wanted) + 1
        if wanted and count > 0:
            fitting = np.array([[bool(lemmas(form.lower()) & want) for form in tokens.vocabulary] for want in wanted])
            found = np.all([row[tokens.ids[at : at + count]] for at, row in enumerate(fitting)], axis=0)
            for first in np.flatnonzero(found):
                yield int(tokens.starts[first]), int(tokens.ends[first + len(wanted) - 1])


def _is_named(word: Word, sentence: Sentence) -> bool:
    """Any unknown word passes for a name. Where no capital says so, the rule that knows the word decides."""
    if not word.readings[0].known and (word.text.islower() or word is sentence.first):
        return False
    counted = word.before.pos == "NUMB" and word.text.islower()
    return word.is_name or (word.guarded and not counted)


class _Shields:
    def __init__(self, parsed: ParsedText, keep: Sequence[str]) -> None:
        self._parsed, self._keep = parsed, keep
        self.names = np.zeros(len(parsed.text), bool)

    @cached_property
    def _foreign_or_kept(self) -> Mask:
        spans = [*_foreign_spans(self._parsed.text), *_kept_spans(self._parsed, self._keep)]
        return span_mask(len(self._parsed.text), spans)

    def blocks(self, part: Replacement, reach: Reach) -> bool:
        if reach == Reach.EVERYWHERE:
            return False
        if reach == Reach.PROSE and "\n" in self._parsed.text[part.start : part.end]:
            return True
        masks = [self._foreign_or_kept, self.names]
        if reach > Reach.MARKUP:
            masks.append(self._parsed.verbatim)
        if reach > Reach.QUOTATIONS:
            masks.append(self._parsed.frozen if reach == Reach.PROSE else self._parsed.quoted)
        if part.start == part.end:
            return part.start > 0 and any(mask[part.start - 1 : part.start + 1].sum() == 2 for mask in masks)
        return any(mask[part.start : part.end].any() for mask in masks)


@dataclass(frozen=True)
class TextRule:
    """Reads the text's characters. Only a rule of `typography` applies to dated fiction."""

    find: Callable[[ParsedText], Iterable[Fix]]
    family: str = "habit"
    reach: Reach = Reach.PROSE
    typography: bool = False


@dataclass(frozen=True)
class SentenceRule:
    """Reads a parsed sentence, and spares names as well."""

    find: Callable[[ParsedText, Sentence], Iterable[Fix]]
    family: str
    reach: Reach = Reach.PROSE
    typography: bool = False


class Sweep:
    """A `Pass` made of rules. Of two fixes that overlap, the one found first is made."""

    def __init__(self, *rules: TextRule | SentenceRule) -> None:
        self._rules = rules

    def __call__(self, parsed: ParsedText, keep: Sequence[str] = ()) -> Iterator[Change]:
        # Even places are the gaps between characters, so that two insertions cannot share one.
        taken = np.zeros(2 * len(parsed.text) + 1, bool)
        for family, found in self.fixes(parsed, keep):
            places = [
                slice(2 * start + (start < end), 2 * end + (start == end)) for start, end, _ in found.replacements
            ]
            if found.sure and not any(taken[place].any() for place in places):
                change = make_change(parsed.text, family, found.rule, found.replacements)
                if change.before != change.after:
                    for place in places:
                        taken[place] = True
                    yield change

    def fixes(self, parsed: ParsedText, keep: Sequence[str]) -> Iterator[tuple[str, Fix]]:
        """With their families, sure or not."""
        shields = _Shields(parsed, keep)
        for rule, found in self._found(parsed, shields):
            if not any(shields.blocks(part, rule.reach) for part in found.replacements):
                yield rule.family, found

    def _found(self, parsed: ParsedText, shields: _Shields) -> Iterator[tuple[TextRule | SentenceRule, Fix]]:
        rules = [rule for rule in self._rules if rule.typography or not parsed.register.dated]
        for rule in rules:
            if isinstance(rule, TextRule):
                yield from ((rule, found) for found in rule.find(parsed))
        if parsing := [rule for rule in rules if isinstance(rule, SentenceRule)]:
            for passage in parsed.passages():
                for sentence in passage.sentences:
                    for word in sentence.words:
                        if _is_named(word, sentence):
                            in_one_name = word.after and _is_named(word.after, sentence) and word.guarded
                            shields.names[word.start : word.after.start if in_one_name else word.end] = True
                for sentence in passage.sentences:
                    yield from ((rule, found) for rule in parsing for found in rule.find(parsed, sentence))
