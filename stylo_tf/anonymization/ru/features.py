"""The style features of one Russian token."""

import re
from collections.abc import Iterator

from stylo_tf.text.morphology import Morphology
from stylo_tf.text.russian import LONGEST_WORD, MARKS, PARTS_OF_SPEECH, TAGS, RussianTagger
from stylo_tf.text.tokens import STOPS
from stylo_tf.text.typography import CLOSING_QUOTE, OPENING_QUOTE, is_word

_RUSSIAN_WORD = re.compile("[а-я][а-я-]*")


class RussianDescriber:
    def __init__(self, morphology: Morphology) -> None:
        self._tagger = RussianTagger(morphology)

    def tag(self, form: str) -> str:
        return TAGS[self._tagger.tag_of(form)]

    def lemma(self, form: str) -> str:
        return self._tagger.lemma_of(form)

    def features(self, form: str) -> Iterator[tuple[str, str]]:
        tag = self.tag(form)
        yield from (("forms", form), ("tag_runs", tag))
        if tag in MARKS:
            yield "punctuation", '"' if form in (OPENING_QUOTE, CLOSING_QUOTE) else form
        if form in STOPS:
            yield "totals", "sentences"
        if is_word(form):
            yield "totals", "words"
        if tag in PARTS_OF_SPEECH:
            yield "parts_of_speech", tag
        if len(form) <= LONGEST_WORD and _RUSSIAN_WORD.fullmatch(form):
            yield "words", self.lemma(form)
            for letter in form.replace("-", ""):
                yield from (("letters", letter), ("totals", "letters"))
            yield from (("trigrams", form[at : at + 3]) for at in range(len(form) - 2))
        if len(form) <= LONGEST_WORD:
            spaced = f" {form} "
            yield from (("fragments", spaced[at : at + 4]) for at in range(len(spaced) - 3))
            yield from (("fragments", edge) for edge in {spaced[:3], spaced[-3:]})
