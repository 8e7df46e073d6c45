"""From a text to parsed passages."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from stylo_tf.anonymization.lexicon.register import detect_register
from stylo_tf.anonymization.protection import is_direct_speech, quoted_spans, span_mask, verbatim_spans
from stylo_tf.anonymization.syntax.disambiguation import NAME_GRAMMEMES, choose_lexeme, narrow_forms
from stylo_tf.anonymization.syntax.layout import mark_dialogue, paragraph_starts
from stylo_tf.anonymization.syntax.neural import Guess, guess_syntax
from stylo_tf.anonymization.syntax.sentence import EDGE, Passage, Sentence, Word
from stylo_tf.text.morphology import Morphology, Parse
from stylo_tf.text.russian import LONGEST_WORD
from stylo_tf.text.tokens import STOPS, Tokens, tokenize
from stylo_tf.text.typography import CLOSING_QUOTE, DASH, ELLIPSIS, OPENING_QUOTE, is_word

PASSAGE_WORDS = 2000

_RUSSIAN_WORD = re.compile(f"[а-я][а-я-]{{0,{LONGEST_WORD}}}")
_NEWS_SPELLING = {OPENING_QUOTE: "«", CLOSING_QUOTE: "»", ELLIPSIS: "..."}
_BEFORE_CAPITAL = {*STOPS, DASH, OPENING_QUOTE, "(", ":", ")", CLOSING_QUOTE}
_POLITE_YOU = re.compile("вы|вас|вам|вами|ваш.{0,3}")
_LONGEST_ACRONYM = 4


class ParsedText:
    """A text, to be parsed a passage at a time so that time and memory grow linearly."""

    def __init__(self, text: str, morphology: Morphology) -> None:
        self.text = text
        self.tokens = tokenize(text)
        self._morphology = morphology
        self._readings: dict[str, Sequence[Parse]] = {}
        self.register = detect_register(self.tokens, self.readings)
        self.quotations = sorted(quoted_spans(self.tokens))
        # Old fiction often puts its dialogue in quotation marks. Anywhere else, they hold another's words.
        speech = {span for span in self.quotations if self.register.dated and is_direct_speech(text, span)}
        self.protected_quotations = [span for span in self.quotations if span not in speech]
        self.verbatim = span_mask(len(text), verbatim_spans(text))
        self.frozen = self.verbatim | span_mask(len(text), self.protected_quotations)
        self._opens_paragraph = paragraph_starts(self.tokens)
        self._names = _capitalised_inside_sentences(self.tokens, self._opens_paragraph)
        self._sentence_bounds = np.union1d(self.tokens.sentence_bounds, np.flatnonzero(self._opens_paragraph))
        words = np.concatenate([[0], np.cumsum(self.tokens.where(is_word))])[self._sentence_bounds]
        self.passage_count = max(1, round(words[-1] / PASSAGE_WORDS))
        cuts = np.searchsorted(words, np.arange(self.passage_count) * words[-1] / self.passage_count)
        self._passage_bounds = np.union1d(cuts, [len(words) - 1]).tolist()

    def passages(self) -> Iterator[Passage]:
        for first, last in pairwise(self._passage_bounds):
            yield self._passage(self._sentence_bounds[first : last + 1].tolist())

    def readings(self, form: str) -> Sequence[Parse]:
        if form not in self._readings:
            if _RUSSIAN_WORD.fullmatch(form):
                self._readings[form] = self._morphology.parse(form)
            else:
                pos = "NUMB" if form[0].isdigit() else "UNKN" if is_word(form) else "PNCT"
                self._readings[form] = [Parse(form, form, pos, frozenset({pos}))]
        return self._readings[form]

    def _is_plain_name(self, form: str) -> bool:
        if not form[0].isupper() or _POLITE_YOU.fullmatch(form.lower()):
            return False
        best = self.readings(form.lower())[0]
        named = best.pos == "NOUN" and bool(best.grammemes & NAME_GRAMMEMES)
        return named or (form.lower() in self._names and best.pos in ("NOUN", "ADJF", "ADJS", "UNKN"))

    def name_spans(self) -> list[tuple[int, int]]:
        """The words that are plainly names. The guards protect more: whatever might be one."""
        chosen = self.tokens.where(self._is_plain_name) & ~self.verbatim[self.tokens.starts]
        return list(zip(self.tokens.starts[chosen].tolist(), self.tokens.ends[chosen].tolist(), strict=True))

    def _passage(self, bounds: list[int]) -> Passage:
        tokens, span = self.tokens, slice(bounds[0], bounds[-1])
        forms = [tokens.vocabulary[index] for index in tokens.ids[span].tolist()]
        places = zip(forms, tokens.starts[span].tolist(), tokens.ends[span].tolist(), strict=True)
        words = [
            Word(self.text[start:end], form.lower(), start, end, index, self.readings(form.lower()))
            for index, (form, start, end) in enumerate(places)
        ]
        spans = [slice(first - bounds[0], last - bounds[0]) for first, last in pairwise(bounds)]
        sentences = [Sentence(words[at], bool(self._opens_paragraph[at.start + bounds[0]])) for at in spans]
        guesses = guess_syntax([[_NEWS_SPELLING.get(form, form) for form in forms[at]] for at in spans])
        for sentence, guessed in zip(sentences, guesses, strict=True):
            self._resolve(sentence.words, guessed)
        for sentence, following in pairwise(sentences):
            sentence.following = following
        mark_dialogue(sentences)
        return Passage(self.text, sentences, words)

    def _resolve(self, words: list[Word], guesses: list[Guess]) -> None:
        padded = [EDGE, *words, EDGE]
        for place, (word, guess) in enumerate(zip(words, guesses, strict=True), start=1):
            word.before, word.after, word.relation = padded[place - 1], padded[place + 1], guess.relation
            word.head = padded[guess.head] if guess.head != place else EDGE
            if word.head:
                word.head.children.append(word)
            word.frozen = bool(self.frozen[word.start] or self.frozen[word.end - 1])
            word.is_name = self._is_name(word, guess)
            word.name_in_doubt = word.is_name and word.readings[0].known and not self._is_plain_name(word.text)
            choose_lexeme(word, guess)
        for word, guess in zip(words, guesses, strict=True):
            narrow_forms(word, guess)

    def _is_name(self, word: Word, guess: Guess) -> bool:
        """Errs toward yes, which only costs an edit."""
        if word.pos == "UNKN" or not word.text[0].isupper() or _POLITE_YOU.fullmatch(word.form):
            return word.pos == "UNKN"
        best = word.readings[0]
        inflects = best.pos in ("NOUN", "ADJF", "ADJS", "INTJ")
        if not best.known or (inflects and best.grammemes & NAME_GRAMMEMES):
            return True
        if word.text.isupper() and len(word.text) > 1:
            return inflects and len(word.text) <= _LONGEST_ACRONYM
        if word.before and word.before.form not in _BEFORE_CAPITAL:
            return True
        may_be_name = any(reading.grammemes & NAME_GRAMMEMES for reading in word.readings)
        return (
            inflects
            and "Apro" not in best.grammemes
            and (word.form in self._names or guess.pos == "PROPN" or may_be_name)
        )


def _capitalised_inside_sentences(tokens: Tokens, opens_paragraph: NDArray[np.bool_]) -> set[str]:
    inside = np.roll(tokens.where(lambda form: is_word(form) or form == ","), 1) & ~opens_paragraph
    return {tokens.vocabulary[index].lower() for index in np.unique(tokens.ids[inside & tokens.where(str.istitle)])}
