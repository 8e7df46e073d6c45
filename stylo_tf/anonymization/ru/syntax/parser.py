"""From a text to parsed passages."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from stylo_tf.anonymization.engine.sentence import EDGE, Passage, Sentence, Word
from stylo_tf.anonymization.ru.syntax.abbreviations import Abbreviation, find_abbreviations
from stylo_tf.anonymization.ru.syntax.disambiguation import choose_lexeme, narrow_forms
from stylo_tf.anonymization.ru.syntax.entities import Entity, find_entities
from stylo_tf.anonymization.ru.syntax.grammar import PERSONAL_PRONOUNS
from stylo_tf.anonymization.ru.syntax.guarded import guarded_kind
from stylo_tf.anonymization.ru.syntax.inflection import Inflector
from stylo_tf.anonymization.ru.syntax.layout import mark_dialogue, paragraph_starts
from stylo_tf.anonymization.ru.syntax.names import guard_names, is_plain_name, may_be_name
from stylo_tf.anonymization.ru.syntax.neural import Guess, guess_syntax
from stylo_tf.anonymization.ru.syntax.protection import is_direct_speech, quoted_spans, span_mask, verbatim_spans
from stylo_tf.anonymization.ru.syntax.register import Register, detect_register
from stylo_tf.anonymization.ru.syntax.set_phrases import mark_set_phrases
from stylo_tf.text.morphology import Morphology, Parse
from stylo_tf.text.russian import LONGEST_WORD
from stylo_tf.text.spans import Span
from stylo_tf.text.tokens import Tokens, tokenize
from stylo_tf.text.typography import is_word

PASSAGE_WORDS = 2000

Forms = tuple[str, ...]
Mask = NDArray[np.bool_]
Found = TypeVar("Found")

_RUSSIAN_WORD = re.compile(f"[а-я][а-я-]{{0,{LONGEST_WORD}}}")


@dataclass
class _Lineage:
    """What all the versions of one text share."""

    morphology: Morphology
    inflector: Inflector
    register: Register | None = None
    readings: dict[str, Sequence[Parse]] = field(default_factory=dict)
    guesses: dict[Forms, list[Guess]] = field(default_factory=dict)
    entities: dict[Forms, list[Entity]] = field(default_factory=dict)


def _recalled(
    known: dict[Forms, Found], sentences: list[Forms], find: Callable[[list[Forms]], list[Found]]
) -> list[Found]:
    if new := [forms for forms in dict.fromkeys(sentences) if forms not in known]:
        known.update(zip(new, find(new), strict=True))
    return [known[forms] for forms in sentences]


class ParsedText:
    """A text, worked out only as far as it is asked, and a passage at a time so that time and memory grow linearly.

    Masks have a flag for each character: `verbatim` is code, links, numbers and markup; `quoted` is another's words;
    `frozen` is both, and abbreviations.
    """

    def __init__(self, text: str, morphology: Morphology, lineage: _Lineage | None = None) -> None:
        self.text = text
        self._lineage = lineage or _Lineage(morphology, Inflector(morphology))
        self.morphology, self.inflector = morphology, self._lineage.inflector

    def revised(self, text: str) -> Self:
        if text == self.text:
            return self
        self._lineage.register = self.register
        return type(self)(text, self.morphology, self._lineage)

    @cached_property
    def tokens(self) -> Tokens:
        return tokenize(self.text)

    @cached_property
    def register(self) -> Register:
        """That of the text's first version, since levelling takes the signs of it away."""
        return self._lineage.register or detect_register(self.tokens, self.readings)

    @cached_property
    def quotations(self) -> list[Span]:
        return sorted(quoted_spans(self.tokens))

    @cached_property
    def protected_quotations(self) -> list[Span]:
        """Old fiction often puts its dialogue in quotation marks. Anywhere else, they hold another's words."""
        return [span for span in self.quotations if not (self.register.dated and is_direct_speech(self.text, span))]

    @cached_property
    def verbatim(self) -> Mask:
        return span_mask(len(self.text), verbatim_spans(self.text))

    @cached_property
    def quoted(self) -> Mask:
        return span_mask(len(self.text), self.protected_quotations)

    @cached_property
    def abbreviations(self) -> list[Abbreviation]:
        return list(find_abbreviations(self.text, self.readings))

    @cached_property
    def frozen(self) -> Mask:
        return self.verbatim | self.quoted | span_mask(len(self.text), (found[:2] for found in self.abbreviations))

    @cached_property
    def opens_paragraph(self) -> Mask:
        """For each token."""
        return paragraph_starts(self.tokens)

    @cached_property
    def sentence_bounds(self) -> NDArray[np.int64]:
        """As in `Tokens`, but a paragraph always opens a sentence, and «пл. Победы» or «Яндекс.Еда» never."""
        tokens, bounds = self.tokens, self.tokens.sentence_bounds
        stops = tokens.ends[bounds[1:-1] - 1]
        leads_on = np.isin(stops, [found.end for found in self.abbreviations if found.leads_on])
        inside = self.verbatim[stops - 1] & (tokens.starts[bounds[1:-1]] == stops)
        return np.union1d(np.setdiff1d(bounds, bounds[1:-1][leads_on | inside]), np.flatnonzero(self.opens_paragraph))

    @cached_property
    def _sentences(self) -> list[Forms]:
        forms = self.tokens.forms()
        return [tuple(forms[first:last]) for first, last in pairwise(self.sentence_bounds.tolist())]

    @cached_property
    def _passage_bounds(self) -> list[int]:
        words = np.concatenate([[0], np.cumsum(self.tokens.where(is_word))])[self.sentence_bounds]
        count = max(1, round(words[-1] / PASSAGE_WORDS))
        return np.union1d(np.searchsorted(words, np.arange(count) * words[-1] / count), [len(words) - 1]).tolist()

    @property
    def passage_count(self) -> int:
        return len(self._passage_bounds) - 1

    @cached_property
    def _only_passage(self) -> Passage:
        return self._passage(*self._passage_bounds)

    def passages(self) -> Iterator[Passage]:
        for first, last in pairwise(self._passage_bounds):
            yield self._only_passage if self.passage_count == 1 else self._passage(first, last)

    def readings(self, form: str) -> Sequence[Parse]:
        known = self._lineage.readings
        if form not in known:
            if _RUSSIAN_WORD.fullmatch(form):
                known[form] = self.morphology.parse(form)
            else:
                pos = "NUMB" if form[0].isdigit() else "UNKN" if is_word(form) else "PNCT"
                known[form] = [Parse(form, form, pos, frozenset({pos}))]
        return known[form]

    def lemmas(self, form: str) -> set[str]:
        return {form, *(reading.lemma for reading in self.readings(form))}

    def guarded_kind(self, form: str) -> str | None:
        return guarded_kind(form, self.readings(form)[0])

    def _entities_in(self, sentences: list[Forms]) -> list[list[Entity]]:
        return _recalled(self._lineage.entities, sentences, lambda new: find_entities(new, self.readings))

    @cached_property
    def entities(self) -> list[Entity]:
        """Names in any letter case, by offsets of characters."""
        starts, ends = self.tokens.starts, self.tokens.ends
        return [
            Entity(int(starts[first + start]), int(ends[first + end - 1]), kind)
            for first, found in zip(self.sentence_bounds.tolist(), self._entities_in(self._sentences), strict=False)
            for start, end, kind in found
        ]

    @cached_property
    def _capitalised_inside_sentences(self) -> set[str]:
        tokens = self.tokens
        inside = np.roll(tokens.where(lambda form: is_word(form) or form == ","), 1) & ~self.opens_paragraph
        return {tokens.vocabulary[index].lower() for index in np.unique(tokens.ids[inside & tokens.where(str.istitle)])}

    def _is_plain_name(self, text: str) -> bool:
        return is_plain_name(text, self.readings(text.lower())[0], self._capitalised_inside_sentences)

    def name_spans(self) -> list[Span]:
        """The capitalised words that are plainly names. The guards protect more: whatever might be one."""
        chosen = self.tokens.where(self._is_plain_name) & ~self.verbatim[self.tokens.starts]
        return list(zip(self.tokens.starts[chosen].tolist(), self.tokens.ends[chosen].tolist(), strict=True))

    def _passage(self, first_sentence: int, last_sentence: int) -> Passage:
        bounds = self.sentence_bounds[first_sentence : last_sentence + 1].tolist()
        forms, span = self._sentences[first_sentence:last_sentence], slice(bounds[0], bounds[-1])
        lower = (form.lower() for sentence in forms for form in sentence)
        places = zip(lower, self.tokens.starts[span].tolist(), self.tokens.ends[span].tolist(), strict=True)
        words = [
            Word(self.text[start:end], form, start, end, index, self.readings(form))
            for index, (form, start, end) in enumerate(places)
        ]
        sentences = [
            Sentence(words[first - bounds[0] : last - bounds[0]], bool(self.opens_paragraph[first]))
            for first, last in pairwise(bounds)
        ]
        guesses = _recalled(self._lineage.guesses, forms, guess_syntax)
        for sentence, guessed, entities in zip(sentences, guesses, self._entities_in(forms), strict=True):
            self._resolve(sentence.words, guessed, entities)
            guard_names(sentence, entities)
        for sentence, following in pairwise(sentences):
            sentence.following = following
        mark_dialogue(sentences)
        mark_set_phrases(words)
        return Passage(self.text, sentences, words)

    def _resolve(self, words: list[Word], guesses: list[Guess], entities: list[Entity]) -> None:
        padded = [EDGE, *words, EDGE]
        named = {at + 1 for start, end, _ in entities for at in range(start, end)}
        for place, (word, guess) in enumerate(zip(words, guesses, strict=True), start=1):
            word.before, word.after, word.relation = padded[place - 1], padded[place + 1], guess.relation
            # The parser does not promise a tree, so a walk over heads must bound itself.
            word.head = padded[guess.head] if guess.head != place else EDGE
            if word.head:
                word.head.children.append(word)
            word.frozen = bool(self.frozen[word.start] or self.frozen[word.end - 1])
            word.is_subject_pronoun = word.form in PERSONAL_PRONOUNS
            tagged = place in named and not word.is_mark
            word.is_name = tagged or may_be_name(word, guess, self._capitalised_inside_sentences)
            word.name_in_doubt = word.is_name and word.readings[0].known and not self._is_plain_name(word.text)
            choose_lexeme(word, guess)
        for word, guess in zip(words, guesses, strict=True):
            narrow_forms(word, guess)
